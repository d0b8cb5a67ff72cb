"""The phrases that could be keywords, and what the learned extractor sees of each."""

import math

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.extractors.phrases import Phrases, is_noun, is_noun_or_adjective, ngrams
from nutgraf_plugins.language.tagging import Tag, capitals, tagger

LONGEST = 5
#: The places whose term and word class the model has weights for.
PLACES = ("first", "last", "alone", "before", "after")
_PUNCTUATION = len(Tag)
_NEIGHBOURS = len(Tag) + 1
SIGNALS = 2 * _NEIGHBOURS + 30

# Chinese words change their part of speech freely, so there more of them may be in a phrase.
_IN_CHINESE_PHRASE = ~np.isin(np.arange(len(Tag)), [Tag.NUMBER, Tag.OTHER])
_LONG_TEXT = 8000


class Candidates:
    """Every stretch of a run of nouns and adjectives that ends on a noun."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.classes = tagger().classes(corpus)
        self._capitals = capitals(corpus)
        self.tags = tags = tagger().tags(corpus, self.classes)
        self._nominal, self._noun = is_noun_or_adjective(tags), is_noun(tags)
        if corpus.language == "zh":
            members = _IN_CHINESE_PHRASE[tags]
            heads = members & (tags != Tag.ADVERB)
        else:
            members, heads = self._nominal, self._noun
        if not heads.any():
            members = heads = ~corpus.stop & (tags != Tag.NUMBER)
        firsts, lengths = ngrams(members, corpus.joined, LONGEST)
        ends_well = heads[firsts + lengths - 1]
        self._firsts, lengths = firsts[ends_well], lengths[ends_well]
        self._lasts = self._firsts + lengths - 1
        self.phrases = Phrases(corpus, self._firsts, lengths)

    def tokens_at_places(self) -> Ints:
        """For each of `PLACES` and each phrase, a token of its first occurrence, or -1."""
        first, single = self.phrases.firsts, self.phrases.lengths == 1
        last = first + self.phrases.lengths - 1
        tokens = np.array([first, last, first, first - 1, last + 1])
        after = self.corpus.joined.take(last + 1, mode="wrap")  # the first token is never joined
        tokens[np.array([single, single, ~single, ~self.corpus.joined[first], ~after])] = -1
        return tokens

    def signals(self, wording: Floats) -> Floats:
        """`wording` is what the words and classes at its `PLACES` say of each phrase."""
        corpus, phrases, size = self.corpus, self.phrases, len(self.tags)
        first, lengths, counts = phrases.firsts, phrases.lengths, phrases.counts
        last = first + lengths - 1
        signals = np.empty((SIGNALS, len(phrases)), np.float32)
        whole = self._neighbours(signals[: 2 * _NEIGHBOURS])
        latest = first.copy()
        np.maximum.at(latest, phrases.groups, self._firsts)
        earliest = np.full(corpus.vocabulary_size, size)
        np.minimum.at(earliest, corpus.terms, np.arange(size))
        rarity, often = corpus.idf / corpus.idf.max(), np.log1p(corpus.frequencies)
        word_rarity, word_often, weight, word_place = (
            phrases.sum_over_terms(values)
            for values in (rarity, often, rarity * often, np.log1p(earliest))
        )
        first_term, last_term = corpus.terms[first], corpus.terms[last]
        initial, acronym = self._capitals
        inner_capital = initial & corpus.joined
        width = corpus.token_ends[last] - corpus.token_starts[first]
        repeats = np.log1p(counts)
        of_each = [
            *(wording, whole / counts, np.log1p(whole), repeats, repeats / repeats.max()),
            *(lengths == 1, lengths == 2, lengths, np.log(width)),
            *(np.log1p(first), first / size, latest / size, first < corpus.offsets[1]),
            *(word_rarity / lengths, rarity[first_term], rarity[last_term]),
            *(word_often / lengths, weight / weight.max(), word_place / lengths),
            *(counts / corpus.frequencies[first_term], counts / corpus.frequencies[last_term]),
            np.bincount(phrases.groups, inner_capital[self._firsts]) / counts,
            *(acronym[last], self.tags[last] == Tag.NAME, self.tags[first] == Tag.ADJECTIVE),
        ]
        shares = np.bincount(self.tags, minlength=len(Tag)) / size
        traits = [
            *(math.log(min(size, _LONG_TEXT)), corpus.language == "zh"),
            *(shares[Tag.NAME], shares[Tag.VERB], shares[Tag.ADJECTIVE]),
        ]
        signals[2 * _NEIGHBOURS : -len(traits)] = of_each
        signals[-len(traits) :].T[:] = traits
        return signals

    def _neighbours(self, shares: Floats) -> Floats:
        """Fills in how often each tag comes before and after; returns how often it is whole."""
        groups, count = self.phrases.groups, len(self.phrases)
        before, after = self._firsts - 1, (self._lasts + 1) % len(self.tags)
        joined_before, joined_after = self.corpus.joined[self._firsts], self.corpus.joined[after]
        tags = np.where([joined_before, joined_after], self.tags[[before, after]], _PUNCTUATION)
        tags[1] += _NEIGHBOURS
        cells = np.bincount((tags * count + groups).ravel(), minlength=shares.size)
        np.divide(cells.reshape(shares.shape), self.phrases.counts, out=shares)
        goes_on = (joined_before & self._nominal[before]) | (joined_after & self._noun[after])
        return np.bincount(groups, ~goes_on)
