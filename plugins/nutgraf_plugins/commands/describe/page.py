"""A Markdown file, read so that it can be written back with not one other byte changed."""

import codecs
from dataclasses import dataclass
from pathlib import Path

import nutgraf
from nutgraf import NutgrafError, files, front_matter

#: The plain codec for each byte-order mark, which leaves the mark in the text. UTF-32's come
#: first, since one of them starts with one of UTF-16's.
_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_EMPTY: tuple[object, ...] = ("", "null", "~", [], [""])


def is_page(path: Path) -> bool:
    return nutgraf.format_of(path) == "markdown"


@dataclass(frozen=True)
class Page:
    #: With the byte-order mark, if there is one.
    text: str
    encoding: str
    data: bytes

    @classmethod
    def read(cls, path: Path, encoding: str | None) -> "Page":
        data = files.read_bytes(path)
        mark = next(filter(data.startswith, _MARKED), None)
        encoding = _MARKED[mark] if mark else encoding or files.encoding_of(data)
        text = files.decode(data, encoding) if data else ""
        if encoding in ("ascii", "utf-8-sig"):  # as the user may name UTF-8
            encoding = "utf-8"
        return cls("\ufeff" + text if mark else text, encoding, data)

    def lacks(self, key: str) -> bool:
        """Whether the field is absent or empty.

        Hugo takes keys in any case, Zola takes them in a table, and Jekyll also takes `tag`.
        """
        fields = front_matter.fields(self.text)
        elsewhere = [name for name in fields if name != key and name.lower() == key]
        if key == "tags" and fields.get("tag"):
            return False
        taxonomies = fields.get("taxonomies")
        if elsewhere or (isinstance(taxonomies, dict) and key in taxonomies):
            return False
        return fields.get(key, "") in _EMPTY

    def encoded(self, text: str) -> bytes:
        """A changed text, as this page is saved."""
        try:
            if self.text.encode(self.encoding) == self.data:
                return text.encode(self.encoding)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise NutgrafError(f"its encoding, {self.encoding}, has no {character!r}") from error
        raise NutgrafError(
            f"saving it as {self.encoding} would change other bytes (try --encoding)"
        )
