"""E-mail: what each writer said, without quoted history, signatures or legal footers."""

import email
import email.policy
import re
from collections.abc import Iterator
from email.message import Message

import nutgraf
from nutgraf import Document, NutgrafError, files
from nutgraf_plugins.readers.extracted import Paragraph, block_texts, document_of
from nutgraf_plugins.readers.text import Text
from nutgraf_plugins.readers.text.mail import latest_message

_ENVELOPE = re.compile(rb"^From \S++ .*\d:\d\d.*\n(?=[!-9;-~]++:)", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(>*+From )", re.MULTILINE)
_PREFIX = re.compile(
    r"(?:re|aw|sv|antw|odp|回复|答复|回覆|(?P<forward>fwd?|wg|tr|rv|enc|转发|轉寄|転送))\s*+[:：]\s*+",
    re.IGNORECASE,
)
_PREFIXES = re.compile(f"^(?:{_PREFIX.pattern})+", re.IGNORECASE)
# What stands for links and pictures in the plain version of a message that was written as HTML.
_STAND_IN = re.compile(
    r"<(?<=[^\s<]<)(?:https?://|mailto:|tel:)[^\s<>]++>|\[(?:cid:|image: )[^\[\]\n]++\]"
)
# Mail programs name these, and write their supersets.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso-8859-1": "cp1252"}


class Eml:
    """E-mail messages."""

    @nutgraf.hookimpl
    def read(self, content: str | bytes) -> Document:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        try:
            return document_of(_paragraphs(data.removeprefix(b"\xef\xbb\xbf").lstrip()))
        except RecursionError:
            raise NutgrafError("the parts of this message are nested too deeply") from None


class Mbox(Eml):
    """Mailboxes, which hold one message after another."""


def _paragraphs(data: bytes) -> Iterator[Paragraph]:
    messages = [data]
    if data.startswith(b"From "):
        messages = [_ESCAPED_FROM.sub(rb"\1", each) for each in _ENVELOPE.split(data)]
    last_subject = ""
    for typed in filter(None, messages):
        message = email.message_from_bytes(typed)
        if not message.keys():
            raise NutgrafError("not an e-mail: it has no header such as From: or Subject:")
        if message.get_content_subtype() in ("encrypted", "pkcs7-mime") and len(messages) == 1:
            raise NutgrafError("this message is encrypted; save a decrypted copy")
        subject = _PREFIXES.sub("", _header(message, "subject"))
        if subject != last_subject:
            yield Paragraph(subject, "title" if len(messages) == 1 else "heading", 1)
        last_subject = subject
        yield from _said(message)


def _header(message: Message, wanted: str) -> str:
    """A header decoded as free text, which never fails as a malformed address would."""
    typed = next((value for name, value in message.raw_items() if name.lower() == wanted), "")
    return " ".join(str(email.policy.default.header_fetch_parse("subject", typed)).split())


def _said(message: Message) -> Iterator[Paragraph]:
    prefix = _PREFIX.match(_header(message, "subject"))
    # Only the first counts: in "Re: Fwd:", what was forwarded is history by now.
    is_forward = bool(prefix and prefix["forward"])
    is_reply = not is_forward and bool(prefix or "In-Reply-To" in message)
    parts = list(_shown_parts(message))
    body = "\n\n".join(_text(part) for part in parts if part.get_content_maintype() == "text")
    writer = _header(message, "from").partition("<")[0].strip(' "')
    yield from _paragraphs_of(latest_message(_STAND_IN.sub("", body), writer, is_reply, is_forward))
    for part in parts:
        if part.get_content_type() == "message/rfc822" and not is_reply:
            for attached in _children(part):
                yield from _said(attached)


def _shown_parts(part: Message) -> Iterator[Message]:
    """The texts that a mail program shows, and the messages that are attached."""
    kind, children = part.get_content_type(), _children(part)
    if kind == "message/rfc822":
        yield part
    elif part.get_content_disposition() == "attachment":
        return
    elif kind == "multipart/alternative":
        versions = [list(_shown_parts(child)) for child in children]
        sizes = [sum(len(str(each.get_payload()).strip()) for each in parts) for parts in versions]
        # The plainest comes first, but it may only say that there is a better one.
        is_stub = len(sizes) > 1 and sizes[0] < 300 and _only_points_on(versions[0])
        yield from versions[-1 if is_stub else 0] if versions else ()
    elif kind.startswith("multipart/"):
        for child in children[:1] if kind == "multipart/related" else children:
            yield from _shown_parts(child)
    elif kind in ("text/plain", "text/html"):
        yield part


def _only_points_on(parts: list[Message]) -> bool:
    text = "".join(_text(part) for part in parts if not part.is_multipart()).lower()
    return not text.strip() or "html" in text or "browser" in text


def _children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Message)]


def _text(part: Message) -> str:
    data, charset = part.get_payload(decode=True), part.get_content_charset("utf-8")
    assert isinstance(data, bytes)
    # A message that came as a str, or was saved again, may still name the encoding that it had.
    if not data.isascii() and data.decode(errors="ignore").encode() == data:
        charset = "utf-8"
    try:
        text = data.decode(_SUPERSETS.get(charset, charset))
    except (LookupError, ValueError):  # the message is wrong about its encoding
        text = files.decode(data)
    if part.get_content_subtype() == "html":
        from nutgraf_plugins.readers.text.mail.markup import without_html

        return without_html(text)
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(text, str(part.get_param("delsp")).lower() == "yes")
    return text


def _unflowed(text: str, drops_space: bool) -> str:
    """A line that ends in a space goes on in the next, unless it opens a signature (RFC 3676)."""
    soft_break = r"(?m)^(?!>|-- \r?$)(.*) \r?\n(?!>|-- \r?$|\r?$) ?"
    return re.sub(soft_break, r"\1" if drops_space else r"\1 ", text)


def _paragraphs_of(text: str) -> list[Paragraph]:
    document = Text().read(text)
    found = [(b.start, Paragraph(words, b.kind, b.level)) for b, words in block_texts(document)]
    for kind, start, end, shown in document.extras:
        found.append(
            (start, Paragraph(shown if kind == "code" else text[start:end], kind, 0, shown))
        )
    return [paragraph for _, paragraph in sorted(found)]
