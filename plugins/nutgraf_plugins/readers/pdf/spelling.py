"""Words that the typesetter took apart: at the end of a line, or with a drop cap."""

import re
from collections.abc import Sequence

from nutgraf_plugins.language.lexicons import lexicon_for
from nutgraf_plugins.readers.pdf.lines import DROP_CAP, LINE_END_HYPHEN, Line
from nutgraf_plugins.readers.text.hyphens import COMMON, WORD, Vocabulary

_BREAK = re.compile(rf"(?<![^\W\d_])([^\W\d_]*+){LINE_END_HYPHEN} ?([^\W\d_]*+)")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_DROP_CAP = re.compile(r"[“‘\"']?[^\W\d_]")
_MOST_DROP_CAPS = 20
#: "Long" and "way" are as frequent as this, and "round" and "cross" are not.
_EVERYDAY = 1000
# These are words too, but more often parts of one.
_AFFIXES = frozenset(
    """
    able ability ably age ally ant ate ance ful ing ion ions ism ist less like ment ness ship ted
    tion tions sion tive ter ture ward wise com con der counter dis for fore inter
    mis out over per pre pro sub super trans under
    """.split()
)


class Spelling:
    """Goes by how the text itself spells a word elsewhere, and then by whether it is English."""

    def __init__(self, pages: Sequence[Sequence[Line]]) -> None:
        text = " ".join(line.text for page in pages for line in page).translate(_LIGATURES).lower()
        vocabulary = Vocabulary(text)
        self._words, self._frequency = vocabulary.words, vocabulary.frequency
        broken = [head + tail for head, tail in _BREAK.findall(text)]
        #: Word processors mostly break a line only at a hyphen that the writer typed.
        self._breaks_words = (
            not vocabulary.is_english
            or len(broken) < 5
            or any(self._words[word] or self._frequency(word) for word in broken)
        )

    def mended(self, text: str) -> str:
        """The text without ligatures, and with a line-end hyphen only if it is a compound's own."""

        def whole(broken: re.Match[str]) -> str:
            head, tail = broken.groups()
            return f"{head}-{tail}" if self._is_compound(head, tail) else head + tail

        return _BREAK.sub(whole, text.translate(_LIGATURES)).replace(LINE_END_HYPHEN, "")

    def with_drop_caps(self, page: Sequence[Line]) -> list[Line]:
        """The page with each drop cap at the start of the topmost line beside it."""
        lines = list(page)
        for cap in [line for line in page if _DROP_CAP.fullmatch(line.text)][:_MOST_DROP_CAPS]:
            beside = [line for line in lines if _stands_beside(cap, line)]
            if beside and cap in lines:
                first = max(beside, key=lambda line: line.bottom)
                gap = " " if self._is_own_word(cap.text[-1], first.text) else ""
                lines[lines.index(first)] = _with_prefix(cap.text + gap, first)
                lines.remove(cap)
        return lines

    def _is_compound(self, head: str, tail: str) -> bool:
        joined, hyphened = (head + tail).lower(), f"{head}-{tail}".lower()
        if self._words[joined] or self._words[hyphened]:
            return self._words[hyphened] > self._words[joined]
        if not self._breaks_words or not (tail[:1].islower() or head.isupper()):
            return True
        parts = head.lower(), tail.lower()
        if min(map(len, parts)) < 3 or _AFFIXES.intersection(parts):
            return False
        return self._frequency(joined) < COMMON and all(map(self._is_word, parts))

    def _is_own_word(self, letter: str, line: str) -> bool:
        """As in "A long day", but not in "After"."""
        if letter not in "AIO" or not WORD.match(line):
            return False
        words = WORD.findall(line)
        rest, joined = words[0].lower(), (letter + words[0]).lower()
        following = words[1] if len(words) > 1 else ""
        stop_words = lexicon_for("en").stop_words
        if letter == "A" and joined in stop_words and self._frequency(rest) >= _EVERYDAY:
            # Both are words. A noun follows in "A long day", and an article in "Along the road".
            is_of_content = following.islower() and following not in stop_words
            return is_of_content or following in ("of", "and")
        is_likelier = self._frequency(rest) > self._frequency(joined)
        return len(rest) > 1 and is_likelier and not self._words[joined]

    def _is_word(self, part: str) -> bool:
        # A part is counted once at its own break.
        return (len(part) > 3 and self._words[part] > 1) or self._frequency(part) >= COMMON


def _with_prefix(prefix: str, line: Line) -> Line:
    pieces = [*(_with_prefix(prefix, piece) for piece in line.pieces[:1]), *line.pieces[1:]]
    return line._replace(text=prefix + line.text, pieces=tuple(pieces))


def _stands_beside(cap: Line, line: Line) -> bool:
    return (
        cap.size > DROP_CAP * line.size
        and abs(line.left - cap.right) < 1.5 * line.size
        and cap.bottom - line.size < line.bottom < cap.bottom + cap.size
    )
