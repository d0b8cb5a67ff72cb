"""From spans of tokens to keywords: grouped by their terms, in the writer's own spelling."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from nutgraf import Corpus, Keyword
from nutgraf.arrays import (
    Flags,
    Floats,
    Ints,
    best_first,
    first_places,
    lazy_property,
    ranges,
    renumbered,
    span_keys,
)
from nutgraf_plugins.language.tagging import Tag

_KNOWN_DISCOUNT = 0.05
_POSSESSIVES = ("'s", "’s", "'S", "’S")
_HEADS = np.isin(np.arange(len(Tag)), [Tag.NOUN, Tag.NAME, Tag.ACTION])
_MEMBERS = _HEADS | (np.arange(len(Tag)) == Tag.ADJECTIVE)


def is_noun(tags: Ints) -> Flags:
    return _HEADS[tags]


def is_noun_or_adjective(tags: Ints) -> Flags:
    return _MEMBERS[tags]


def maximal_runs(members: Flags, joined: Flags) -> tuple[Ints, Ints]:
    """The first token and the length of each unbroken run of members."""
    linked = np.zeros(len(members) + 1, bool)
    linked[1:-1] = members[1:] & members[:-1] & joined[1:]
    firsts = (members & ~linked[:-1]).nonzero()[0]
    return firsts, (members & ~linked[1:]).nonzero()[0] + 1 - firsts


def ngrams(members: Flags, joined: Flags, longest: int) -> tuple[Ints, Ints]:
    """The first token and the length of every stretch of such a run, up to `longest` tokens."""
    firsts, lengths = maximal_runs(members, joined)
    tokens = members.nonzero()[0]
    room = np.minimum((firsts + lengths).repeat(lengths) - tokens, longest)
    return tokens.repeat(room), ranges(np.ones_like(room), room)


def noun_phrases(tags: Ints, joined: Flags, longest: int) -> tuple[Ints, Ints]:
    """Each run of nouns and adjectives, up to its last noun; of a long one, its last tokens."""
    firsts, lengths = maximal_runs(is_noun_or_adjective(tags), joined)
    latest_noun = np.maximum.accumulate(np.where(is_noun(tags), np.arange(len(tags)), -1))
    ends = latest_noun[firsts + lengths - 1] + 1
    firsts = np.maximum(firsts, ends - longest)
    return firsts[ends > firsts], (ends - firsts)[ends > firsts]


class Phrases:
    """Candidate occurrences, given in reading order, grouped into phrases with the same terms.

    Each occurrence has a first token in `occurrences` and a phrase in `groups`. Phrases are
    numbered by first appearance, and have `counts`, and the `firsts` and `lengths` of their
    first occurrence.
    """

    def __init__(self, corpus: Corpus, firsts: Ints, lengths: Ints) -> None:
        self.corpus = corpus
        self.occurrences = firsts
        places = first_places(span_keys(corpus.terms, firsts, lengths))
        self.groups, is_earliest = renumbered(places)
        self.counts: Ints = np.bincount(self.groups)
        earliest = is_earliest.nonzero()[0]
        self.firsts: Ints = firsts[earliest]
        self.lengths: Ints = lengths[earliest]

    def __len__(self) -> int:
        return len(self.counts)

    @lazy_property
    def words(self) -> Ints:
        """The tokens of each phrase's first occurrence, one phrase after another."""
        return ranges(self.firsts, self.lengths)

    def sum_over_words(self, token_values: Floats) -> Floats:
        """For each phrase, the sum of a value over the tokens of its first occurrence."""
        return np.bincount(self._word_phrases, token_values[self.words], len(self))

    def sum_over_terms(self, term_values: Floats) -> Floats:
        """For each phrase, the sum of a value over its words' terms."""
        return np.bincount(self._word_phrases, term_values[self._word_terms], len(self))

    def terms(self, phrase: int) -> tuple[int, ...]:
        first = self.firsts.item(phrase)
        return tuple(self.corpus.terms[first : first + self.lengths.item(phrase)].tolist())

    def text(self, phrase: int) -> str:
        """The phrase's first occurrence."""
        corpus, first = self.corpus, self.firsts.item(phrase)
        end = corpus.token_ends.item(first + self.lengths.item(phrase) - 1)
        return corpus.prose.text[corpus.token_starts.item(first) : end]

    def texts(self) -> list[str]:
        return list(map(self.text, range(len(self))))

    def discount(self, scores: Floats, known: Corpus | None) -> Floats:
        """Scores, none negative, lowered by the share of each phrase's words that `known` has."""
        if known is None:
            return scores
        new = self.sum_over_terms(new_terms(self.corpus, known))
        return scores * worth_of_news(new / self.lengths)

    def best(self, scores: Floats, count: int, known: Corpus | None = None) -> list[Keyword]:
        """The `count` phrases with the highest scores, which are not negative."""
        scores = self.discount(scores, known)
        return self.keywords(map(int, best_first(scores)), scores, count)

    def keywords(self, order: Iterable[int], scores: Floats, count: int) -> list[Keyword]:
        """The first `count` distinct phrases of `order`."""
        return self.as_keywords(list(islice(self.distinct(order), count)), scores)

    def as_keywords(self, chosen: list[int], scores: Floats) -> list[Keyword]:
        """These phrases, each in its commonest spelling."""
        spans = [_commonest_spelling(each) for each in self._spellings_of(chosen)]
        starts, ends = np.array(spans, np.intp).reshape(-1, 2).T
        return keywords_at(self.corpus, starts, ends, scores[chosen])

    def distinct(self, order: Iterable[int]) -> Iterator[int]:
        """Passes over a phrase that differs from an earlier only in where it is split."""
        seen = set()
        for phrase in order:
            text = "".join(map(self.corpus.tokens.term_set.string, self.terms(phrase)))
            if (text := text.replace("-", "").replace("'s", "")) not in seen:
                seen.add(text)
                yield phrase

    def _spellings_of(self, chosen: list[int]) -> list[dict[str, list[int]]]:
        """For each phrase, where each spelling starts in the prose. Possessives are left off."""
        corpus, text = self.corpus, self.corpus.prose.text
        is_chosen = np.zeros(len(self), bool)
        is_chosen[chosen] = True
        rows = is_chosen[self.groups].nonzero()[0]
        groups, firsts = self.groups[rows], self.occurrences[rows]
        lasts = firsts + self.lengths[groups] - 1
        starts, ends = corpus.token_starts[firsts].tolist(), corpus.token_ends[lasts].tolist()
        found: dict[int, dict[str, list[int]]] = {phrase: {} for phrase in chosen}
        for phrase, start, end in zip(groups.tolist(), starts, ends, strict=True):
            typed = text[start:end]
            spelling = typed[:-2] if typed.endswith(_POSSESSIVES) else typed
            found[phrase].setdefault(spelling, []).append(start)
        return list(found.values())

    @lazy_property
    def _word_terms(self) -> Ints:
        return self.corpus.terms[self.words]

    @lazy_property
    def _word_phrases(self) -> Ints:
        return np.arange(len(self)).repeat(self.lengths)


def new_terms(corpus: Corpus, known: Corpus) -> Flags:
    """The content terms that `known` lacks."""
    return (corpus.frequencies_in(known) == 0) & ~corpus.tokens.stop_terms


def worth_of_news(shares: Floats) -> Floats:
    """The factor for a phrase's score, from the share of its words that are new to the reader."""
    return _KNOWN_DISCOUNT + (1 - _KNOWN_DISCOUNT) * np.sqrt(shares)


def keywords_at(corpus: Corpus, starts: Ints, ends: Ints, scores: Floats) -> list[Keyword]:
    """A keyword for each of these spans of the prose, with every place where it occurs."""
    texts = map(corpus.prose.text.__getitem__, map(slice, starts.tolist(), ends.tolist()))
    return list(map(Keyword, texts, scores.tolist(), corpus.find_alike(starts, ends)))


def _commonest_spelling(starts_of: dict[str, list[int]]) -> tuple[int, int]:
    """The span of an occurrence with the commonest spelling, with a leaning to small letters."""
    # A word is capitalized at the start of a sentence or in a heading; a name, nearly always.
    best = max(starts_of, key=lambda text: len(starts_of[text]) * (4 if text[:1].islower() else 1))
    return starts_of[best][0], starts_of[best][0] + len(best)
