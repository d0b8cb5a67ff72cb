"""ROUGE (Lin 2004): the F1 that rouge-score 0.1.2 gives with its stemmer, and Chinese too."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from nutgraf.characters import HAN_RANGES, KANA_RANGES
from nutgraf_plugins.language.porter import porter_stem

Tokens = Sequence[str]

_TOKEN = re.compile(rf"[a-z0-9]+|[{HAN_RANGES}{KANA_RANGES}\uac00-\ud7a3]")
_OTHER_ALPHABET = re.compile(r"[\u0370-\u1cff]+")
_ANY_TOKEN = re.compile(f"{_TOKEN.pattern}|{_OTHER_ALPHABET.pattern}")
_FULL_WIDTH = re.compile("[０-９ａ-ｚ]")


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    return porter_stem(word) if len(word) > 3 else word


def rouge_tokens(text: str) -> list[str]:
    """Lower-case stems, stop words included. Each Chinese character is a token."""
    narrow = _FULL_WIDTH.sub(lambda found: chr(ord(found[0]) - 0xFEE0), text.lower())
    tokens = _TOKEN.findall(narrow)
    # rouge-score drops Greek or Cyrillic words. So do we, unless the text is written in them.
    if not narrow.isascii() and len(_OTHER_ALPHABET.findall(narrow)) > len(tokens):
        tokens = _ANY_TOKEN.findall(narrow)
    return list(map(_stem, tokens))


def rouge_lines(text: str) -> list[list[str]]:
    """The tokens of each line, for `rouge_l`."""
    return [rouge_tokens(line) for line in text.split("\n")]


def ngrams(tokens: Tokens, n: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(tokens[start:] for start in range(n)), strict=False))


def rouge_n(candidate: Tokens, reference: Tokens, n: int) -> float:
    """The F1 of shared n-grams."""
    ours, theirs = ngrams(candidate, n), ngrams(reference, n)
    return _f1((ours & theirs).total(), ours.total(), theirs.total())


def rouge_l(candidate: Sequence[Tokens], reference: Sequence[Tokens]) -> float:
    """The F1 of longest common subsequences, given the tokens of each sentence.

    This is rouge-score's `rougeLsum`; with one sentence on each side, it is its `rougeL` too.
    """
    matched: Counter[str] = Counter()
    for sentence in reference:
        places = {place for other in candidate for place in _common_places(sentence, other)}
        matched.update(sentence[place] for place in places)
    ours = Counter(token for sentence in candidate for token in sentence)
    return _f1((matched & ours).total(), ours.total(), sum(map(len, reference)))


def _f1(hits: int, candidate_size: int, reference_size: int) -> float:
    return 2 * hits / (candidate_size + reference_size) if hits else 0.0


def _common_places(reference: Tokens, candidate: Tokens) -> Iterator[int]:
    """Where a longest common subsequence lies in the reference.

    Each column of the usual table is one integer (Hyyrö 2004): bit i is 0 where the length grows
    from row i to row i + 1.
    """
    places: dict[str, int] = {}
    for place, token in enumerate(reference):
        places[token] = places.get(token, 0) | 1 << place
    columns = [every := (1 << len(reference)) - 1]
    for token in candidate:
        matches = columns[-1] & places.get(token, 0)
        columns.append((columns[-1] + matches | columns[-1] - matches) & every)
    row, column = len(reference), len(candidate)
    while row and column:
        if reference[row - 1] == candidate[column - 1]:
            row, column = row - 1, column - 1
            yield row
        elif columns[column] >> (row - 1) & 1:
            row -= 1
        else:
            column -= 1
