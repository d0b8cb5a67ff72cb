"""What the learned ranker sees of each term and each sentence. Capitals play no part."""

import math
from functools import cached_property

import numpy as np

from nutgraf import Corpus, characters
from nutgraf.arrays import Floats, first_places
from nutgraf_plugins.common.features import position
from nutgraf_plugins.common.weights import unit_tfidf
from nutgraf_plugins.language.shapes import edge_kinds
from nutgraf_plugins.rankers.auto.endings import Ending, endings

TERM_SIGNALS = 8
#: The rows of the word table: how often summaries keep a term, and what it says of its sentence
#: when it stands anywhere, and when it stands first.
WORD_WEIGHTS = 3
#: The sentence signals in order: each group's name, as explanations show it, and its size.
SIGNAL_GROUPS = {
    "salient words": 4,
    "new words": 2,
    "centrality": 2,
    "resemblance to the opening": 1,
    "rare words": 1,
    "repeated phrases": 2,
    "cue words": 4,
    "numbers and punctuation": 4,
    "position": 5,
    "place in the paragraph": 3,
    "length": 2,
    "kind of text": 7,
}
SENTENCE_SIGNALS = sum(SIGNAL_GROUPS.values())

# Texts that are longer than any in training are treated like the longest.
_LONG_TEXT = 1000
_TINY = 1e-9


class Signals:
    """Headings are rows of the corpus here, and count as labels, like any unpunctuated line."""

    def __init__(self, corpus: Corpus, word_weights: Floats) -> None:
        self.corpus = corpus
        self._kept, self._cue, self._opening = word_weights
        self.endings = endings(corpus)
        self.initials = edge_kinds(corpus)[:, 0][corpus.forms]
        self.is_label = self.endings == Ending.NONE
        self._rows = np.arange(len(corpus))
        # A title or byline does not push the first real sentence down.
        is_real = ~self.is_label
        before = is_real.cumsum() - is_real
        self._places = np.minimum(before - before[self._rows - corpus.positions], _LONG_TEXT // 2)
        self._rarity = corpus.idf / corpus.idf.max(initial=1)
        self._first_rows = np.full(corpus.vocabulary_size, len(corpus) - 1)
        np.minimum.at(self._first_rows, corpus.entries.terms, corpus.entries.sentences)

    def of_terms(self) -> Floats:
        corpus, size = self.corpus, len(self.corpus)
        sentences, terms, _ = corpus.entries
        earliest, last_rows = self._places[self._first_rows], self._first_rows.copy()
        np.minimum.at(earliest, terms, self._places[sentences])
        np.maximum.at(last_rows, terms, sentences)
        signals = np.empty((TERM_SIGNALS, len(last_rows)), np.float32)
        signals[:2] = corpus.frequencies, earliest
        signals[2] = min(size, _LONG_TEXT)
        np.log1p(signals[:3], out=signals[:3])
        signals[3:6] = corpus.sentence_frequencies, self._first_rows, last_rows
        signals[3:6] /= size
        np.sqrt(signals[3], out=signals[3])
        signals[6:] = self._rarity, self._kept
        return signals

    def of_sentences(self, chances: Floats) -> Floats:
        """`chances` says how likely each term is to be in a person's summary."""
        corpus, size = self.corpus, len(self.corpus)
        lengths = np.maximum(corpus.lengths, 1.0)
        distinct = np.maximum(self._sum(None), 1.0)
        salience = self._sum(chances[corpus.entries.terms])
        centrality, opening = self.likeness
        commonness = np.sqrt(centrality / size)
        kept = corpus.sum_by_sentence(self._kept[corpus.terms]) / (lengths + 2)
        question, quotation = self.endings == Ending.QUESTION, self.endings == Ending.QUOTATION
        of_each = [
            *(np.log1p(salience), salience / lengths),
            *(_relative(salience), _relative(salience / (lengths + 8))),
            *self._novelty(distinct),
            *(_relative(centrality), commonness, opening),
            self._sum(self._rarity[corpus.entries.terms]) / distinct,
            *self._repeated_phrases(lengths),
            *(kept, *self._cues(lengths)),
            *(*self._marks(lengths), question, quotation),
            *self._position(),
            *self._paragraph(),
            *(np.log(lengths), distinct / lengths),
        ]
        signals = np.empty((SENTENCE_SIGNALS, size), np.float32)
        signals[: len(of_each)] = of_each
        traits = np.add.reduce([of_each[-2], kept, commonness, question, quotation], axis=1) / size
        signals[len(of_each) : -2] = traits[:, None]
        signals[-2] = corpus.language == "zh"
        signals[-1] = math.log(min(size, _LONG_TEXT))
        return signals

    def _sum(self, entry_values: Floats | None) -> Floats:
        return np.bincount(self.corpus.entries.sentences, entry_values, len(self.corpus))

    def _novelty(self, distinct: Floats) -> tuple[Floats, Floats]:
        """The share of its terms that it introduces, and how much the text goes on about them."""
        sentences, terms, _ = self.corpus.entries
        introduces = self._first_rows[terms] == sentences
        later = np.log(self.corpus.sentence_frequencies[terms])
        return self._sum(introduces) / distinct, _relative(self._sum(introduces * later))

    @cached_property
    def likeness(self) -> tuple[Floats, Floats]:
        """Its summed cosines with the other sentences, and its mean cosine with opening ones."""
        sentences, terms, _ = self.corpus.entries
        weights, opens = unit_tfidf(self.corpus), self._places == 0
        opening = weights * opens[sentences]
        to_all, to_opening = (
            self._sum(weights * (np.bincount(terms, part)[terms] - part))
            for part in (weights, opening)
        )
        return to_all, to_opening / math.sqrt(np.count_nonzero(opens))

    def _repeated_phrases(self, lengths: Floats) -> tuple[Floats, Floats]:
        corpus = self.corpus
        seconds = (~(corpus.stop[1:] & corpus.stop[:-1])).nonzero()[0] + 1
        pairs = first_places(
            corpus.terms[seconds - 1] * corpus.vocabulary_size + corpus.terms[seconds]
        )
        repeats = np.log(np.bincount(pairs)[pairs])
        density = np.bincount(corpus.token_sentences[seconds], repeats, len(corpus)) / (lengths + 4)
        return density, _relative(density)

    def _cues(self, lengths: Floats) -> tuple[Floats, Floats, Floats]:
        corpus = self.corpus
        cues = np.zeros(len(corpus) + 1)
        cues[1:] = corpus.sum_by_sentence(self._cue[corpus.terms]) / np.sqrt(lengths)
        return (
            cues[1:],
            cues[:-1],
            self._opening[corpus.terms.take(corpus.offsets[:-1], mode="clip")],
        )

    def _marks(self, lengths: Floats) -> tuple[Floats, Floats]:
        """Numbers, and punctuation between words, for each token."""
        corpus = self.corpus
        digits = corpus.sum_by_sentence(self.initials == characters.DIGIT)
        gaps = corpus.token_starts[1:] - corpus.token_ends[:-1] > (corpus.language != "zh")
        return digits / lengths, np.bincount(
            corpus.token_sentences[:-1], gaps, len(corpus)
        ) / lengths

    def _position(self) -> tuple[Floats, ...]:
        numbers = self.corpus.document_numbers
        from_end = numbers.searchsorted(numbers, "right") - self._rows
        places = self._places
        return 1 / (1 + places), np.log1p(places), places == 1, position(self.corpus), 1 / from_end

    def _paragraph(self) -> tuple[Floats, ...]:
        """Whether it opens its paragraph, how long that is, and how closely it follows a label."""
        blocks = self.corpus.blocks
        first, end = blocks.searchsorted(blocks), blocks.searchsorted(blocks, "right")
        since_label = self._rows - np.maximum.accumulate(np.where(self.is_label, self._rows, -1))
        return (
            first == self._rows,
            np.log(np.minimum(end - first, 12)),
            1 / np.maximum(since_label, 1),
        )


def _relative(values: Floats) -> Floats:
    return values / (np.maximum.reduce(values) + _TINY)
