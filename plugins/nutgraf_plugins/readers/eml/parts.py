"""The headers and the shown parts of a MIME message, as text."""

import email.policy
import html
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message

from nutgraf import NutgrafError, files
from nutgraf_plugins.readers.eml.additions import without_additions

# Samsung Email's plain version has lost its line breaks, and with them the start of the history.
_RUN_ON_HEADER = re.compile(r"-------- [^-\n]{1,40} --------\w++ ?[:：]")
_ENCODED_WORD = re.compile(r"=\?([\w-]++)\?")
# Mail programs name these, and write their supersets.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso-8859-1": "cp1252"}
#: In characters. A longer plain version does more than point to the HTML one.
_LONGEST_STUB = 300


def header_of(message: Message, wanted: str) -> str:
    """A header decoded as free text, which never fails as a malformed address would."""
    typed = next((value for name, value in message.raw_items() if name.lower() == wanted), "")
    # The standard forbids bytes beyond ASCII here, but some programs use the body's charset.
    if not typed.isascii():
        typed = _decode(typed.encode(errors="surrogateescape"), message.get_content_charset())
    typed = _ENCODED_WORD.sub(lambda word: f"=?{_SUPERSETS.get(word[1].lower(), word[1])}?", typed)
    return " ".join(str(email.policy.default.header_fetch_parse("subject", typed)).split())


def body_of(message: Message, page: str) -> str:
    """`page` is the body's HTML version, if it has one."""
    texts = (_text(part) for part in _shown_parts(message) if not _is_message(part))
    return without_additions("\n\n".join(texts), page)


def page_of(message: Message) -> str:
    """The HTML version of the body. Empty if there is none."""
    return "".join(_decoded(part) for part in _shown_parts(message, richest=True) if _is_html(part))


def attached_messages(message: Message) -> list[Message]:
    return [each for part in _shown_parts(message) if _is_message(part) for each in _children(part)]


def _shown_parts(part: Message, richest: bool = False) -> Iterator[Message]:
    """The texts that a mail program shows, and the messages that are attached.

    Of several versions of a text it takes the plainest, or else the `richest`.
    """
    kind, children = part.get_content_type(), _children(part)
    if _is_message(part):
        yield part
    elif part.get_content_disposition() == "attachment":
        return
    elif kind.startswith("multipart/") and not part.is_multipart():
        yield part  # its boundaries are missing, so all of it is text
    elif kind == "multipart/alternative":
        # An invitation's last version is for the calendar, and shows nothing.
        shown = (list(_shown_parts(child, richest)) for child in children)
        versions = [version for version in shown if any(map(_has_content, version))]
        if len(versions) > 1 and (richest or _is_unusable(versions[0])):
            yield from versions[-1]
        elif versions:
            yield from versions[0]
    elif kind == "multipart/related":
        # The text is usually the first part, and the rest are its pictures.
        yield from next(filter(None, (list(_shown_parts(each, richest)) for each in children)), [])
    elif kind.startswith("multipart/"):
        for child in children:
            yield from _shown_parts(child, richest)
    elif kind in ("text/plain", "text/html"):
        yield part


def _has_content(part: Message) -> bool:
    return part.is_multipart() or bool(part.get_payload())


def _is_unusable(version: list[Message]) -> bool:
    """Whether the plainest version is garbled, or only says that there is a better one."""
    text = "".join(_decoded(part) for part in version if not _is_message(part)).strip().lower()
    is_stub = len(text) < _LONGEST_STUB and (not text or "html" in text or "browser" in text)
    return is_stub or bool(_RUN_ON_HEADER.search(text))


def _is_message(part: Message) -> bool:
    return part.get_content_type() == "message/rfc822"


def _children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Message)]


def _is_html(part: Message) -> bool:
    return part.get_content_type() == "text/html"


def _decoded(part: Message) -> str:
    # The standard library does not know "base64 ", with a space after it.
    if typed := part["content-transfer-encoding"]:
        part.replace_header("content-transfer-encoding", str(typed).strip())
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
        with suppress(NutgrafError):
            return files.decode(data)
        return data.decode(errors="replace")  # one damaged message must not cost the whole mailbox


def _text(part: Message) -> str:
    text = _decoded(part)
    if _is_html(part):
        from nutgraf_plugins.readers.text.mail.markup import without_html

        return without_html(text)
    if "&nbsp;" in text:
        text = html.unescape(text)  # QQ Mail leaves HTML's escapes in its plain version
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
