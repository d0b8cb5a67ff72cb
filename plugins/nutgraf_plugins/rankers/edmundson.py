"""Edmundson 1969, New Methods in Automatic Extracting."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.common.listed_words import terms_of

# Our own short lists: superlatives and words of value or conclusion; hedges and asides.
_BONUS = {
    "en": "best biggest largest greatest important significant essential crucial key main major"
    " conclude conclusion result summary overall purpose propose demonstrate therefore",
    "zh": "最大 最好 重要 显著 关键 核心 主要 重大 结论 结果 总之 综上所述 目的 提出 表明 因此",
}
_STIGMA = {
    "en": "perhaps maybe possibly hardly unclear trivial insignificant incidentally anyway example",
    "zh": "也许 或许 大概 似乎 次要 顺便 反正 据说 例如 比如 譬如",
}


@dataclass(frozen=True)
class Edmundson:
    """Favours cue words, the headings' words, and openings and endings.
    A weighted sum of cue words, frequent words, heading words and location.
    """

    cue: float = nutgraf.option(1.0, "the weight of bonus words less stigma words")
    key: float = nutgraf.option(0.0, "the weight of frequent words")
    title: float = nutgraf.option(1.0, "the weight of words of the title and headings")
    location: float = nutgraf.option(1.0, "the weight of the edges of paragraphs and documents")
    bonus: Sequence[str] | None = nutgraf.option(None, "words that mark a key sentence")
    stigma: Sequence[str] | None = nutgraf.option(None, "words that mark a lesser one")

    @nutgraf.hookimpl
    def explain(self, corpus: Corpus) -> dict[str, Floats]:
        def count(term_values: Floats) -> Floats:
            return corpus.sum_by_sentence(term_values[corpus.terms])

        frequencies = corpus.frequencies
        cues = _cues(corpus, self.bonus, _BONUS) - _cues(corpus, self.stigma, _STIGMA)
        return {
            "cue": self.cue * count(cues),
            "key": self.key * count(2 * frequencies > frequencies.max(initial=0)),
            "title": self.title * count(corpus.with_headings.frequencies > frequencies),
            "location": self.location * _location(corpus),
        }

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus) -> Floats:
        return sum(self.explain(corpus).values(), np.zeros(len(corpus)))


def _cues(corpus: Corpus, given: Sequence[str] | None, built_in: dict[str, str]) -> Floats:
    if given is None:
        terms = corpus.tokens.lexicon.terms(built_in.get(corpus.language, "").split())
    else:
        terms = list(terms_of(corpus, given))
    flags = np.zeros(corpus.vocabulary_size + 1)
    flags[corpus.term_ids(terms)] = 1
    return flags[:-1]


def _location(corpus: Corpus) -> Floats:
    """1 in a document's first or last paragraph, and 1 for a paragraph's first or last sentence."""
    blocks = corpus.blocks
    opening, closing = (blocks[ends] for ends in _ends(corpus.document_numbers))
    first, last = _ends(blocks)
    rows = np.arange(len(corpus))
    return 1.0 * ((blocks == opening) | (blocks == closing)) + ((rows == first) | (rows == last))


def _ends(groups: Ints) -> tuple[Ints, Ints]:
    """For each sentence, the first and the last sentence of its group."""
    return groups.searchsorted(groups), groups.searchsorted(groups, "right") - 1
