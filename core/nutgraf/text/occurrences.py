"""Where words and phrases occur: in any case, singular or plural, and inside compounds."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import TYPE_CHECKING

import numpy as np

from nutgraf import characters
from nutgraf.arrays import Ints, code_table, offsets_of
from nutgraf.text.lexicon import fold

if TYPE_CHECKING:
    from nutgraf.corpus import Corpus

#: A start and an end in `prose.text`.
Place = tuple[int, int]

_POSSESSIVES = ("'s", "’s", "'S", "’S")
_HYPHENS = "-‐‑－"
#: A longer chain is no compound word, and comparing its parts would take quadratic time.
_MOST_PARTS = 8
_HYPHEN = re.compile(f"[{_HYPHENS}]")
_IS_HYPHEN = code_table(_HYPHENS)
_PUNCTUATION = re.compile(r"[^\w '’‐‑－-]")
_ENGLISH_WORD = re.compile("[a-z]+(?:'s)?")
# The ending, and the second of a doubled letter before it: stop, stopped; fill, filling.
_TENSE = re.compile(r"(?:(?<=(.))\1)?(?:ed|ing){0,2}$")
_ALL_HAN = re.compile(f"[{characters.HAN_RANGES}]+")
_HAN = re.compile(f"[{characters.HAN_RANGES}]")


def find_places(
    corpus: "Corpus", phrases: Sequence[str], *, tenses: bool = False, or_stems: bool = False
) -> list[list[Place]]:
    """For each phrase, its places in the sentences of the corpus, in reading order.

    With `tenses`, English words may differ in -ed and -ing as well as in number. With `or_stems`,
    a phrase that is nowhere gets the places that merely have the same stems.
    """
    if not len(corpus.terms) or not phrases:
        return [[] for _ in phrases]
    cores, words = words_of(corpus, phrases)
    parts = [[part for word in each for part in _parts_of(word)] for each in words]
    numbers = iter(_term_numbers(corpus, [part for each in parts for part in each]).tolist())
    by_terms = _Parts(corpus).places_of([tuple(islice(numbers, len(each))) for each in parts])
    found, whole_text = [], (0, len(corpus.prose.text))
    for phrase, same_stems in zip(cores, by_terms, strict=True):
        places = _places_of_phrase(corpus, phrase, same_stems, whole_text, tenses)
        if or_stems and not places:
            places = [place for place in same_stems if _in_one_sentence(corpus, place)]
        found.append(places)
    return found


def places_alike(corpus: "Corpus", starts: Ints, ends: Ints) -> list[list[Place]]:
    """As `find_places`, for phrases that are spans of the prose, each within its own source."""
    if not len(starts):
        return []
    prose, parts = corpus.prose, _Parts(corpus)
    # Where each source starts in the prose, and where the last ends.
    edges = prose.text_starts(corpus.document_groups.offsets)
    # A term of one source is not that of another.
    parts.terms = parts.terms + (edges.searchsorted(parts.starts, "right") << 32)
    firsts, stops = parts.starts.searchsorted([starts, ends]).tolist()
    sequences = [tuple(parts.terms[rows].tolist()) for rows in map(slice, firsts, stops)]
    sources = list(pairwise([0, *edges.tolist()]))
    return [
        _places_of_phrase(corpus, prose.text[start:end], same_stems, sources[source], tenses=False)
        for start, end, source, same_stems in zip(
            starts.tolist(),
            ends.tolist(),
            edges.searchsorted(starts, "right").tolist(),
            parts.places_of(sequences),
            strict=True,
        )
    ]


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


def _parts_of(word: str) -> list[str]:
    parts = _HYPHEN.split(word)
    return parts if len(parts) <= _MOST_PARTS else [word]


class _Parts:
    """The start, end and term number of each token, or of each part of one that has hyphens."""

    def __init__(self, corpus: "Corpus") -> None:
        text, starts, ends = corpus.prose.text, corpus.token_starts, corpus.token_ends
        self.starts, self.ends = starts, ends
        self.terms = corpus.tokens.term_set.numbers[corpus.terms]
        hyphens = _IS_HYPHEN.take(characters.to_codes(text), mode="clip").nonzero()[0]
        tokens = starts.searchsorted(hyphens) - 1
        is_inside = (tokens >= 0) & (hyphens + 1 < ends[tokens])
        hyphens, tokens = hyphens[is_inside], tokens[is_inside]
        if len(hyphens):
            counts = np.bincount(tokens, minlength=len(starts)) + 1
            counts[counts > _MOST_PARTS] = 1
            hyphens = hyphens[counts[tokens] > 1]
            self.starts = np.sort(np.concatenate([starts, hyphens + 1]), kind="stable")
            self.ends = np.sort(np.concatenate([ends, hyphens]), kind="stable")
            self.terms, is_part = self.terms.repeat(counts), (counts > 1).repeat(counts)
            spans = map(slice, self.starts[is_part].tolist(), self.ends[is_part].tolist())
            self.terms[is_part] = _term_numbers(corpus, [text[span] for span in spans])

    def places_of(self, sequences: list[tuple[int, ...]]) -> list[list[Place]]:
        """Where each sequence of terms stands."""
        openers = np.array([*sorted({each[0] for each in sequences if each}), -1])
        # A term beyond the greatest opener meets the -1.
        firsts = (openers[openers[:-1].searchsorted(self.terms)] == self.terms).nonzero()[0]
        firsts = firsts[self.terms[firsts].argsort(kind="stable")]
        cuts = [*self.terms[firsts].searchsorted(openers[:-1]).tolist(), len(firsts)]
        rows_of = {openers.item(n): slice(*rows) for n, rows in enumerate(pairwise(cuts))}
        places = list(zip(self.starts[firsts].tolist(), self.ends[firsts].tolist(), strict=True))
        found: dict[tuple[int, ...], list[Place]]
        found = {(opener,): places[rows] for opener, rows in rows_of.items()}
        for opener, size in {(each[0], len(each)) for each in sequences if len(each) > 1}:
            for first in firsts[rows_of[opener]].tolist():
                stretch = tuple(self.terms[first : first + size].tolist())
                if len(stretch) == size:
                    place = self.starts.item(first), self.ends.item(first + size - 1)
                    found.setdefault(stretch, []).append(place)
        return [found.get(each, []) for each in sequences]


def _term_numbers(corpus: "Corpus", words: list[str]) -> Ints:
    return corpus.tokens.term_set.register.number(corpus.tokens.lexicon.terms(words))


def _places_of_phrase(
    corpus: "Corpus", phrase: str, same_stems: list[Place], within: Place, tenses: bool
) -> list[Place]:
    places = _spelt_like(corpus, phrase, same_stems, tenses)
    if phrase.isascii() or not _HAN.search(phrase):
        return places
    more = set(_places_of_characters(corpus.prose.text, phrase, within)).difference(places)
    return sorted([*places, *(place for place in more if _is_whole(corpus, *place))])


def _spelt_like(corpus: "Corpus", phrase: str, places: list[Place], tenses: bool) -> list[Place]:
    """Of the places with the phrase's terms, those that hold the phrase itself."""
    text, english = corpus.prose.text, corpus.language in ("en", "zh")
    written = [text[start:end] for start, end in places]
    if written.count(phrase) == len(written):
        return places
    # Only its capitals tell the name "Go" from the stop word.
    needs_capitals = not phrase.islower() and phrase.lower() in corpus.tokens.lexicon.stop_words
    is_possessive = phrase.endswith(_POSSESSIVES)
    verdicts, kept = {phrase: True}, []
    for (start, _), whole in zip(places, written, strict=True):
        has_extra = whole.endswith(_POSSESSIVES) and (whole[:-2] == phrase or not is_possessive)
        typed = whole[:-2] if has_extra else whole
        if typed not in verdicts:
            is_alike = typed.lower() == phrase.lower() or (
                _outline(typed, english, tenses) == _outline(phrase, english, tenses)
            )
            verdicts[typed] = is_alike and not needs_capitals
        if verdicts[typed]:
            kept.append((start, start + len(typed)))
    return kept


def _in_one_sentence(corpus: "Corpus", place: Place) -> bool:
    first, last = corpus.prose_ends.searchsorted(place)
    return bool(first == last)


def _outline(text: str, english: bool, tenses: bool) -> list[str]:
    """What two texts with the same terms must also share: their punctuation, and their words.

    The English stemmer joins "harpooneer" to "harpoon". So there, only the letters that change
    in a plural (cache, caches; ferry, ferries) may differ.
    """
    (text,) = fold([text.replace("\n", "¶")])
    words = _ENGLISH_WORD.findall(text) if english else []
    if tenses:
        words = [_TENSE.sub("", word.rstrip("'s")) for word in words]
    return _PUNCTUATION.findall(text) + [word.rstrip("'seiy") for word in words]


def _places_of_characters(text: str, phrase: str, within: Place) -> Iterator[Place]:
    """Chinese has no spaces, so a phrase may stand anywhere, however its sentence was cut up."""
    position, end = within
    while (start := text.find(phrase, position, end)) >= 0:
        position = start + len(phrase)
        yield start, position


def _is_whole(corpus: "Corpus", start: int, end: int) -> bool:
    """False for characters that only chance to meet, as 台中 does in 平台中."""
    starts, ends = corpus.token_starts, corpus.token_ends
    first, last = starts.searchsorted([start + 1, end]) - 1
    if first < 0 or ends[last] < end or ends[first] <= start:
        return False
    cut = [first] * (starts.item(first) < start) + [last] * (ends.item(last) > end)
    words = [corpus.tokens.term_set.string(corpus.terms[token]) for token in cut]
    if not all(map(_ALL_HAN.fullmatch, words)):
        return False
    if first == last or corpus.background is None:
        return True
    # The segmenter's guess at an unknown word may be wrong, but a common word is not cut in two.
    return not corpus.background.document_counts(words).any()
