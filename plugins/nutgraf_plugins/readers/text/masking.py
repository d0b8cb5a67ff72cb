"""Blanks out the long stretches that are not prose, and keeps every offset as it was."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nutgraf import Replacement, front_matter
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.readers.text.lines import (
    BLANK_LINE,
    FILLED_LINE,
    PARAGRAPH_LENGTH,
    is_closed,
    with_line_feeds,
)
from nutgraf_plugins.readers.text.pages import body_ranges

_GUTENBERG_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*")
_GUTENBERG_CREDIT = compile_on_first_use(r"\s*+(?:Produced|E-text prepared) by .*(?:\n.*\S.*){0,5}")
_GUTENBERG_END = compile_on_first_use(
    r"\n(?:\*\*\* ?END OF TH(?:E|IS)|End of(?: the)?) (?i:project gutenberg)"
)
_GUTENBERG_LAST_WORDS = compile_on_first_use(r"newsletter\s+to\s+hear\s+about\s+new\s+e[Bb]ooks\.")
_GUTENBERG_HEADER = compile_on_first_use(r"(?:The )?Project Gutenberg(?:'s| [Ee][Bb]ook| Etext)")
_FENCE = compile_on_first_use(
    r"^[ \t]*+(?:(?P<fence>`{3,}+|~{3,}+)(?P<language>(?<=`)[^`\n]*+|[ \w+#.={}-]*+\r?)$"
    r"|(?P<math>\$\$(?!\$)|\\\[))",
    re.MULTILINE,
)
_ENDS_AS_PROSE = compile_on_first_use(r"""(?:[^\W\d][.!?…—]++["”’'*_]*+|[。！？…][”」』]?)$""")
_PAGE = re.compile(r"\S[^\f]*")


class Masked(NamedTuple):
    """`text` is the source with line feeds for line ends, and only white space outside its body."""

    text: str
    #: A block may span these.
    page_breaks: list[Replacement]
    #: The span of the code inside each fence.
    code: list[tuple[int, int]]


class _Fenced(NamedTuple):
    start: int
    end: int
    code: tuple[int, int] | None


def mask(source: str) -> Masked:
    text, code = with_line_feeds(source).replace("\xa0", " "), []
    if front := front_matter.find(source):
        text = blanked(text, [(0, front.end, "")])
    if "*" in text:
        text = blanked(text, _gutenberg(text))
    if "`" in text or "~" in text or "\\" in text or ("$" in text and "$$" in text):
        fenced = list(_fenced(text))
        text = blanked(text, [(start, end, "\n") for start, end, _ in fenced])
        code = [each.code for each in fenced if each.code]
    if "\f" not in text:
        return Masked(text, [], code)
    breaks = list(_page_breaks(text))
    line_ends = [Replacement(start, end, "\n") for start, end, _ in breaks if start < end]
    return Masked(blanked(text, breaks), line_ends, code)


def blanked(text: str, spans: Iterable[tuple[int, int, str]]) -> str:
    """Each span turned to spaces, which end in its third item."""
    pieces: list[str] = []
    position = 0
    for start, end, ending in spans:
        pieces += text[position:start], ending[: end - start].rjust(end - start)
        position = end
    return "".join([*pieces, text[position:]])


def _gutenberg(text: str) -> Iterator[tuple[int, int, str]]:
    """What stands before, between and after the books of Project Gutenberg."""
    opening, position = _GUTENBERG_START.search(text, 0, 20_000), 0
    while opening:
        body = (_GUTENBERG_CREDIT.match(text, opening.end()) or opening).end()
        yield position, body, "\n\n"
        opening = _GUTENBERG_START.search(text, body)
        end = opening.start() if opening else len(text)
        closing = _GUTENBERG_END.search(text, body, end)
        position = closing.start() + 1 if closing else end  # half a CRLF must not be left
        # Something else may have been added below the licence.
        if closing and (last := _GUTENBERG_LAST_WORDS.search(text, position, end)):
            yield position, last.end(), ""
            header = _GUTENBERG_HEADER.search(text, last.end(), end)
            position = header.start() if header and opening else end
        if not opening:
            yield position, end, ""


def _fenced(text: str) -> Iterator[_Fenced]:
    """Fenced code and display math. A fence that is never closed hides nothing."""
    position = 0
    #: A closer is not looked for again once it, or a shorter one, is known to be missing.
    missing: dict[str, int] = {}
    while opening := _FENCE.search(text, position):
        position = opening.end()
        closer = opening["fence"] or opening["math"].replace("[", "]")
        if missing.get(closer[0], len(text)) <= len(closer) or _underlines(text, opening):
            continue
        end = text.find(closer, position)
        if end < 0:
            missing[closer[0]] = len(closer)
        elif opening["math"] and BLANK_LINE.search(text, position, end):
            position = end
        elif opening["math"] or opening["language"].strip() or _holds_code(text, opening, end):
            code = (position + 1, end) if opening["fence"] else None
            position = end + len(closer)
            while text.startswith(closer[-1], position):
                position += 1
            yield _Fenced(opening.start(), position, code)


def _holds_code(text: str, opening: re.Match[str], end: int) -> bool:
    """Tildes also part the scenes of a story, and a passage may begin in the midst of some code."""
    closing = _FENCE.match(text, text.rfind("\n", opening.end(), end) + 1)
    if closing and (closing["language"] or "").strip():
        return False  # that fence opens code, so this one closed some
    between = text[opening.end() : end]
    last = between.rstrip()[-40:]
    is_set_off, is_prose = BLANK_LINE.match(between), _ENDS_AS_PROSE.search(last)
    if opening["fence"][0] == "`":
        return not (is_set_off and (is_prose or last.endswith(":")))
    return not (is_prose or (is_set_off and not last.endswith(("}", ";", ")"))))


def _underlines(text: str, fence: re.Match[str]) -> bool:
    """Whether tildes are a rule or an underline, which are longer than a fence and name nothing."""
    line = fence[0].strip()
    above = text[max(0, fence.start() - 8) : fence.start()].split("\n")[-2:][0].strip()
    return not line.strip("~") and (len(line) > 4 or len(above) == len(line))


def _page_breaks(text: str) -> Iterator[tuple[int, int, str]]:
    """What stands between the bodies of two pages, and the line ends that it counts as."""
    pages = [list(FILLED_LINE.finditer(text, *page.span())) for page in _PAGE.finditer(text)]
    ranges = body_ranges([[line[0] for line in page] for page in pages])
    position, last = 0, "."
    for page, (first, end) in zip(pages, ranges, strict=True):
        if first == end:
            continue
        start = page[first].start()
        gap = text[position:start]
        indent = gap[len(gap.rstrip(" \t\u3000")) :]
        apart = BLANK_LINE.search(gap.replace("\n\f\n", "\n")) and is_closed(last)
        same_line = "\n" not in gap or (len(last) >= PARAGRAPH_LENGTH and not is_closed(last))
        if gap:
            yield position, start, ("\n\n" if apart else "" if same_line else "\n") + indent
        position, last = page[end - 1].end(), page[end - 1][0]
    yield position, len(text), ""
