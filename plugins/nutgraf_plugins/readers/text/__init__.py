"""Plain text as people type it, and as chat, mail and transcription programs write it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import nutgraf
from nutgraf import Block, Document, Extra
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.readers.text.blocks import Blocks
from nutgraf_plugins.readers.text.conversations import read_conversation
from nutgraf_plugins.readers.text.masking import mask
from nutgraf_plugins.readers.text.numbering import MAY_BE_NUMBER
from nutgraf_plugins.readers.text.signs_of_mail import may_be_mail

#: Finds a line, after the first, that may open a clause or a chapter.
_NUMBERED_LINE = compile_on_first_use(
    rf"\n(?:[^\S\n]|[>*•-])*+(?:{MAY_BE_NUMBER}|(?i:chapter|part|book|volume) )"
)


class Text:
    """Plain text."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        return read_text(source)


def read_text(source: str, *, looks_for_mail: bool = True) -> Document:
    text, page_breaks, code = mask(source)
    if conversation := read_conversation(source, text):
        return replace(conversation, extras=_extras(source, text, code, []))
    thread = None
    if looks_for_mail and may_be_mail(text):
        from nutgraf_plugins.readers.text.mail import masked_thread

        thread = masked_thread(text)
        text = thread.text
    blocks = Blocks(text)
    found: Sequence[Block] = thread.blocks_of(blocks.found) if thread else blocks.found
    hidden = (*page_breaks, *blocks.hidden)
    # Most news needs none of this, and is spared even the imports.
    is_numbered = "\n" in text and _NUMBERED_LINE.search(text)
    if is_numbered:
        from nutgraf_plugins.readers.text.clauses import with_clauses

        found = with_clauses(Document(text, found)).blocks
    if is_numbered or (not blocks.is_only_sentences and "\n" in text):
        from nutgraf_plugins.readers.text.headings import with_headings
        from nutgraf_plugins.readers.text.hyphens import line_end_hyphens

        found = with_headings(text, found)
        hidden += tuple(line_end_hyphens(text, found))
    extras = _extras(source, text, code, blocks.figures)
    return Document(source, tuple(found), (), hidden, extras=extras)


def _extras(
    source: str, text: str, code: list[tuple[int, int]], figures: list[tuple[int, int]]
) -> Iterable[Extra]:
    if not code and not figures:
        return ()
    from nutgraf_plugins.readers.extras import Deferred, code_block
    from nutgraf_plugins.readers.text.tables import extras_of_figure

    extras = Deferred()
    for span in code:
        extras.add(code_block, source, *span)
    for span in figures:
        extras.add(extras_of_figure, text, *span)
    return extras
