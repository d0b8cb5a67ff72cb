"""The markup that comes in pairs, and so must go in pairs."""

import re
from collections.abc import Iterator

from nutgraf import Document, Inline
from nutgraf_lsp.edits import NEWLINE, line_start
from nutgraf_lsp.edits.syntax import Syntax

_MARK = re.compile(
    r"<!--.*?-->|\\[^a-zA-Z]"
    r"|<(?P<close>/)?(?P<tag>[a-zA-Z][\w.-]*)(?:\s(?:[^<>\"']|\"[^\"]*\"|'[^']*')*)?(?<!/)>"
    r"|(?P<group>(?:\\[a-zA-Z]+\*?)?\{)|(?P<brace>\})",
    re.DOTALL,
)


def paired_marks(document: Document, syntax: Syntax) -> list[Inline]:
    """The reader's inlines, and the tags and braces that it only hides, such as `<b>`."""
    pairs = {inline.end: inline for inline in document.inlines}
    unclosed: dict[str, list[re.Match[str]]] = {}
    for start, end in sorted(_hidden(document, syntax)):
        for mark in _MARK.finditer(document.source, start, end):
            openings = unclosed.setdefault((mark["tag"] or "").lower(), [])
            if mark["group"] or (mark["tag"] and not mark["close"]):
                openings.append(mark)
            elif (mark["brace"] or mark["close"]) and openings:
                pairs.setdefault(mark.end(), Inline(*openings.pop().span(), *mark.span()))
    return sorted({*document.inlines, *pairs.values()})


def _hidden(document: Document, syntax: Syntax) -> Iterator[tuple[int, int]]:
    """What is not read, within blocks and beside them on their lines."""
    source, blocks = document.source, document.blocks
    yield from ((start, end) for start, end, text in document.replacements if not text.strip())
    done = 0
    for number, block in enumerate(() if syntax.tagged else blocks):
        yield max(line_start(source, block.start), done), block.start
        limit = blocks[number + 1].start if number + 1 < len(blocks) else len(source)
        done = found.start() if (found := NEWLINE.search(source, block.end, limit)) else limit
        yield block.end, done
