"""Where words and phrases occur: in any case, singular or plural, and inside compounds."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import ne
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from nutgraf import characters
from nutgraf.arrays import Flags, Ints, offsets_of
from nutgraf.patterns import compile_on_first_use
from nutgraf.text.lexicon import fold
from nutgraf.text.parts import Parts, parts_of, texts_at

if TYPE_CHECKING:
    from nutgraf.corpus import Corpus

#: A start and an end in `prose.text`.
Place = tuple[int, int]
_Item = TypeVar("_Item")

_POSSESSIVES = ("'s", "’s", "'S", "’S")
_NOTHING = np.zeros(0, np.intp)
_PUNCTUATION = re.compile(r"[^\w '’‐‑－-]")
_ENGLISH_WORD = re.compile("[a-z]+(?:'s)?")
#: The letters that change in an English plural or possessive.
_INFLECTING = "'seiy"
# The ending, and the second of a doubled letter before it: stop, stopped; fill, filling.
_TENSE = re.compile(r"(?:(?<=(.))\1)?(?:ed|ing){0,2}$")
_ALL_HAN = compile_on_first_use(f"[{characters.HAN_RANGES}]+")
_HAN = compile_on_first_use(f"[{characters.HAN_RANGES}]")


@dataclass
class Places:
    """Where each of `count` phrases occurs: phrase by phrase, and for each in reading order.

    `phrases`, `starts` and `ends` have a value for each place. Iterating gives each phrase's list.
    """

    count: int
    phrases: Ints
    starts: Ints
    ends: Ints

    def __iter__(self) -> Iterator[list[Place]]:
        return iter(self.split(list(zip(self.starts.tolist(), self.ends.tolist(), strict=True))))

    def split(self, items: list[_Item]) -> list[list[_Item]]:
        """From a list with an item for each place, a list for each phrase."""
        edges = self.phrases.searchsorted(np.arange(self.count + 1)).tolist()
        return [items[start:stop] for start, stop in pairwise(edges)]

    def only(self, kept: Flags | Ints) -> "Places":
        return Places(self.count, self.phrases[kept], self.starts[kept], self.ends[kept])

    def and_also(self, phrases: Ints, starts: Ints, ends: Ints) -> "Places":
        columns = (self.phrases, phrases), (self.starts, starts), (self.ends, ends)
        both = Places(self.count, *map(np.concatenate, columns))
        return both.only(np.lexsort([both.starts, both.phrases]))


def find_places(
    corpus: "Corpus",
    phrases: Sequence[str],
    sources: Ints | None = None,
    *,
    tenses: bool = False,
    or_stems: bool = False,
) -> Places:
    """Each phrase's places in the sentences of the corpus, or only in a source given for each.

    With `tenses`, English words may differ in -ed and -ing as well as in number. With `or_stems`,
    a phrase that is nowhere gets the places that merely have the same stems.
    """
    if not len(corpus.terms) or not phrases:
        return Places(len(phrases), _NOTHING, _NOTHING, _NOTHING)
    cores, words = words_of(corpus, phrases)
    wanted = [[part for word in each for part in parts_of(word)] for each in words]
    edges, parts = source_edges(corpus), Parts(corpus, across_sources=sources is None)
    if sources is None:
        edges, sources = edges[[0, -1]], np.zeros(len(phrases), np.intp)
    same_stems = Places(len(phrases), *parts.places_of(wanted, sources))
    places, verbatim = _spelt_like(corpus, cores, same_stems, tenses)
    within = edges[sources], edges[sources + 1]
    places = _with_places_of_characters(corpus, cores, places, verbatim, within)
    if not or_stems:
        return places
    is_nowhere = np.bincount(places.phrases, minlength=len(phrases)) == 0
    more = same_stems.only(is_nowhere[same_stems.phrases])
    if not len(more.phrases):
        return places
    first, last = corpus.prose_ends.searchsorted([more.starts, more.ends])
    more = more.only(first == last)
    return places.and_also(more.phrases, more.starts, more.ends)


def places_alike(corpus: "Corpus", starts: Ints, ends: Ints) -> Places:
    """As `find_places`, for phrases that are spans of the prose, each within its own source."""
    if not len(starts):
        return Places(0, _NOTHING, _NOTHING, _NOTHING)
    phrases = texts_at(corpus.prose.text, starts, ends)
    same_stems = Places(len(phrases), *Parts(corpus).places_like(starts, ends))
    places, verbatim = _spelt_like(corpus, phrases, same_stems, tenses=False)
    if all(map(str.isascii, phrases)):
        return places
    edges = source_edges(corpus)
    following = edges.searchsorted(starts, "right")
    within = edges[following - 1], edges[following]
    return _with_places_of_characters(corpus, phrases, places, verbatim, within)


def source_edges(corpus: "Corpus") -> Ints:
    """Where each source starts in the prose, and where the last ends."""
    return corpus.prose.text_starts(corpus.document_groups.offsets)


def words_of(corpus: "Corpus", phrases: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    """Each phrase from its first word to its last, and its words, as the corpus would read them."""
    lines = [" ".join(phrase.split()) + "\n" for phrase in phrases]
    text = "".join(lines)
    scan = corpus.tokens.scan(text)
    words, starts, ends = scan.words, scan.starts.tolist(), scan.ends.tolist()
    cuts = scan.starts.searchsorted(offsets_of(np.array([len(line) for line in lines], int)))
    rows = list(zip(cuts[:-1].tolist(), cuts[1:].tolist(), strict=True))
    cores = [text[starts[first] : ends[stop - 1]] if first < stop else "" for first, stop in rows]
    return cores, [words[first:stop] for first, stop in rows]


def _spelt_like(
    corpus: "Corpus", phrases: list[str], places: Places, tenses: bool
) -> tuple[Places, Ints]:
    """Of the places with each phrase's terms, those that hold the phrase itself.

    With them comes the phrase of each place that has it letter for letter.
    """
    written = texts_at(corpus.prose.text, places.starts, places.ends)
    wanted = [phrases[number] for number in places.phrases.tolist()]
    if written == wanted:
        return places, places.phrases
    differs = np.frombuffer(bytes(map(ne, written, wanted)), bool)
    rows = differs.nonzero()[0]
    pairs = [(wanted[row], written[row]) for row in rows.tolist()]
    lengths = {pair: _length_held(corpus, *pair, tenses) for pair in set(pairs)}
    ends = places.ends.copy()
    ends[rows] = places.starts[rows] + [lengths[pair] for pair in pairs]
    held = Places(places.count, places.phrases, places.starts, ends).only(ends > places.starts)
    return held, places.phrases[~differs]


def _length_held(corpus: "Corpus", phrase: str, written: str, tenses: bool) -> int:
    """How much of a text with the phrase's terms is the phrase: all, all but an "'s", or 0."""
    if written.endswith(_POSSESSIVES) and (
        written[:-2] == phrase or not phrase.endswith(_POSSESSIVES)
    ):
        written = written[:-2]
    small = phrase.lower()
    if small in corpus.tokens.lexicon.stop_words and written != phrase and not phrase.islower():
        # Only its capitals tell the name "Go" from the stop word.
        return 0
    if written.lower().removesuffix("s") == small.removesuffix("s"):
        return len(written)
    english = corpus.language in ("en", "zh")
    return len(written) * (_outline(written, english, tenses) == _outline(phrase, english, tenses))


def _outline(text: str, english: bool, tenses: bool) -> list[str]:
    """What two texts with the same terms must also share: their punctuation, and their words.

    The English stemmer joins "harpooneer" to "harpoon". So there, only the letters that change
    in a plural (cache, caches; ferry, ferries) may differ.
    """
    (text,) = fold([text.replace("\n", "¶")])
    words = _ENGLISH_WORD.findall(text) if english else []
    if tenses:
        words = [_TENSE.sub("", word.rstrip("'s")) for word in words]
    return _PUNCTUATION.findall(text) + [word.rstrip(_INFLECTING) for word in words]


def _with_places_of_characters(
    corpus: "Corpus", phrases: list[str], places: Places, verbatim: Ints, within: tuple[Ints, Ints]
) -> Places:
    """Chinese has no spaces, so a phrase may stand anywhere, however its sentence was cut up."""
    text, more = corpus.prose.text, []
    chinese = [
        n for n, phrase in enumerate(phrases) if not phrase.isascii() and _HAN.search(phrase)
    ]
    if not chinese:
        return places
    times_known = np.bincount(verbatim, minlength=len(phrases)).tolist()
    edges = places.phrases.searchsorted(np.arange(len(phrases) + 1)).tolist()
    lowest, highest = (each.tolist() for each in within)
    for number in chinese:
        phrase, start, stop = phrases[number], lowest[number], highest[number]
        if text.count(phrase, start, stop) <= times_known[number]:
            continue
        known = set(places.starts[edges[number] : edges[number + 1]].tolist())
        while (start := text.find(phrase, start, stop)) >= 0:
            end = start + len(phrase)
            if start not in known and _is_whole(corpus, start, end):
                more.append((number, start, end))
            start = end
    return places.and_also(*np.array(more).T) if more else places


def _is_whole(corpus: "Corpus", start: int, end: int) -> bool:
    """False for characters that only chance to meet, as 台中 does in 平台中."""
    # A memory view gives Python's own integers, which are quicker than NumPy's.
    starts, ends = corpus.token_starts.data, corpus.token_ends.data
    first, last = bisect_right(starts, start) - 1, bisect_left(starts, end) - 1
    if first < 0 or ends[last] < end or ends[first] <= start:
        return False
    cut = [first] * (starts[first] < start) + [last] * (ends[last] > end)
    words = [corpus.tokens.term_set.string(corpus.terms.item(token)) for token in cut]
    if not all(map(_ALL_HAN.fullmatch, words)):
        return False
    if first == last or corpus.background is None:
        return True
    # The segmenter's guess at an unknown word may be wrong, but a common word is not cut in two.
    return not corpus.background.document_counts(words).any()
