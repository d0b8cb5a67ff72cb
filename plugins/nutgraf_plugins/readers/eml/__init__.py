"""E-mail: what each writer said, without quoted history, signatures or legal footers."""

import email
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from email.message import Message

import nutgraf
from nutgraf import Document, NutgrafError, files
from nutgraf_plugins.readers.eml.parts import attached_messages, body_of, header_of, page_of
from nutgraf_plugins.readers.extracted import Paragraph, block_texts, document_of
from nutgraf_plugins.readers.text import read_text
from nutgraf_plugins.readers.text.mail.envelope import Envelope, topic_of
from nutgraf_plugins.readers.text.mail.latest import latest_message

# Some versions of Thunderbird give it neither sender nor date, and some exports repeat it.
_MAILBOX_SEPARATOR = re.compile(
    rb"^From (?:\S++ .*\d:\d\d.*|[- ]*+\r?)\n(?:>From .*\n)?(?=[!-9;-~]++:)", re.MULTILINE
)
#: Thunderbird sets the flag 8 on a deleted message, which stays until the mailbox is compacted.
_DELETED_STATUS = re.compile(r"(?i)[\da-f]{3}[89a-f]")
_ESCAPED_FROM = re.compile(rb"^>(>*+From )", re.MULTILINE)


class Eml:
    """E-mail messages."""

    @nutgraf.hookimpl
    def read(self, content: str | bytes) -> Document:
        if isinstance(content, bytes) and content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            content = files.decode(content)  # as a text editor may save it
        data = content.encode(errors="replace") if isinstance(content, str) else content
        try:
            return document_of(_paragraphs(data.removeprefix(BOM_UTF8).lstrip()))
        except RecursionError:
            raise NutgrafError("the parts of this message are nested too deeply") from None


class Mbox(Eml):
    """Mailboxes, which hold one message after another."""


def _paragraphs(data: bytes) -> Iterator[Paragraph]:
    messages = [data]
    if data.startswith(b"From "):
        data = data if b"\n" in data else data.replace(b"\r", b"\n")  # as old Macs ended lines
        messages = [_ESCAPED_FROM.sub(rb"\1", each) for each in _MAILBOX_SEPARATOR.split(data)]
    last_subject = ""
    bodies: dict[str, str] = {}
    for typed in filter(None, messages):
        message = email.message_from_bytes(typed)
        if not message.keys():
            raise NutgrafError("not an e-mail: it has no header such as From: or Subject:")
        if len(messages) > 1 and _DELETED_STATUS.fullmatch(header_of(message, "x-mozilla-status")):
            continue
        if message.get_content_subtype() in ("encrypted", "pkcs7-mime") and len(messages) == 1:
            raise NutgrafError("this message is encrypted; save a decrypted copy")
        subject = topic_of(header_of(message, "subject"))
        if subject != last_subject:
            yield Paragraph(subject, "title" if len(messages) == 1 else "heading", 1)
        last_subject = subject
        yield from _said(message, bodies)


def _said(message: Message, bodies: dict[str, str]) -> Iterator[Paragraph]:
    """`bodies` has those of the messages before it by their ids, and is given this one's."""
    page = page_of(message)
    body, parent_id = body_of(message, page), header_of(message, "in-reply-to")
    envelope = Envelope(
        subject=header_of(message, "subject"),
        sender=header_of(message, "from"),
        has_parent=bool(parent_id),
        parent_body=bodies.get(parent_id, ""),
        page=page,
    )
    if own_id := header_of(message, "message-id"):
        bodies[own_id] = body
    yield from _paragraphs_of(latest_message(body, envelope))
    if not envelope.is_reply:
        for attached in attached_messages(message):
            yield from _said(attached, bodies)


def _paragraphs_of(text: str) -> list[Paragraph]:
    # With its signature gone, the writer's last paragraph might pass for a footer.
    document = read_text(text, looks_for_mail=False)
    # The subject is the title.
    found = [
        (b.start, Paragraph(words, "heading" if b.is_heading else b.kind, b.level))
        for b, words in block_texts(document)
    ]
    for kind, start, end, shown in document.extras:
        found.append(
            (start, Paragraph(shown if kind == "code" else text[start:end], kind, 0, shown))
        )
    return [paragraph for _, paragraph in sorted(found)]
