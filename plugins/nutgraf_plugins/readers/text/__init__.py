"""Plain text as people type it, and as chat, mail and transcription programs write it."""

import re
from collections.abc import Iterable
from dataclasses import replace

import nutgraf
from nutgraf import Block, Document, Extra
from nutgraf_plugins.readers.text.blocks import Blocks
from nutgraf_plugins.readers.text.conversations import read_conversation
from nutgraf_plugins.readers.text.masking import blanked, mask

# Quick signs that a text may be mail, so that no other pays for a closer look.
_BEFORE_MAIL_COLON = ("From", "Von", "De", "De ", "wrote", "件人", "件者", "写道", "寫道")
_GREETS = re.compile(r"\s*+(?:(?:Hi|Hello|Hey|Dear|Good)\b|.{0,14}[您你家位]好)")
_MAIL_ENDINGS = ("intended", "in error", "Sent from", "邮件", "发自我的")


class Text:
    """Plain text."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        text, page_breaks, code = mask(source)
        if conversation := read_conversation(source, text):
            return replace(conversation, extras=_extras(source, text, code, []))
        titles: list[Block] = []
        if _may_be_mail(text):
            text, titles = _without_mail_furniture(text)
        blocks = Blocks(text)
        found = sorted(titles + blocks.found, key=lambda b: b.start) if titles else blocks.found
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


def _may_be_mail(text: str) -> bool:
    for colon in ":：":
        position = -1
        while (position := text.find(colon, position + 1)) >= 0:
            if text.endswith(_BEFORE_MAIL_COLON, 0, position):
                return True
    return bool(_GREETS.match(text)) or any(map(text[-500:].__contains__, _MAIL_ENDINGS))


def _without_mail_furniture(text: str) -> tuple[str, list[Block]]:
    """Also returns the subject as a title, if the text opens with a header.

    Earlier messages are kept: whoever pastes a thread wants all of it read.
    """
    from nutgraf_plugins.readers.text import mail

    lines = mail.lines_of(text)
    openings = list(mail.openings(lines))
    if not openings and not mail.is_one_message(lines):
        return text, []
    spans = sorted({(line.start, line.end, "") for line in mail.furniture(lines, openings)})
    subject = openings[0].subject if openings else None
    if not (subject and subject.words) or text[: lines[openings[0].first].start].strip():
        return blanked(text, spans), []
    return blanked(text, spans), [Block("title", subject.end - len(subject.words), subject.end, 1)]
