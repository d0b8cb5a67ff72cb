"""From the lines of pages to paragraphs and headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from nutgraf.characters import WIDE_RANGES
from nutgraf_plugins.readers.extracted import Paragraph, is_caption
from nutgraf_plugins.readers.pdf.layout import body_lines
from nutgraf_plugins.readers.pdf.lines import LINE_END_HYPHEN, Line
from nutgraf_plugins.readers.pdf.spelling import Spelling
from nutgraf_plugins.readers.text.figures import is_figure_line
from nutgraf_plugins.readers.text.hyphens import WORD
from nutgraf_plugins.readers.text.lines import is_closed, is_wide, runs_on

_BULLET = re.compile(r"[•◦▪●■‣\uf0b7\uf0a7]\s*|(?:[-–*]|\(?\d{1,2}[.)])\s+")
_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT|摘 ?要) ?[.:：—]\s*")
_SECTION = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*\.? +)")
_MATH_SIGN = re.compile("[=\u2200-\u22ff\ue000-\uefff]")
_THREE_WORDS = re.compile(rf"[^\W\d]{{2}} [^\W\d]{{2,}}+ [^\W\d]{{2}}|[{WIDE_RANGES}]{{4}}")
_NOTE_NUMBER = re.compile(r"[⁰¹²³⁴-⁹]{1,3} ?|\d{1,3}(?=[A-Z][a-z])")


def paragraphs_of(pages: Sequence[Sequence[Line]]) -> Iterator[Paragraph]:
    spelling = Spelling(pages)
    pages = body_lines([spelling.with_drop_caps(page) for page in pages])
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page:
            sizes[line.size] += len(line.text)
    if not sizes:
        return
    body_size = max(sizes, key=sizes.__getitem__) or 1
    runs = [run for page in pages for run in _runs(page)]
    for paragraph in _rejoined(list(_prose(runs, body_size))):
        yield paragraph._replace(text=spelling.mended(paragraph.text))


def _runs(page: Sequence[Line]) -> Iterator[list[Line]]:
    """The lines of a page that stand together as paragraphs."""
    steps = [
        (a.bottom - b.bottom) / b.size for a, b in pairwise(page) if b.size and _same_size(a, b)
    ]
    leading = median([step for step in steps if 0.8 < step < 2.6] or [1.2])
    run: list[Line] = []
    right = 0.0
    for line in page:
        if run and not _continues(run, line, leading, max(right, line.right)):
            yield run
            run, right = [], 0.0
        run.append(line)
        right = max(right, line.right)
    if run:
        yield run


def _same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.07 * other.size


def _continues(run: Sequence[Line], line: Line, leading: float, right: float) -> bool:
    above = run[-1]
    step = above.bottom - line.bottom
    if abs(step) < 0.6 * above.size and line.left > above.right - above.size:
        return True  # the same line, after a raised or lowered letter
    if not _same_size(above, line) or not 0 < step < 1.25 * leading * line.size:
        return False
    closed = is_closed(above.text)
    if _BULLET.match(line.text) and (closed or _BULLET.match(run[0].text)):
        return False
    word = line.text[0] if is_wide(line.text) else line.text.partition(" ")[0]
    room = right - above.right - (line.right - line.left) * (len(word) + 1) / len(line.text)
    if closed:
        hanging = len(run) == 1 and _BULLET.match(above.text)
        return room < line.size and (line.left < above.left + line.size / 2 or bool(hanging))
    return runs_on(above.text, line.text) or room < 0.25 * (right - above.left)


def _prose(runs: Sequence[Sequence[Line]], body_size: float) -> Iterator[tuple[Paragraph, float]]:
    """Each paragraph or heading, with the size of its type."""
    largest = max(run[0].size for run in runs[:5])
    for number, run in enumerate(runs):
        text, size = _joined([line.text for line in run]), max(line.size for line in run)
        letters = sum(map(len, WORD.findall(text)))
        is_large = size > 1.1 * body_size and len(text) < 200 and not text.endswith((".", "。"))
        if _is_formula(text) or is_caption(text):
            continue
        if size < 0.95 * body_size and (note := _NOTE_NUMBER.match(text)):
            text = text[note.end() :]
        if is_large and letters > max(1, len(text) / 2):
            section = _SECTION.match(text)
            if size == largest and number < 5 and not section:
                yield Paragraph(text, "title", 1), size
            else:
                yield Paragraph(text[section.end() if section else 0 :], "heading", 2), size
        elif _is_prose(text, letters, size / body_size) and not is_figure_line(run[-1].text):
            mark = _BULLET.match(text) or _ABSTRACT.match(text)
            is_item = mark and mark.re is _BULLET
            yield (
                Paragraph(
                    text[mark.end() if mark else 0 :], "list_item" if is_item else "paragraph"
                ),
                size,
            )


def _is_formula(text: str) -> bool:
    return bool(_MATH_SIGN.search(text)) and not _THREE_WORDS.search(text)


def _is_prose(text: str, letters: int, scale: float) -> bool:
    """Labels, formulas, code and tables have few words, and no sentence ends in them."""
    if is_closed(text) or ". " in text or "。" in text:
        return letters > (max(1, len(text) / 3) if scale > 0.85 else max(12, len(text) / 2))
    return scale > 0.85 and letters > max(3, 0.6 * len(text))


def _rejoined(found: Sequence[tuple[Paragraph, float]]) -> Iterator[Paragraph]:
    """Mends the paragraphs that the end of a page or column, a figure or a footnote cut in two."""
    groups: list[tuple[Paragraph, list[str]]] = []
    last_of_size: dict[int, int] = {}
    for paragraph, size in found:
        if paragraph.level:
            last_of_size.clear()
        last = last_of_size.get(round(size))
        if last is not None and paragraph.kind == "paragraph":
            above = groups[last][1][-1]
            unfinished = len(above) > 100 and above[-1].islower() and "=" not in above[-100:]
            cut = unfinished or runs_on(above, paragraph.text)
            if cut and not is_closed(above):
                groups[last][1].append(paragraph.text)
                continue
        if paragraph.text:
            if not paragraph.level:
                last_of_size[round(size)] = len(groups)
            groups.append((paragraph, [paragraph.text]))
    return (paragraph._replace(text=_joined(texts)) for paragraph, texts in groups)


def _joined(lines: Sequence[str]) -> str:
    pieces = [lines[0]]
    for above, line in pairwise(lines):
        if above[-1] == "-" and above[-2:-1].isalpha():
            pieces[-1] = above[:-1] + LINE_END_HYPHEN
        elif not (above[-1] == LINE_END_HYPHEN or is_wide(above[-1]) or is_wide(line)):
            pieces.append(" ")
        pieces.append(line)
    return "".join(pieces)
