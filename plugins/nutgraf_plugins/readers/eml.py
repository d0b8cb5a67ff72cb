"""E-mail: what each writer said, without quoted history, signatures or legal footers."""

import email
import email.policy
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message

import nutgraf
from nutgraf import Document, NutgrafError, files
from nutgraf_plugins.readers.extracted import Paragraph, block_texts, document_of
from nutgraf_plugins.readers.text import Text
from nutgraf_plugins.readers.text.mail.envelope import Envelope, topic_of
from nutgraf_plugins.readers.text.mail.latest import latest_message

_MAILBOX_SEPARATOR = re.compile(rb"^From \S++ .*\d:\d\d.*\n(?=[!-9;-~]++:)", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(>*+From )", re.MULTILINE)
# What stands for links and pictures in the plain version of a message that was written as HTML.
_STAND_IN = re.compile(
    r"<(?<=[^\s<]<)(?:https?://|mailto:|tel:)[^\s<>]++>|\[(?:cid:|image: )[^\[\]\n]++\]"
)
_ENCODED_WORD = re.compile(r"=\?([\w-]++)\?")
# Mail programs name these, and write their supersets.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso-8859-1": "cp1252"}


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
        messages = [_ESCAPED_FROM.sub(rb"\1", each) for each in _MAILBOX_SEPARATOR.split(data)]
    last_subject = ""
    bodies: dict[str, str] = {}
    for typed in filter(None, messages):
        message = email.message_from_bytes(typed)
        if not message.keys():
            raise NutgrafError("not an e-mail: it has no header such as From: or Subject:")
        if message.get_content_subtype() in ("encrypted", "pkcs7-mime") and len(messages) == 1:
            raise NutgrafError("this message is encrypted; save a decrypted copy")
        subject = topic_of(_header(message, "subject"))
        if subject != last_subject:
            yield Paragraph(subject, "title" if len(messages) == 1 else "heading", 1)
        last_subject = subject
        yield from _said(message, bodies)


def _header(message: Message, wanted: str) -> str:
    """A header decoded as free text, which never fails as a malformed address would."""
    typed = next((value for name, value in message.raw_items() if name.lower() == wanted), "")
    # The standard forbids bytes beyond ASCII here, but some programs use the body's charset.
    if not typed.isascii():
        with suppress(NutgrafError):
            typed = _decode(typed.encode(errors="surrogateescape"), message.get_content_charset())
    typed = _ENCODED_WORD.sub(lambda word: f"=?{_SUPERSETS.get(word[1].lower(), word[1])}?", typed)
    return " ".join(str(email.policy.default.header_fetch_parse("subject", typed)).split())


def _said(message: Message, bodies: dict[str, str]) -> Iterator[Paragraph]:
    """`bodies` has those of the messages before it by their ids, and is given this one's."""
    parts = list(_shown_parts(message))
    texts = (_text(part) for part in parts if part.get_content_maintype() == "text")
    body = _STAND_IN.sub("", "\n\n".join(texts))
    if own_id := _header(message, "message-id"):
        bodies[own_id] = body
    parent_id = _header(message, "in-reply-to")
    pages = (part for part in _shown_parts(message, richest=True) if _is_html(part))
    envelope = Envelope(
        subject=_header(message, "subject"),
        sender=_header(message, "from"),
        has_parent=bool(parent_id),
        parent_body=bodies.get(parent_id, ""),
        page="".join(map(_decoded, pages)),
    )
    yield from _paragraphs_of(latest_message(body, envelope))
    for part in parts:
        if part.get_content_type() == "message/rfc822" and not envelope.is_reply:
            for attached in _children(part):
                yield from _said(attached, bodies)


def _shown_parts(part: Message, richest: bool = False) -> Iterator[Message]:
    """The texts that a mail program shows, and the messages that are attached.

    Of several versions of a text it takes the plainest, or else the `richest`.
    """
    kind, children = part.get_content_type(), _children(part)
    if kind == "message/rfc822":
        yield part
    elif part.get_content_disposition() == "attachment":
        return
    elif kind == "multipart/alternative":
        versions = [list(_shown_parts(child, richest)) for child in children]
        sizes = [sum(len(str(each.get_payload()).strip()) for each in parts) for parts in versions]
        # The plainest comes first, but it may only say that there is a better one.
        is_stub = len(sizes) > 1 and sizes[0] < 300 and _only_points_on(versions[0])
        yield from versions[-1 if richest or is_stub else 0] if versions else ()
    elif kind.startswith("multipart/"):
        for child in children[:1] if kind == "multipart/related" else children:
            yield from _shown_parts(child, richest)
    elif kind in ("text/plain", "text/html"):
        yield part


def _only_points_on(parts: list[Message]) -> bool:
    text = "".join(_text(part) for part in parts if not part.is_multipart()).lower()
    return not text.strip() or "html" in text or "browser" in text


def _children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Message)]


def _is_html(part: Message) -> bool:
    return part.get_content_type() == "text/html"


def _decoded(part: Message) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    return _decode(data, part.get_content_charset())


def _decode(data: bytes, charset: str | None) -> str:
    # A message that came as a str, or was saved again, may still name the encoding that it had.
    is_utf8 = not data.isascii() and data.decode(errors="ignore").encode() == data
    encoding = "utf-8" if is_utf8 or not charset else _SUPERSETS.get(charset, charset)
    try:
        return data.decode(encoding)
    except (LookupError, ValueError):  # the message is wrong about its encoding
        return files.decode(data)


def _text(part: Message) -> str:
    text = _decoded(part)
    if _is_html(part):
        from nutgraf_plugins.readers.text.mail.markup import without_html

        return without_html(text)
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(text, str(part.get_param("delsp")).lower() == "yes")
    return text


def _unflowed(text: str, drops_space: bool) -> str:
    """A line that ends in a space goes on in the next, unless it opens a signature (RFC 3676)."""
    pieces: list[str] = []
    open_depth = None
    for line in text.splitlines():
        marks = line[: len(line) - len(line.lstrip(">"))]
        words = line[len(marks) :].removeprefix(" ")
        if len(marks) != open_depth or words == "-- " or not words:
            pieces.append(f"\n{marks} " if marks else "\n")
        is_soft = words.endswith(" ") and words != "-- "
        pieces.append(words[:-1] if is_soft and drops_space else words)
        open_depth = len(marks) if is_soft else None
    return "".join(pieces)


def _paragraphs_of(text: str) -> list[Paragraph]:
    document = Text().read(text)
    found = [(b.start, Paragraph(words, b.kind, b.level)) for b, words in block_texts(document)]
    for kind, start, end, shown in document.extras:
        found.append(
            (start, Paragraph(shown if kind == "code" else text[start:end], kind, 0, shown))
        )
    return [paragraph for _, paragraph in sorted(found)]
