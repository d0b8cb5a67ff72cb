"""Where words and phrases occur: in any case, singular or plural, and inside compounds."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, islice
from typing import TYPE_CHECKING

import numpy as np

from nutgraf import characters
from nutgraf.arrays import Ints, offsets_of
from nutgraf.text.lexicon import fold

if TYPE_CHECKING:
    from nutgraf.corpus import Corpus

#: A start and an end in `prose.text`.
Place = tuple[int, int]

_POSSESSIVES = ("'s", "’s", "'S", "’S")
_HYPHEN = re.compile("[-‐‑－]")
_PUNCTUATION = re.compile(r"[^\w '’‐‑－-]")
_ENGLISH_WORD = re.compile("[a-z]+(?:'s)?")
# The ending, and the second of a doubled letter before it: stop, stopped; fill, filling.
_TENSE = re.compile(r"(?:(?<=(.))\1)?(?:ed|ing)*$")
_ALL_HAN = re.compile(f"[{characters.HAN_RANGES}]+")
_HAN = re.compile(f"[{characters.HAN_RANGES}]")


def find_places(
    corpus: "Corpus",
    phrases: Sequence[str],
    *,
    tenses: bool = False,
    or_stems: bool = False,
    sources: Sequence[int] | None = None,
) -> list[list[Place]]:
    """For each phrase, its places in the sentences of the corpus, in reading order.

    With `tenses`, English words may differ in -ed and -ing as well as in number. With `or_stems`,
    a phrase that is nowhere gets the places that merely have the same stems.
    """
    if not len(corpus.terms):
        return [[] for _ in phrases]
    sources = sources or [0] * len(phrases)
    # Where each source starts in the prose, and where the last ends.
    prose = corpus.prose
    edges = prose.block_starts[prose.block_documents.searchsorted(corpus.document_groups.offsets)]
    cores, words = words_of(corpus, phrases)
    by_terms = _places_of_terms(corpus, words, sources, edges)
    found = []
    for phrase, source, same_stems in zip(cores, sources, by_terms, strict=True):
        places = _spelt_like(corpus, phrase, same_stems, tenses)
        if not phrase.isascii() and _HAN.search(phrase):
            within = edges.item(source), edges.item(source + 1)
            more = set(_places_of_characters(prose.text, phrase, within)).difference(places)
            places = sorted([*places, *(place for place in more if _is_whole(corpus, *place))])
        if or_stems and not places:
            places = [place for place in same_stems if _in_one_sentence(corpus, place)]
        found.append(places)
    return found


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


def _places_of_terms(
    corpus: "Corpus", phrases: list[list[str]], sources: Sequence[int], edges: Ints
) -> list[list[Place]]:
    """Where the terms of each list of words follow one another. A hyphen counts as a space."""
    starts, ends, terms = _parts_of_tokens(corpus)
    parts = [_HYPHEN.split("-".join(words)) if words else [] for words in phrases]
    lengths = np.fromiter(map(len, parts), np.intp, len(parts))
    wanted = _term_numbers(corpus, [part for each in parts for part in each])
    # A term of one source is not that of another.
    terms = terms * len(edges) + edges.searchsorted(starts, "right") - 1
    wanted = wanted * len(edges) + np.array(sources, np.intp).repeat(lengths)
    numbers = iter(wanted.tolist())
    sequences = [tuple(islice(numbers, len(each))) for each in parts]
    found: dict[tuple[int, ...], list[Place]] = {each: [] for each in sequences}
    sizes: dict[int, set[int]] = {}
    for each in filter(None, sequences):
        sizes.setdefault(each[0], set()).add(len(each))
    text = tuple(terms.tolist())
    for first in compress(range(len(text)), map(sizes.__contains__, text)):
        for size in sizes[text[first]]:
            stretch = text[first : first + size]
            if stretch in found and len(stretch) == size:
                found[stretch].append((starts.item(first), ends.item(first + size - 1)))
    return [found[each] for each in sequences]


def _parts_of_tokens(corpus: "Corpus") -> tuple[Ints, Ints, Ints]:
    """The start, end and term number of each token, or of each part of one that has hyphens."""
    text, starts, ends = corpus.prose.text, corpus.token_starts, corpus.token_ends
    terms = corpus.tokens.term_set.numbers[corpus.terms]
    hyphens = np.array([found.start() for found in _HYPHEN.finditer(text)], np.intp)
    tokens = starts.searchsorted(hyphens) - 1
    is_inside = (tokens >= 0) & (hyphens + 1 < ends[tokens])
    hyphens, tokens = hyphens[is_inside], tokens[is_inside]
    if not len(hyphens):
        return starts, ends, terms
    counts = np.bincount(tokens, minlength=len(terms)) + 1
    starts = np.sort(np.concatenate([starts, hyphens + 1]), kind="stable")
    ends = np.sort(np.concatenate([ends, hyphens]), kind="stable")
    terms, is_part = terms.repeat(counts), (counts > 1).repeat(counts)
    spans = zip(starts[is_part].tolist(), ends[is_part].tolist(), strict=True)
    terms[is_part] = _term_numbers(corpus, [text[start:end] for start, end in spans])
    return starts, ends, terms


def _term_numbers(corpus: "Corpus", words: list[str]) -> Ints:
    return corpus.tokens.term_set.register.number(corpus.tokens.lexicon.terms(words))


def _spelt_like(corpus: "Corpus", phrase: str, places: list[Place], tenses: bool) -> list[Place]:
    """Of the places with the phrase's terms, those that hold the phrase itself."""
    text, english = corpus.prose.text, corpus.language in ("en", "zh")
    # Only its capitals tell the name "Go" from the stop word.
    needs_capitals = not phrase.islower() and phrase.lower() in corpus.tokens.lexicon.stop_words
    verdicts, kept = {phrase: True}, []
    for start, end in places:
        typed = text[start:end]
        if typed.endswith(_POSSESSIVES) and not phrase.endswith(_POSSESSIVES):
            typed = typed[:-2]
        if typed not in verdicts:
            is_alike = _outline(typed, english, tenses) == _outline(phrase, english, tenses)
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
