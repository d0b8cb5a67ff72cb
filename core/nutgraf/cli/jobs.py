"""What a worker does with one group of files, one record or one row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from nutgraf.cli.inputs import Inputs
from nutgraf.cli.markdown import markdown_section
from nutgraf.cli.output import json_line, printable
from nutgraf.cli.records import added_names, parse_record, texts_in, texts_of, with_fields
from nutgraf.corpus import Corpus
from nutgraf.document import Document
from nutgraf.errors import NutgrafError, UsageError
from nutgraf.files import JsonLine
from nutgraf.pipeline import Pipeline
from nutgraf.plugin.registry import format_of


class Result(NamedTuple):
    """A command's result in each of its forms, and the reason if it is empty."""

    lines: list[str]
    objects: list[dict[str, Any]]  # for --json
    record: dict[str, Any]  # for --jsonl
    note: str = ""
    cell: str | None = None  # for --table; by default the lines
    quotes: Sequence[tuple[str, int, int]] = ()  # for --markdown: text, document and start


#: Makes a result from a corpus and the known documents. It goes to the workers, pickled.
Method = Callable[[Corpus, Sequence[Document] | None], Result]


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

    def result(self, sources: Sequence[str | Document]) -> tuple[Corpus, Result]:
        corpus = self.pipeline.tokenize(sources)
        return corpus, self.method(corpus, self.known)


@dataclass(frozen=True)
class FilesJob:
    """One result for some files. It is a fault that a file has no prose only if it was named."""

    task: Task
    form: Literal["text", "json", "markdown"]
    headed: bool

    def do(self, group: tuple[list[str], bool]) -> Output:
        names, is_named = group
        output, inputs = Output(), Inputs(self.task.pipeline, names)
        read = list(inputs.documents(output.fail))
        if not read:
            return output
        names = [name for name, _ in read]
        try:
            corpus, result = self.task.result([document for _, document in read])
        except UsageError:
            raise
        except NutgrafError as error:
            return output.fail(error, _label(names))
        if result.note and not len(corpus) and is_named:
            return output.fail(result.note, _label(names))
        if result.note:
            output.messages.append(f"{_label(names)}: {result.note}")
        if len(corpus) or not result.note:
            output.lines = self._lines(names, corpus, result)
        return output

    def lost(self, group: tuple[list[str], bool], error: NutgrafError) -> Output:
        return Output().fail(error, _label(group[0]))

    def _has_lines(self, name: str) -> bool:
        """The offsets of a PDF or a Word file count in extracted text, whose lines nobody sees."""
        pipeline = self.task.pipeline
        reader = pipeline._wiring.provider("read", pipeline.format or format_of(Path(name)))
        return reader.takes("read", "source") and not reader.takes("read", "data")

    def _lines(self, names: list[str], corpus: Corpus, result: Result) -> list[str]:
        if self.form == "json":
            return [json_line({**each, "files": names}) for each in result.objects]
        if self.form == "markdown":
            sources = [
                document.source if self._has_lines(name) else None
                for name, document in zip(names, corpus.documents, strict=True)
            ]
            return markdown_section(_label(names), names, sources, result.quotes or result.lines)
        heading = [printable(f"==> {_label(names)} <==")] if self.headed else []
        return [*heading, *result.lines]


@dataclass(frozen=True)
class RecordJob:
    """One line of JSON for another. With `keep_as`, the record comes back with that field added."""

    task: Task
    field: str
    keep_as: str | None

    def do(self, line: JsonLine) -> Output:
        record = None
        try:
            record = parse_record(line, self.field)
            _, result = self.task.result(texts_of(record, self.field))
        except UsageError:
            raise
        except NutgrafError as error:
            return self._failed(line, record, error)
        messages = [f"line {line.number}: {result.note}"] if result.note else []
        return Output([self._answer(line, record, result.record, None)], messages)

    def lost(self, line: JsonLine, error: NutgrafError) -> Output:
        try:
            return self._failed(line, parse_record(line, self.field), error)
        except (NutgrafError, MemoryError):
            return self._failed(line, None, error)

    def _failed(self, line: JsonLine, record: dict[str, Any] | None, error: Exception) -> Output:
        answer = self._answer(line, record, {}, str(error))
        return Output([answer]).fail(error, f"line {line.number}")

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
class RowJob:
    """The cell to add to a row, as the only line of its output.

    A row is its number, and the value of its text cell, or the error in its place.
    """

    task: Task
    field: str

    def do(self, row: tuple[int, Any]) -> Output:
        number, value = row
        if isinstance(value, NutgrafError):
            return self.lost(row, value)
        if value is None or value == "":
            return Output()
        try:
            _, result = self.task.result(texts_in(value, self.field))
        except UsageError:
            raise
        except NutgrafError as error:
            return self.lost(row, error)
        cell = "\n".join(result.lines) if result.cell is None else result.cell
        return Output([cell], [f"row {number}: {result.note}"] if result.note else [])

    def lost(self, row: tuple[int, Any], error: NutgrafError) -> Output:
        return Output().fail(error, f"row {row[0]}")


def _label(names: list[str]) -> str:
    return ", ".join(map(Inputs.describe, names))
