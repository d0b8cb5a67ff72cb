"""The four tools. An assistant reads their docstrings, and the descriptions of their types."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

import nutgraf
from nutgraf import Budget, NutgrafError, Summary
from nutgraf_plugins.commands.mcp.folder import File, Folder, Reading

_Path = Annotated[str, Field(description="A file or subfolder, from the top folder; . is all")]
_Sentences = Annotated[int | None, Field(ge=1, description="So many sentences")]
_Words = Annotated[int | None, Field(ge=1, description="At most so many words, in place of that")]
_Count = Annotated[int | None, Field(ge=1, description="At most so many; usually 10")]
_Ignore = Annotated[list[str] | None, Field(description="Words and phrases to leave out")]
_Vocabulary = Annotated[list[str] | None, Field(description="The only keywords to choose from")]
_MaxWords = Annotated[int | None, Field(ge=1, description="At most so many words in a keyword")]
_PartsOfSpeech = Annotated[
    list[str] | None, Field(description="Only these: noun, name, adjective, verb, adverb")
]

_NO_SUBJECT = "the question names no subject, so this is the ordinary summary"
_ANSWER_WORDS = 200
_MOST_PLACES = 10


class Quote(BaseModel):
    """A sentence of a document, word for word but without markup. Lines count from 1."""

    text: str
    file: str
    line: int
    end_line: int
    score: float = Field(description="Sentences come in reading order; the best has the highest")


class Quotes(BaseModel):
    sentences: list[Quote]
    note: str = Field("", description="Why there are none, and which files could not be read")


class Place(BaseModel):
    file: str
    line: int


class Keyword(BaseModel):
    text: str
    places: list[Place] = Field(description="The first lines on which it stands")


class Keywords(BaseModel):
    keywords: list[Keyword]
    note: str = ""


class Section(BaseModel):
    title: str
    level: int
    file: str
    line: int
    end_line: int
    sentences: list[Quote]


class Outline(BaseModel):
    sections: list[Section]
    note: str = ""


def server_for(folder: Folder, budget: Budget, keyword_options: dict[str, Any]) -> MCPServer:
    """The budget and the options apply where the assistant gives none of its own."""
    server = MCPServer(
        "nutgraf",
        version=nutgraf.__version__,
        instructions="Finds the sentences that matter in a folder's documents, with their lines."
        " Call outline on . to see which documents there are.",
        log_level="WARNING",
    )
    tools = _Tools(folder, budget, keyword_options)
    hints = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    for tool in tools.summarize, tools.keywords, tools.outline, tools.ask:
        server.add_tool(tool, annotations=hints)
    return server


class _Tools:
    def __init__(self, folder: Folder, budget: Budget, keyword_options: dict[str, Any]) -> None:
        self._folder = folder
        self._pipeline = folder.pipeline
        self._budget = budget
        self._keyword_options = keyword_options

    def summarize(self, path: _Path, sentences: _Sentences = None, words: _Words = None) -> Quotes:
        """The key sentences of a document, or of a subfolder's documents together."""
        budget = None if sentences or words else self._budget
        with self._reading(path) as reading:
            summary = self._pipeline.summarize(
                reading.corpus, sentences=sentences, words=words, budget=budget
            )
        return _quotes(reading, summary)

    def ask(
        self, question: str, path: _Path = ".", sentences: _Sentences = None, words: _Words = None
    ) -> Quotes:
        """The sentences, table rows and code blocks most likely to answer a question.

        They are found by words, so use those that the documents would. By default it gives
        what is relevant, up to 200 words.
        """
        if sentences is None and words is None:
            words = _ANSWER_WORDS
        with self._reading(path, include=("tables", "code")) as reading:
            analysis = self._pipeline.analyze(
                reading.corpus, query=question, sentences=sentences, words=words
            )
            summary = analysis.summary()
        return _quotes(reading, summary, "" if analysis.request else _NO_SUBJECT)

    def keywords(
        self,
        path: _Path,
        count: _Count = None,
        ignore: _Ignore = None,
        vocabulary: _Vocabulary = None,
        max_words: _MaxWords = None,
        parts_of_speech: _PartsOfSpeech = None,
    ) -> Keywords:
        """The key words and phrases of a document or subfolder, best first."""
        asked: dict[str, Any] = {
            "count": count,
            "ignore": ignore,
            "vocabulary": vocabulary,
            "max_words": max_words,
            "parts_of_speech": parts_of_speech,
        }
        # As in settings, an empty list is no limit: assistants send one for what they do not use.
        options = self._keyword_options | {name: value for name, value in asked.items() if value}
        with self._reading(path) as reading:
            found = self._pipeline.keywords(reading.corpus, **options)
        keywords = [Keyword(text=each.text, places=_places(reading, each)) for each in found]
        return Keywords(keywords=keywords, note=_note(reading))

    def outline(self, path: _Path = ".", sentences: _Sentences = 1) -> Outline:
        """A document's sections, each with its key sentence.

        For a folder, or a document without headings, each document is one section of level 0.
        """
        with self._reading(path) as reading:
            if len(reading.files) == 1 and reading.corpus.sections:
                sections = [
                    _section(reading.files[0], each.title, each.level, each.span, each.summary)
                    for each in self._pipeline.outline(reading.corpus, sentences=sentences)
                ]
            else:
                sections = [self._as_one_section(file, sentences) for file in reading.files]
        return Outline(sections=sections, note=_note(reading))

    def _as_one_section(self, file: File, sentences: int | None) -> Section:
        summary = self._pipeline.summarize(file.document, sentences=sentences)
        return _section(file, file.name, 0, (0, len(file.document.source)), summary)

    @contextmanager
    def _reading(self, path: str, include: tuple[str, ...] = ()) -> Iterator[Reading]:
        """The SDK shows the assistant an error's message only if it is a `ToolError`."""
        try:
            yield self._folder.read(path, include)
        except NutgrafError as error:
            raise ToolError(str(error)) from error


def _quotes(reading: Reading, summary: Summary, remark: str = "") -> Quotes:
    quotes = [_quote(reading.files[sentence.document], sentence) for sentence in summary]
    reason = remark if summary else summary.reason or "there is no prose here"
    return Quotes(sentences=quotes, note="; ".join(filter(None, [reason, _note(reading)])))


def _quote(file: File, sentence: nutgraf.Sentence) -> Quote:
    line, end_line = file.line_at(sentence.start), file.line_at(sentence.end - 1)
    score = round(sentence.score, 3)
    return Quote(text=sentence.text, file=file.name, line=line, end_line=end_line, score=score)


def _section(
    file: File, title: str, level: int, span: tuple[int, int], summary: Summary
) -> Section:
    return Section(
        title=title,
        level=level,
        file=file.name,
        line=file.line_at(span[0]),
        end_line=file.line_at(max(span[0], span[1] - 1)),
        sentences=[_quote(file, sentence) for sentence in summary],
    )


def _places(reading: Reading, keyword: nutgraf.Keyword) -> list[Place]:
    found = ((reading.files[span.document], span.start) for span in keyword.spans)
    distinct = list(dict.fromkeys((file.name, file.line_at(start)) for file, start in found))
    return [Place(file=name, line=line) for name, line in distinct[:_MOST_PLACES]]


def _note(reading: Reading) -> str:
    return f"could not read {', '.join(reading.unreadable)}" if reading.unreadable else ""
