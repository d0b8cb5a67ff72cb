"""The headings of a plain text that has no marks for them, found by how they look."""

from collections.abc import Sequence

from nutgraf import Block
from nutgraf_plugins.readers.text.headings.candidates import Candidate, Page
from nutgraf_plugins.readers.text.headings.chapters import without_contents
from nutgraf_plugins.readers.text.headings.choice import numbered_headings, set_off_headings
from nutgraf_plugins.readers.text.headings.levels import levels_of


def with_headings(text: str, blocks: Sequence[Block]) -> Sequence[Block]:
    """The blocks, with the lines that a person would take for headings made headings."""
    page = Page(text, blocks)
    lines = page.candidates()
    if not lines:
        return blocks
    marked = [block for block in blocks if block.is_heading]
    headings = [line for line in lines if line.style]
    # A writer who marks several headings has marked them all.
    if len(marked) < 2:
        headings += numbered_headings(page, lines)
        headings += set_off_headings(page, lines)
    is_title_missing = len(marked) > 1 and all(block.level > 1 for block in marked)
    if not headings and not is_title_missing:
        return blocks
    found: dict[int, Block] = {}
    if all(block.level > 1 for block in marked) and _is_title(lines[0], headings):
        found[0] = Block("title", lines[0].start, lines[0].end, 1)
    headings = sorted((line for line in headings if line.block not in found), key=lambda h: h.block)
    depth = min((block.level for block in marked if block.kind == "heading"), default=0)
    for line, level in zip(headings, levels_of(headings), strict=True):
        found[line.block] = Block("heading", line.start, line.end, depth + level)
    return without_contents(text, _put_in(text, blocks, found))


def _is_title(line: Candidate, headings: list[Candidate]) -> bool:
    """Whether it is the text's first line, and not just the first of its parts or sections."""
    if line.block or line.number or line.style:
        return False
    # A first line counts as spaced for want of anything above it.
    if line not in headings or line.look == "spaced":
        return True
    return sum(each.look == line.look and not each.style for each in headings) == 1


def _put_in(text: str, blocks: Sequence[Block], headings: dict[int, Block]) -> list[Block]:
    """Each heading takes the place of a block, or of its first line."""
    changed: list[Block] = []
    copied = 0
    for index, heading in sorted(headings.items()):
        changed += [*blocks[copied:index], heading]
        copied, end = index + 1, blocks[index].end
        if rest := text[heading.end : end].lstrip():
            changed.append(Block("paragraph", end - len(rest), end))
    return [*changed, *blocks[copied:]]
