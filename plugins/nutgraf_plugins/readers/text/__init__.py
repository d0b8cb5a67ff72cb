"""Plain text as people type it, and as chat, mail and transcription programs write it."""

from collections.abc import Iterable
from dataclasses import replace

import nutgraf
from nutgraf import Document, Extra
from nutgraf_plugins.readers.text.blocks import Blocks
from nutgraf_plugins.readers.text.chapters import with_chapters
from nutgraf_plugins.readers.text.conversations import read_conversation
from nutgraf_plugins.readers.text.masking import mask
from nutgraf_plugins.readers.text.signs_of_mail import may_be_mail


class Text:
    """Plain text."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        text, page_breaks, code = mask(source)
        if conversation := read_conversation(source, text):
            return replace(conversation, extras=_extras(source, text, code, []))
        subject = None
        if may_be_mail(text):
            from nutgraf_plugins.readers.text.mail import masked_thread

            text, subject = masked_thread(text)
        blocks = Blocks(text)
        found = [subject, *blocks.found] if subject else with_chapters(text, blocks.found)
        extras = _extras(source, text, code, blocks.figures)
        return Document(source, tuple(found), (), (*page_breaks, *blocks.hidden), extras=extras)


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
