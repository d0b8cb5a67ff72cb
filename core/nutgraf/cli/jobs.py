"""What a worker does with one group of files, one record or one row."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from nutgraf.cli.inputs import Inputs
from nutgraf.cli.markdown import Quote, Subheading, markdown_section
from nutgraf.cli.output import json_line, printable
from nutgraf.cli.records import added_names, parse_record, texts_in, texts_of, with_fields
from nutgraf.corpus import Corpus
from nutgraf.document import Document
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.files import JsonLine
from nutgraf.parallel.job import Job, Read
from nutgraf.pipeline import Pipeline
from nutgraf.plugin.registry import format_of

_Item = TypeVar("_Item")


class Result(NamedTuple):
    """A command's result in each of its forms, and the reason if it is empty."""

    lines: list[str]
    objects: list[dict[str, Any]]  # for --json
    record: dict[str, Any]  # for --jsonl
    note: str = ""
    cell: str | None = None  # for --table; by default the lines
    quotes: Sequence[Quote | Subheading] = ()  # for --markdown


#: Makes a result from a corpus and the known documents. It goes to the workers, pickled.
Method = Callable[[Corpus, Sequence[Document] | None], Result]
#: Makes the same results for many sources at once, by index. Those it leaves out go to the method.
Shortcut = Callable[[Sequence[list[Document]]], dict[int, Result]]


@dataclass
class Output:
    """What one item gives: lines for the results, and messages for standard error."""

    lines: list[str] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)
    error: str = ""

    def fail(self, error: object, place: str = "") -> "Output":
        self.messages.append(f"{place}: {error}" if place else str(error))
        self.error = str(error)
        return self


@dataclass(frozen=True)
class Task:
    """What is to be done with every item."""

    pipeline: Pipeline
    method: Method
    known: Sequence[Document] | None
    shortcut: Shortcut | None


@dataclass(frozen=True)
class CommandJob(Job[_Item, Output]):
    task: Task

    def together(self, sources: Sequence[list[Document]]) -> dict[int, Result]:
        task = self.task
        return task.shortcut(sources) if task.shortcut and not task.known else {}

    def failed(self, item: _Item, error: NutgrafError) -> Output:
        # Every item is read in the same way, so a usage error would recur.
        if isinstance(error, UsageError):
            raise error
        return self._failure(item, error)

    @abstractmethod
    def _failure(self, item: _Item, error: NutgrafError) -> Output: ...

    def _result(self, read: Read) -> Result:
        return self.task.method(self.task.pipeline.tokenize(read.documents), self.task.known)


class FileGroup(NamedTuple):
    """Files that get one result. To have no prose is a fault only in those that were named."""

    names: list[str]
    is_named: bool


@dataclass(frozen=True)
class FilesJob(CommandJob[FileGroup]):
    form: Literal["text", "json", "markdown"]
    headed: bool

    def read(self, item: FileGroup) -> Read:
        output = Output()
        read = list(Inputs(self.task.pipeline, item.names).documents(output.fail))
        return Read([document for _, document in read], ([name for name, _ in read], output))

    def finish(self, item: FileGroup, read: Read, answer: Result | None) -> Output:
        names, output = read.extra
        if not names:
            return output
        result, has_prose = answer, True
        if result is None:
            corpus = self.task.pipeline.tokenize(read.documents)
            result, has_prose = self.task.method(corpus, self.task.known), len(corpus) > 0
        if result.note and not has_prose and item.is_named:
            return output.fail(result.note, _label(names))
        if result.note:
            output.messages.append(f"{_label(names)}: {result.note}")
        if has_prose or not result.note:
            output.lines = self._lines(names, read.documents, result)
        return output

    def _failure(self, item: FileGroup, error: NutgrafError) -> Output:
        return Output().fail(error, _label(item.names))

    def _has_lines(self, name: str) -> bool:
        """The offsets of a PDF or a Word file count in extracted text, whose lines nobody sees."""
        pipeline = self.task.pipeline
        reader = pipeline._wiring.provider("read", pipeline.format or format_of(Path(name)))
        return reader.takes("read", "source") and not reader.takes("read", "data")

    def _lines(self, names: list[str], documents: list[Document], result: Result) -> list[str]:
        if self.form == "json":
            return [json_line({**each, "files": names}) for each in result.objects]
        if self.form == "markdown":
            sources = [
                document.source if self._has_lines(name) else None
                for name, document in zip(names, documents, strict=True)
            ]
            return markdown_section(_label(names), names, sources, result.quotes or result.lines)
        heading = [printable(f"==> {_label(names)} <==")] if self.headed else []
        return [*heading, *result.lines]


@dataclass(frozen=True)
class RecordJob(CommandJob[JsonLine]):
    """One line of JSON for another. With `keep_as`, the record comes back with that field added."""

    field: str
    keep_as: str | None

    def read(self, item: JsonLine) -> Read:
        record = parse_record(item, self.field)
        return Read(list(map(self.task.pipeline.read, texts_of(record, self.field))), record)

    def finish(self, item: JsonLine, read: Read, answer: Result | None) -> Output:
        result = answer or self._result(read)
        messages = [f"line {item.number}: {result.note}"] if result.note else []
        return Output([self._answer(item, read.extra, result.record, None)], messages)

    def _failure(self, item: JsonLine, error: NutgrafError) -> Output:
        try:
            record = parse_record(item, self.field)
        except (NutgrafError, MemoryError):
            record = None
        answer = self._answer(item, record, {}, str(error))
        return Output([answer]).fail(error, f"line {item.number}")

    def _answer(
        self,
        line: JsonLine,
        record: dict[str, Any] | None,
        result: dict[str, Any],
        error: str | None,
    ) -> str:
        if self.keep_as is None:
            identity = {"id": record["id"]} if record and "id" in record else {}
            outcome = result if error is None else {"error": error}
            return json_line({"line": line.number, **identity, **outcome})
        name, error_name = added_names(self.keep_as, record or ())
        added = {name: result.get(self.keep_as, result or None), error_name: error}
        if record is None:
            return json_line({"line": line.number, **added})
        return with_fields(line, record, added)


@dataclass(frozen=True)
class RowJob(CommandJob[tuple[int, Any]]):
    """The cell to add to a row, as the only line of its output.

    A row is its number, and the value of its text cell, or the error in its place.
    """

    field: str

    def read(self, item: tuple[int, Any]) -> Read:
        _, value = item
        if isinstance(value, NutgrafError):
            raise value
        if value is None or value == "":
            return Read([])
        return Read(list(map(self.task.pipeline.read, texts_in(value, self.field))))

    def finish(self, item: tuple[int, Any], read: Read, answer: Result | None) -> Output:
        if not read.documents:
            return Output()
        result = answer or self._result(read)
        cell = "\n".join(result.lines) if result.cell is None else result.cell
        return Output([cell], [f"row {item[0]}: {result.note}"] if result.note else [])

    def _failure(self, item: tuple[int, Any], error: NutgrafError) -> Output:
        return Output().fail(error, f"row {item[0]}")


def _label(names: list[str]) -> str:
    return ", ".join(map(Inputs.describe, names))
