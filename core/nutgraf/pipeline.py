"""The one way through: read, tokenize, compare, rank, select."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from nutgraf import files, inserted
from nutgraf.analysis import Analysis
from nutgraf.arrays import frozen
from nutgraf.budget import BoundBudget, Budget
from nutgraf.controls import Entries, allowed_keywords, controls_from, require_count
from nutgraf.corpus import Corpus
from nutgraf.document import Document, extra_kinds
from nutgraf.errors import NutgrafError, PluginError, UsageError
from nutgraf.outlines import SummarizedSection, summarize_sections
from nutgraf.parameters import (
    BackgroundOrFile,
    OneSource,
    Source,
    language_code,
    loaded_background,
    plugin_tuple,
    source_list,
    within_span,
)
from nutgraf.plugin.registry import format_of
from nutgraf.plugin.stages import STAGES
from nutgraf.plugin.wiring import Wiring
from nutgraf.results import Cluster, Keyword, Measures, Scores, Sentence, Summary
from nutgraf.similarity import LazySimilarity
from nutgraf.text.prose import Prose
from nutgraf.text.requests import Request


@dataclass(frozen=True, kw_only=True)
class Pipeline:
    """A choice of plugins. Picklable, and safe to share between threads.

    A stage is a name, perhaps with options (`"lexrank:threshold=0.2"`), or an instance.
    `plugins` are wrappers, given in the same ways, or providers that displace any stage.
    `language`, `format` and `background` are defaults for the methods' arguments of the same names.
    `include` names what is read beside the prose: `"tables"`, `"code"` or both.
    """

    tokenizer: Any = None
    similarity: Any = None
    ranker: Any = None
    selector: Any = None
    extractor: Any = None
    focuser: Any = None
    rewriter: Any = None
    scorer: Any = None
    measurer: Any = None
    clusterer: Any = None
    plugins: Sequence[Any] = ()
    language: str | None = None
    format: str | None = None
    encoding: str | None = None
    include: Collection[str] = ()
    background: BackgroundOrFile = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "plugins", plugin_tuple(self.plugins))
        object.__setattr__(self, "background", loaded_background(self.background))
        language_code(self.language)
        extra_kinds(self.include)
        self._wiring  # noqa: B018 - a wrong name fails here, not at the first text

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def replace(self, **changes: Any) -> "Pipeline":
        """A pipeline like this one, but for these stages or defaults."""
        return replace(self, **changes)

    def read(self, source: OneSource, *, format: str | None = None) -> Document:
        """The structure of a text, of a file, or of a file's bytes."""
        if isinstance(source, Document):
            return source.including(self.include)
        if isinstance(source, str | bytes):
            return self._read(source, None, format)
        if not isinstance(source, os.PathLike):
            kind = type(source).__name__
            raise UsageError(f"a source is a str, a Path, a Document or a list of them, not {kind}")
        path = Path(source)
        try:
            return self._read(files.read_bytes(path), path, format)
        except UsageError:
            raise
        except NutgrafError as error:
            raise type(error)(f"{path}: {error}") from error.__cause__

    def tokenize(
        self,
        source: Source,
        *,
        language: str | None = None,
        format: str | None = None,
        include: Collection[str] = (),
        background: BackgroundOrFile = None,
    ) -> Corpus:
        """The corpus of a source. Every method takes one in place of a source, and skips this."""
        if isinstance(source, Corpus):
            if include:
                raise UsageError("include applies when a text is read; give it to tokenize")
            corpus = source
        else:
            documents = [
                self.read(one, format=format).including(include) for one in source_list(source)
            ]
            corpus = self._tokenized(documents, language or self.language)
        chosen = loaded_background(self.background if background is None else background)
        if chosen is None or chosen is corpus.given_background:
            return corpus
        return corpus.with_background(chosen)

    def analyze(
        self,
        source: Source,
        *,
        sentences: int | None = None,
        words: int | None = None,
        chars: int | None = None,
        ratio: float | None = None,
        budget: Budget | None = None,
        query: Source | None = None,
        known: Source | None = None,
        span: tuple[int, int] | None = None,
        language: str | None = None,
        format: str | None = None,
        include: Collection[str] = (),
        background: BackgroundOrFile = None,
    ) -> Analysis:
        """The corpus, its similarity and every sentence's score."""
        budget = Budget.choose(budget, sentences=sentences, words=words, chars=chars, ratio=ratio)
        corpus = self.tokenize(
            source, language=language, format=format, include=include, background=background
        )
        return self._analysis(corpus, budget, query, known, span, format)

    def summarize(
        self,
        source: Source,
        *,
        sentences: int | None = None,
        words: int | None = None,
        chars: int | None = None,
        ratio: float | None = None,
        budget: Budget | None = None,
        query: Source | None = None,
        known: Source | None = None,
        span: tuple[int, int] | None = None,
        language: str | None = None,
        format: str | None = None,
        include: Collection[str] = (),
        background: BackgroundOrFile = None,
    ) -> Summary:
        """The key sentences, within one budget."""
        budget = Budget.choose(budget, sentences=sentences, words=words, chars=chars, ratio=ratio)
        corpus = self.tokenize(
            source, language=language, format=format, include=include, background=background
        )
        return self._analysis(corpus, budget, query, known, span, format).summary()

    def outline(
        self,
        source: Source,
        *,
        sentences: int | None = None,
        words: int | None = None,
        chars: int | None = None,
        ratio: float | None = None,
        budget: Budget | None = None,
        query: Source | None = None,
        known: Source | None = None,
        language: str | None = None,
        format: str | None = None,
        include: Collection[str] = (),
        background: BackgroundOrFile = None,
    ) -> list[SummarizedSection]:
        """Each heading's section with its summary: one sentence, unless a budget is given."""
        budget = Budget.choose(budget, sentences=sentences, words=words, chars=chars, ratio=ratio)
        if budget.limit is None:
            budget = Budget(1)
        corpus = self.tokenize(
            source, language=language, format=format, include=include, background=background
        )
        request = self._request(query, corpus)
        query = None if request is None else request.corpus
        known = self._companion(known, corpus, format)
        summarize = partial(self.summarize, budget=budget, query=query, known=known)
        return list(summarize_sections(corpus, summarize))

    def keywords(
        self,
        source: Source,
        *,
        count: int = 10,
        ignore: Entries | None = None,
        vocabulary: Entries | None = None,
        max_words: int | None = None,
        parts_of_speech: Iterable[str] | None = None,
        known: Source | None = None,
        span: tuple[int, int] | None = None,
        language: str | None = None,
        format: str | None = None,
        background: BackgroundOrFile = None,
    ) -> list[Keyword]:
        """The key words and phrases, best first."""
        require_count("count", count)
        controls = controls_from(ignore, vocabulary, max_words, parts_of_speech)
        corpus = within_span(
            self.tokenize(source, language=language, format=format, background=background), span
        )
        known = self._companion(known, corpus, format)

        def extract(part: Corpus, most: int) -> list[Keyword]:
            if not len(part.with_headings):
                return []
            arguments = {"corpus": part, "count": most, "known": known, "controls": controls}
            return list(self._call("extract_keywords", **arguments))

        return allowed_keywords(extract, controls, corpus, count)

    def sentences(
        self,
        source: Source,
        *,
        language: str | None = None,
        format: str | None = None,
        include: Collection[str] = (),
        background: BackgroundOrFile = None,
    ) -> list[Sentence]:
        """Every sentence, in reading order."""
        return list(
            self.tokenize(
                source, language=language, format=format, include=include, background=background
            ).sentences
        )

    def score(
        self,
        summary: Summary | Source,
        source: Source,
        *,
        references: Summary | Source | None = None,
        known: Source | None = None,
        language: str | None = None,
        format: str | None = None,
        background: BackgroundOrFile = None,
    ) -> Scores:
        """Judge any summary of a source, against references if there are some."""
        corpus = self.tokenize(source, language=language, format=format, background=background)

        def tokenized(text: Summary | Source) -> Corpus:
            if isinstance(text, Summary):
                text = Document.from_sentences([statement.text for statement in text.statements])
            return self._tokenize_like(text, corpus, "text")

        several = [] if references is None else source_list(references)
        scores: Scores = self._call(
            "score",
            summary=tokenized(summary),
            corpus=corpus,
            references=[tokenized(reference) for reference in several],
            known=self._companion(known, corpus, format),
        )
        return scores

    def measure(
        self,
        source: Source,
        *,
        language: str | None = None,
        format: str | None = None,
        background: BackgroundOrFile = None,
    ) -> Measures:
        """The length, vocabulary and entropy of a source."""
        measures: Measures = self._call(
            "measure",
            corpus=self.tokenize(source, language=language, format=format, background=background),
        )
        return measures

    def cluster(
        self,
        sources: Source,
        *,
        threshold: float | None = None,
        language: str | None = None,
        format: str | None = None,
        background: BackgroundOrFile = None,
    ) -> list[Cluster]:
        """Group documents by topic. A higher threshold, up to 1, gives more and smaller groups."""
        if threshold is not None and not (
            isinstance(threshold, int | float) and 0 <= threshold <= 1
        ):
            raise UsageError(f"threshold must be between 0 and 1, not {threshold!r}")
        corpus = self.tokenize(sources, language=language, format=format, background=background)
        return list(self._call("cluster", corpus=corpus, threshold=threshold))

    def train(self, stage: str, examples: Sequence[dict[str, Any]], output: Path) -> Path:
        """Have the `ranker` or `extractor` fit a model on labelled records, and save it."""
        hooks = {each.name: each.hook for each in STAGES}
        if stage not in hooks:
            raise UsageError(f"unknown stage {stage!r}; the stages are {', '.join(hooks)}")
        plugin = self._wiring.provider(hooks[stage])
        if "train" not in plugin.provides:
            raise UsageError(f"{plugin.label} cannot be trained")
        trainer = Wiring({}, [plugin.object])
        return Path(
            trainer.call("train", {"examples": examples, "output": output, "pipeline": self})
        )

    @cached_property
    def _wiring(self) -> Wiring:
        named = {stage.hook: getattr(self, stage.name) for stage in STAGES}
        # `auto` is no choice, so the ranker may still bring its own selection.
        chosen = {hook: it for hook, it in named.items() if it is not None and it != "auto"}
        return Wiring(chosen, self.plugins)

    @cached_property
    def _for_readers(self) -> "Pipeline":
        """What a reader gets as `pipeline`, so that its `pipeline.read` does not call it again."""
        if not self._wiring.chosen("read"):
            return self
        return self.replace(plugins=self._wiring.plugins_without("read"))

    def _call(self, hook: str, /, **arguments: Any) -> Any:
        arguments["pipeline"] = self
        return self._wiring.call(hook, arguments)

    def _analysis(
        self,
        whole: Corpus,
        budget: Budget,
        query: Source | None,
        known: Source | None,
        span: tuple[int, int] | None,
        format: str | None,
    ) -> Analysis:
        corpus = within_span(whole, span)
        size = len(corpus)
        arguments: dict[str, Any] = {
            "corpus": corpus,
            "similarity": LazySimilarity(size, partial(self._call, "similarity", corpus=corpus)),
            "request": self._request(query, corpus),
            "known": self._companion(known, corpus, format),
            "budget": BoundBudget(budget, corpus),
        }
        scores = self._call("rank", **arguments) if size else np.zeros(0)
        return Analysis(**arguments, scores=frozen(scores), _pipeline=self, _whole=whole)

    def _read(self, content: str | bytes, path: Path | None, format: str | None) -> Document:
        files.check_size(len(content))
        format = format or self.format or (format_of(path) if path else "text")
        reader = self._wiring.provider("read", format)
        source, data = (content, b"") if isinstance(content, str) else ("", content)
        if reader.takes("read", "source"):
            source = source or (files.decode(data, self.encoding) if data else "")
        elif source and not reader.takes("read", "content"):
            raise UsageError(f"{reader.label} reads a file or bytes, not a str")
        arguments = {"source": source, "data": data, "content": content, "path": path}
        document: Document = self._wiring.call(
            "read", arguments | {"pipeline": self._for_readers}, format
        )
        is_changed = source and document.source != source
        if is_changed and not (reader.takes("read", "data") or reader.takes("read", "content")):
            raise PluginError(f"{reader.label}: read changed the source, which offsets point into")
        return inserted.hide(replace(document, path=path) if path else document).including(
            self.include
        )

    @cached_property
    def _rewrites(self) -> bool:
        return self._wiring.uses("rewrite")

    def _tokenized(
        self, documents: Sequence[Document], language: str | None, prose: Prose | None = None
    ) -> Corpus:
        language = language_code(language)
        return self._call("tokenize", documents=documents, language=language, prose=prose)

    def _tokenize_like(self, source: Source, corpus: Corpus, format: str | None) -> Corpus:
        """Tokenize a text that accompanies `corpus` in the same way, so that their terms match."""
        if isinstance(source, Corpus):
            return source
        documents = [
            self.read(one, format=format if isinstance(one, str) else None)
            for one in source_list(source)
        ]
        return self._call("tokenize", documents=documents, language=corpus.language, prose=None)

    def _request(self, query: Source | None, corpus: Corpus) -> Request | None:
        """None if there is no query, or it has no subject."""
        if query is None:
            return None
        tokenize = partial(self._tokenize_like, query, corpus, "text")
        if isinstance(query, str) and self._reads_by_default:
            request = Request.of_text(query, corpus, tokenize)
        else:
            request = Request.of_corpus(tokenize())
        return request if request.has_subject else None

    @cached_property
    def _reads_by_default(self) -> bool:
        """False if a plugin of the user's has a say in what a text's words are."""
        return not self._wiring.uses("read") and not self._wiring.uses("tokenize")

    def _companion(
        self, source: Source | None, corpus: Corpus, format: str | None
    ) -> Corpus | None:
        """The known text; None if it has no words."""
        if source is None:
            return None
        companion = self._tokenize_like(source, corpus, format)
        return companion if len(companion.with_headings.terms) else None
