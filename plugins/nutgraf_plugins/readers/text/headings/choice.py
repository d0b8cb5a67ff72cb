"""Which lines are headings. One alone proves little, so each needs others of its kind."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.readers.text.headings.candidates import OPENS_WITH_WORD, Candidate, Look, Page
from nutgraf_plugins.readers.text.numbering import Number, sequences

_SENTENCE_END = compile_on_first_use(r"[a-z)\d%][.!?][\"”’]?(?:\s|$)|[。！？；]")
#: "Status: late" says something, and so does "Sales rose, but less than we hoped".
_SAYS_SOMETHING = compile_on_first_use(r"[：，]|:\s|[.!?] [A-Z]")
_NO_PLAIN_HEADING = compile_on_first_use(r"[,?？|/\"”]|\d\d")
#: In bytes. A longer line that nothing sets off is more likely a caption or a note.
_LONGEST_LABEL = 36
#: How far below a heading its first sentence is looked for, in blocks.
_REACH = 8
#: In blocks.
_SHORT_SECTION = 30
#: Lists are seldom numbered in these styles.
_SECTION_STYLES = ("formal", "han", "article")


def numbered_headings(page: Page, lines: list[Candidate]) -> Iterator[Candidate]:
    """Lines in sequence that have some text under them, unlike the items of a list."""
    by_block = {line.block: line for line in _labels([line for line in lines if line.number])}
    if len(by_block) < 2:
        return
    numbers = {
        index: number
        for index, block in enumerate(page.blocks)
        # A number is either before a block's start or its first word.
        if not OPENS_WITH_WORD.match(page.text, max(block.start - 1, 0))
        if (number := by_block[index].number if index in by_block else page.number_of(index))
    }
    _drop_tight_lists(numbers)
    blocks = list(numbers)
    # In a book, such a number is that of a list or a note.
    is_book = sum(line.style in ("part", "chapter") for line in lines) > 1
    found: set[tuple[int, ...]] = set()
    for sequence in sequences(list(numbers.values())):
        members = [blocks[each] for each in sequence]
        first = numbers[members[0]]
        ends = [*members[1:], len(page.blocks)]
        headed = [
            by_block[index]
            for index, end in zip(members, ends, strict=True)
            if index in by_block and _heads_a_section(page, by_block[index], end)
        ]
        is_only_child = len(members) == 1 and any(first.value[:n] in found for n in (-1, -2))
        if is_book and first.style in ("arabic", "in_brackets"):
            continue
        if is_only_child or _are_sections(page, first, members, headed):
            for line in headed:
                line.style = _style_of(first)
                found.add(numbers[line.block].value)
                yield line


def _labels(lines: list[Candidate]) -> list[Candidate]:
    """A line that may be a statement counts as a label if several sure ones look like it."""
    sure = {line for line in lines if line.is_label}
    looks = Counter((line.look, bool(line.number)) for line in sure)
    return [
        line
        for line in lines
        if line in sure or (looks[line.look, bool(line.number)] > 1 and line.may_be_label)
    ]


def _are_sections(page: Page, first: Number, members: list[int], headed: list[Candidate]) -> bool:
    """`members` are the blocks of one sequence, and `headed` those that look like headings."""
    is_most = len(headed) > 1 and 3 * len(headed) >= 2 * len(members)
    is_led_into = page.is_led_into(members[0])
    if first.style in _SECTION_STYLES or len(first.value) > 1:
        # Whatever follows a list is under its last item, so that one proves nothing.
        has_inner = bool(headed) and headed[0].block != members[-1]
        return is_most or (has_inner and not is_led_into)
    if not is_most or is_led_into:
        return False
    opening = headed[0]
    is_full = _has_sentence(page, opening, opening.block + 2) or _is_above_list(page, opening)
    return is_full or len(headed) > 2


def _drop_tight_lists(numbers: dict[int, Number]) -> None:
    """A list "1. 2." in one section must not be taken to lead up to the heading "3."."""

    def is_item(block: int, place: int) -> bool:
        return block in numbers and numbers[block][:2] == ("arabic", (place,))

    for first in [block for block in numbers if is_item(block, 1) and is_item(block + 1, 2)]:
        block = first
        while is_item(block, block - first + 1):
            del numbers[block]
            block += 1


def _style_of(first: Number) -> str:
    return "roman" if first.style == "capital" and first.as_roman == 1 else first.style


def _heads_a_section(page: Page, line: Candidate, end: int) -> bool:
    """Whether sentences stand between it and the block `end`, or notes under a short label."""
    if "：" in line.words or not page.outweighs(line, end):
        return False
    has_notes = end > line.block + 1 and line.width <= _LONGEST_LABEL
    return has_notes or _has_sentence(page, line, end)


def _has_sentence(page: Page, line: Candidate, end: int) -> bool:
    last = page.blocks[min(end, line.block + _REACH, len(page.blocks)) - 1]
    return bool(_SENTENCE_END.search(page.text, line.end, last.end))


def set_off_headings(page: Page, lines: list[Candidate]) -> list[Candidate]:
    """The headings that have no number. The numbered ones must already have their `style`."""
    numbered = [line for line in lines if line.style]
    times = Counter(line.words for line in lines)
    # A book has inscriptions and letters, which are set off in the other ways.
    is_book = any(line.style in ("part", "chapter") or not line.words for line in numbered)
    others = [
        line
        for line in (lines if is_book else _labels(lines))
        if not line.style and not page.is_led_into(line.block)
        if line.look == "spaced" or not (line.number or _SAYS_SOMETHING.search(line.words))
        # A name that keeps coming back is a speaker's.
        if line.look == "spaced" or times[line.words] < 3
    ]
    looks: list[Look] = ["spaced"] if is_book else ["spaced", "outdented", "capitals"]
    found: list[Candidate] = []
    for look in looks:
        headed = _with_bodies(page, [line for line in others if line.look == look])
        alike = [line for line in headed + numbered if line.look == look and line.block]
        if len({line.words for line in alike}) > 1 and _divide(page, headed + numbered):
            found += headed
    if found or numbered:
        return found
    return _plain_headings(page, [line for line in others if line.look == "plain"])


def _with_bodies(page: Page, alike: list[Candidate]) -> list[Candidate]:
    headed: list[Candidate] = []
    for line in reversed(alike):
        end = headed[-1].block if headed else len(page.blocks)
        if headed and line.look == headed[-1].look == "spaced" and end == line.block + 1:
            line.look = "above spaced"
            headed.append(line)
        elif page.outweighs(line, end) and (
            _has_sentence(page, line, end) or _is_above_list(page, line)
        ):
            headed.append(line)
    return headed[::-1]


def _plain_headings(page: Page, lines: list[Candidate]) -> list[Candidate]:
    """Short labels, each right above sentences or a list. News has captions like that too."""
    headed = [
        line
        for line in _with_bodies(page, lines)
        if line.width <= _LONGEST_LABEL and not _NO_PLAIN_HEADING.search(line.words)
        if _is_above_list(page, line) or _has_sentence(page, line, line.block + 2)
    ]
    is_most = len({line.words for line in headed}) > 2 and 3 * len(headed) >= 2 * len(lines)
    return headed if is_most and _divide(page, headed) else []


def _divide(page: Page, lines: list[Candidate]) -> bool:
    """Whether they are spread through the text, unlike the lines of a story's title page."""
    edges = [0, *sorted(line.block for line in lines), len(page.blocks)]
    longest = max(end - start for start, end in pairwise(edges))
    return longest <= max(_SHORT_SECTION, 0.7 * len(page.blocks))


def _is_above_list(page: Page, line: Candidate) -> bool:
    return any(block.kind == "list_item" for block in page.blocks[line.block + 1 : line.block + 2])
