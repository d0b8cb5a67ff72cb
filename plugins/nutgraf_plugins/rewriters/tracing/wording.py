"""A sentence as the check sees it: its words, and the numbers, dates and names among them."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from nutgraf.characters import HAN_RANGES, KANA_RANGES
from nutgraf_plugins.language.lexicons import lexicon_for
from nutgraf_plugins.language.negation import CHINESE_NEGATION, ENGLISH_NEGATION, IMPLIED_NEGATION
from nutgraf_plugins.rewriters.tracing.numbers import DATES, DAY, NUMBER, day_of, value_of

Kind = Literal["stop", "content", "negation", "implied", "number", "date", "name"]

_LETTER = rf"[^\W\d_{HAN_RANGES}{KANA_RANGES}]"
_NO_NEGATION = r"(?:not|n['’]t) (?:only|just)\b|no (?:less|fewer) than|no\. ?\d"
_TOKEN = re.compile(
    r"(?P<address>(?:https?://|www\.|\b[a-z0-9._-]{1,64}@)[!#-&*-;=?-~]*[a-z0-9/])"
    rf"|(?P<day>{DAY})|(?P<number>{NUMBER})"
    rf"|(?P<negation>(?!{_NO_NEGATION})(?:{ENGLISH_NEGATION})|{CHINESE_NEGATION})"
    rf"|(?P<implied>{IMPLIED_NEGATION})"
    rf"|(?P<character>[{HAN_RANGES}{KANA_RANGES}])"
    rf"|(?P<word>(?:{_LETTER}\.){{2,}}|{_LETTER}+?(?=n['’]t\b)|{_LETTER}+)"
    r"(?P<possessive> ?['’] ?s\b)?",
    re.IGNORECASE,
)
_CLAUSE_BREAK = re.compile(r"[,;:()—–。]|--| - ")
_OPENING = re.compile(r""":\s*$|["“‘]$|\s'$""")
_TITLES = frozenset(
    """mr mrs ms miss dr doctor prof professor sir president senator sen rep governor gov minister
    prime judge mayor chief general gen secretary ceo chair chairman inc corp ltd co jr""".split()
)
#: These count in "one vote" and "一人", but mostly do not: "no one", "at first", "十分", "统一".
_VAGUE_NUMBER = re.compile("one|first|second|both|half|[一十百千万萬]|[千万萬][一万萬]|一一", re.I)
_CHINESE_NAME_TAGS = ("nr", "ns", "nt", "nz")


class Word(NamedTuple):
    """A word, a whole number, or one Chinese character."""

    #: Equal for words that differ only in case, inflection or the way a number is written.
    key: str
    kind: Kind
    #: Counts the sentence's punctuation marks so far.
    clause: int
    #: False if it may not be of its kind: a capital that opens a sentence, or "one".
    is_certain: bool = True


class Mention(NamedTuple):
    """A number, a date or a name, and the keys of the words around it, nearest first."""

    kind: Kind
    keys: frozenset[str]
    #: `keys`, without a first word that may have its capital only because it opens the sentence.
    core: frozenset[str]
    before: tuple[str, ...]
    after: tuple[str, ...]
    #: The content words around it, in any order.
    near: frozenset[str]
    ends_clause: bool
    is_certain: bool


@dataclass(frozen=True)
class Wording:
    words: list[Word]
    keys: frozenset[str]
    #: Its content words, which numbers and names are not. In Chinese, pairs of characters.
    content: frozenset[str]
    #: The keys of each two words in a row.
    pairs: frozenset[tuple[str, str]]
    mentions: list[Mention]

    @classmethod
    def of(cls, text: str, language: str, names: Collection[str]) -> "Wording":
        """`names` are words in lower case that are names wherever they stand."""
        words = list(_words(unicodedata.normalize("NFKC", text), language, names))
        keys, mentions = [word.key for word in words], _mentions(words)
        every_key = frozenset(keys).union(*(mention.keys for mention in mentions))
        return cls(words, every_key, _content(words), frozenset(pairwise(keys)), mentions)


def names_in(text: str) -> set[str]:
    """The words that a text capitalizes within a sentence, and never writes in lower case."""
    words = re.findall(rf"{_LETTER}+", text)
    inner = re.findall(rf"(?<=[\w,;] ){_LETTER}+", text)
    return {word.lower() for word in inner if word[0].isupper()} - set(words)


def _words(text: str, language: str, names: Collection[str]) -> Iterator[Word]:
    lexicon, tokens = lexicon_for(language), list(_TOKEN.finditer(text))
    spellings = [(token["word"] or token[0]).replace(".", "") or "." for token in tokens]
    chinese = _chinese_kinds(text) if any(token["character"] for token in tokens) else {}
    clause = end = 0
    for token, spelling, term in zip(tokens, spellings, lexicon.terms(spellings), strict=True):
        gap, end = text[end : token.start()], token.end()
        clause += bool(_CLAUSE_BREAK.search(gap))
        lower, is_stop = spelling.lower(), term in lexicon.stop_words
        if token["address"]:
            yield Word(token[0].lower(), "name", clause)
        elif token["day"]:
            yield Word(day_of(token[0]), "date", clause)
        elif token["number"]:
            yield Word(value_of(token[0]), "number", clause, not _VAGUE_NUMBER.fullmatch(token[0]))
        elif token["negation"] or (token["implied"] and text.startswith(" to ", end)):
            yield Word("not", "negation", clause)
        elif token["implied"]:
            yield Word(term, "implied", clause)
        elif token["character"]:
            yield Word(token[0], chinese.get(token.start(), "content"), clause)
        elif lower in _TITLES or (is_stop and lower != "may" and not _is_acronym(spelling)):
            yield Word(term, "stop", clause)
        elif spelling != lower or (lower in names and not is_stop):
            opens = token is tokens[0] or bool(_OPENING.search(gap))
            is_certain = lower in names or not opens or not spelling.istitle()
            if is_certain and lower in DATES:
                yield Word(DATES[lower], "date", clause)
            else:
                yield Word(term, "name", clause, is_certain)
        else:
            yield Word(term, "stop" if is_stop else "content", clause)
        if token["possessive"]:
            yield Word("'s", "stop", clause)


def _is_acronym(spelling: str) -> bool:
    return len(spelling) > 1 and spelling.isupper()


def _chinese_kinds(text: str) -> dict[int, Kind]:
    """By position, the characters that belong to a name or to a stop word."""
    import rjieba

    kinds: dict[int, Kind] = {}
    start, stop_words = 0, lexicon_for("zh").stop_words
    for word, tag in rjieba.tag(text.encode(errors="replace").decode(), True):
        if word in stop_words:
            kinds |= dict.fromkeys(range(start, start + len(word)), "stop")
        elif tag.startswith(_CHINESE_NAME_TAGS) and len(word) > 1:
            kinds |= dict.fromkeys(range(start, start + len(word)), "name")
        start += len(word)
    return kinds


def _content(words: list[Word]) -> frozenset[str]:
    keys = [word.key if word.kind == "content" else "" for word in words]
    pairs = [one + other for one, other in pairwise(keys) if len(one) == len(other) == 1]
    return frozenset([*pairs, *(key for key in keys if len(key) > 1)])


def _initials(name: list[Word]) -> set[str]:
    """The "United States" may be called "US"."""
    return {"".join(word.key[0] for word in name)} if len(name) > 1 else set()


def _mentions(words: list[Word]) -> list[Mention]:
    spans: list[tuple[int, int]] = []
    for place, word in enumerate(words):
        last = words[place - 1]
        if place and word.kind == last.kind == "name" and word.clause == last.clause:
            spans[-1] = spans[-1][0], place + 1
        elif word.kind in ("number", "date", "name"):
            spans.append((place, place + 1))
    # The empty key stands for either end of the sentence.
    keys = ["", *(word.key for word in words), ""]
    return [
        Mention(
            words[start].kind,
            frozenset(word.key for word in words[start:end]) | _initials(words[start:end]),
            frozenset(word.key for word in words[start:end] if word.is_certain)
            or frozenset([words[start].key]),
            tuple(reversed(keys[max(start - 2, 0) : start + 1])),
            tuple(keys[end + 1 : end + 4]),
            _content(words[max(start - 3, 0) : end + 3]),
            end == len(words) or words[end].clause != words[start].clause,
            any(word.is_certain for word in words[start:end]),
        )
        for start, end in spans
    ]
