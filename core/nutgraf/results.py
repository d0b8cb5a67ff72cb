"""What the public functions return."""

import html
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from nutgraf.arrays import Ints
from nutgraf.characters import WIDE_RANGES
from nutgraf.document import ExtraKind
from nutgraf.patterns import compile_on_first_use
from nutgraf.text.stops import CLOSERS

_WIDE_ENDING = compile_on_first_use(f"(?:[。！？；]|[{WIDE_RANGES}][.!?…]+)[{CLOSERS}]*$")
_CLOSERS = CLOSERS.replace("\\", "")


def separator_after(sentence: str) -> str:
    """What stands between this sentence and the next in a summary's text."""
    if not sentence.isascii() and _WIDE_ENDING.search(sentence[-8:]):
        return ""
    # Without a line break, a list item with no full stop would run into what follows.
    return " " if sentence.rstrip(_CLOSERS).endswith((".", "!", "?", "…")) else "\n"


def join_sentences(
    texts: Sequence[str], kinds: Sequence[ExtraKind | None], ends_item: Sequence[bool]
) -> str:
    """A summary's text. A row or code has its lines to itself, and a list item ends its line."""
    pieces = list(texts[:1])
    for index in range(1, len(texts)):
        breaks_line = ends_item[index - 1] or any(kinds[index - 1 : index + 1])
        pieces += "\n" if breaks_line else separator_after(texts[index - 1]), texts[index]
    return "".join(pieces)


class _Record:
    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON can hold them: an infinite number becomes None."""
        fields = asdict(self)  # type: ignore[call-overload]
        return {
            name: None if isinstance(value, float) and not math.isfinite(value) else value
            for name, value in fields.items()
        }


class Span(NamedTuple):
    """A place in the source of one of the documents."""

    document: int
    start: int
    end: int


def spans_from(documents: Ints, starts: Ints, ends: Ints) -> list[Span]:
    return _as_spans(zip(documents.tolist(), starts.tolist(), ends.tolist(), strict=True))


def _as_spans(fields: Iterable[tuple[int, ...]]) -> list[Span]:
    # This takes a third of the time of calling `Span`, and keywords have many.
    return list(map(tuple.__new__, repeat(Span), fields))


@dataclass(frozen=True, slots=True)
class Sentence:
    """`source[start:end]` is the sentence as typed; `text` is that unwrapped and without markup.

    `index` is its place among all the sentences; `times`, its first and last second in subtitles.
    `kind` is `table_row` or `code` for what `include` brought in, and otherwise None.
    `ends_item` is true of the last sentence of a list item.
    """

    text: str
    start: int
    end: int
    document: int
    index: int
    score: float = 0.0
    times: tuple[float, float] | None = None
    kind: ExtraKind | None = None
    ends_item: bool = field(default=False, repr=False)

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[Any, ...]:
        """Workers send many, and a dataclass's own way takes three times as long."""
        place = self.start, self.end, self.document, self.index
        return type(self), (self.text, *place, self.score, self.times, self.kind, self.ends_item)

    def to_dict(self) -> dict[str, Any]:
        fields = {
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "document": self.document,
            "index": self.index,
            "score": self.score,
        }
        if self.kind:
            fields["kind"] = self.kind
        return {**fields, "times": list(self.times)} if self.times else fields


@dataclass(frozen=True)
class Statement:
    """A sentence of a summary's text, and the sentences of the source that it rests on."""

    text: str
    sentences: list[Sentence]

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "sentences": [each.to_dict() for each in self.sentences]}


def join_statements(statements: Sequence[Statement]) -> str:
    # Only a table's row or a code block that is quoted as it is needs lines of its own.
    quoted = [(each, each.sentences[0]) for each in statements]
    kinds = [first.kind if first.text == each.text else None for each, first in quoted]
    ends_item = [len(each.sentences) == 1 and first.ends_item for each, first in quoted]
    return join_sentences([each.text for each in statements], kinds, ends_item)


@dataclass(frozen=True)
class Summary:
    """The chosen sentences, in reading order. It iterates over them, and is false without any."""

    sentences: list[Sentence]
    language: str
    #: Why none of the source's sentences was chosen, in words for the user; otherwise empty.
    reason: str = field(default="", kw_only=True, compare=False)
    #: What a rewriter made of the sentences. It is empty for an extract.
    rewritten: Sequence[Statement] = field(default=(), kw_only=True)

    @property
    def statements(self) -> list[Statement]:
        """Each sentence of `text`. In an extract, each rests on itself."""
        return list(self.rewritten) or [Statement(each.text, [each]) for each in self.sentences]

    @property
    def text(self) -> str:
        if self.rewritten:
            return join_statements(self.rewritten)
        texts, kinds = [each.text for each in self], [each.kind for each in self]
        return join_sentences(texts, kinds, [each.ends_item for each in self])

    def __str__(self) -> str:
        return self.text

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self.sentences)

    def __len__(self) -> int:
        return len(self.sentences)

    def to_dict(self) -> dict[str, Any]:
        sentences = [sentence.to_dict() for sentence in self.sentences]
        fields: dict[str, Any] = {
            "text": self.text,
            "sentences": sentences,
            "language": self.language,
        }
        if self.rewritten:
            fields["statements"] = [statement.to_dict() for statement in self.rewritten]
        return {**fields, "reason": self.reason} if self.reason else fields

    def _repr_html_(self) -> str:
        # The classes keep Jupyter's MathJax from reading "$5 and $10" as a formula.
        tagged = (
            ("pre" if s.sentences[0].kind == "code" else "p", s.text) for s in self.statements
        )
        lines = "".join(f"<{tag}>{html.escape(text)}</{tag}>" for tag, text in tagged)
        attributes = f'class="tex2jax_ignore mathjax_ignore" lang="{html.escape(self.language)}"'
        return f"<blockquote {attributes}>{lines}</blockquote>"


class _Spans:
    """A field that also takes an array with a row for each span, and lists them on first use.

    Most callers never read a keyword's spans, and they would be most of a batch's objects.
    """

    def __get__(self, keyword: "Keyword | None", owner: type | None = None) -> Sequence[Span]:
        if keyword is None:
            return ()  # the default
        spans: Sequence[Span] | Ints = keyword.__dict__["spans"]
        if isinstance(spans, np.ndarray):
            spans = keyword.__dict__["spans"] = _as_spans(spans.tolist())
        return spans

    def __set__(self, keyword: "Keyword", spans: Sequence[Span] | Ints) -> None:
        keyword.__dict__["spans"] = spans


@dataclass(frozen=True, init=False)
class Keyword:
    """A word or phrase as the writer spelt it, with every place where it occurs."""

    text: str
    score: float
    spans: _Spans = _Spans()

    def __init__(self, text: str, score: float, spans: Sequence[Span] | Ints = ()) -> None:
        # A batch makes many, and a frozen dataclass's own way takes three times as long.
        fields = self.__dict__
        fields["text"], fields["score"], fields["spans"] = text, score, spans

    def __str__(self) -> str:
        return self.text

    @property
    def _span_rows(self) -> Sequence[Span] | Ints:
        """The spans in whichever form they are in, so that none has to be made."""
        rows: Sequence[Span] | Ints = self.__dict__["spans"]
        return rows

    def __getstate__(self) -> tuple[dict[str, Any], list[tuple[int, ...]]]:
        """Workers send many, and plain tuples are pickled several times as fast as spans."""
        return {**vars(self), "spans": self.spans[:0]}, list(map(tuple, self.spans))

    def __setstate__(self, state: tuple[dict[str, Any], list[tuple[int, ...]]]) -> None:
        fields, spans = state
        vars(self).update(fields, spans=type(fields["spans"])(_as_spans(spans)))

    def to_dict(self) -> dict[str, Any]:
        score = self.score if math.isfinite(self.score) else None
        return {"text": self.text, "score": score, "spans": list(self.spans)}


@dataclass(frozen=True)
class Scores(_Record):
    """How good a summary is. The ROUGE fields are None without references."""

    coverage: float
    repetition: float
    readability: float
    entropy: float
    redundancy: float
    relevance: float
    informativeness: float
    kl: float
    importance: float
    rouge1: float | None = None
    rouge2: float | None = None
    rougeL: float | None = None  # noqa: N815


@dataclass(frozen=True)
class Measures(_Record):
    """How much information a text holds. `length` counts words and `vocabulary` distinct terms."""

    length: int
    sentences: int
    vocabulary: int
    entropy: float
    corrected_entropy: float


@dataclass(frozen=True)
class Cluster:
    """Documents on one topic, as indices into the sources, and the topic's keywords."""

    documents: list[int]
    keywords: list[Keyword]

    def to_dict(self) -> dict[str, Any]:
        return {"documents": self.documents, "keywords": [k.to_dict() for k in self.keywords]}
