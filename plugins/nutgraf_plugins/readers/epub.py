"""EPUB books: the chapters in the order of the spine."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring

import nutgraf
from nutgraf import Block, Document, Extra, Inline, InlineKind, NutgrafError, Prose, files
from nutgraf_plugins.readers import archives
from nutgraf_plugins.readers.extracted import block_texts
from nutgraf_plugins.readers.html import read_chapter
from nutgraf_plugins.readers.text.lines import is_closed

_PAGE_TYPES = ("application/xhtml+xml", "text/html")
_INLINE_KINDS: tuple[InlineKind, ...] = ("emphasis", "strong", "link", "code", "math")
#: The pages that EPUB 2's guide names, and that are not the author's text.
_APPARATUS = ("copyright-page", "colophon", "index", "loi", "lot", "notes")
#: It names these too, but a converter may leave the first chapters in the same file.
_FRONT_PAGES = ("cover", "title-page", "toc")
# In characters of whole sentences.
_MOST_ON_A_FRONT_PAGE = 1000
# In bytes. A tree of XML takes up to twenty times as much memory.
_LARGEST_LISTING = 16 << 20
# In bytes. Each chapter may link to the same sheets, so more would cost time out of proportion.
_LARGEST_CSS = 1 << 18
_LINKED_SHEET = re.compile(r"""<link\b[^<>]*?href=["']([^"'<>]++)""")


class Epub:
    """EPUB books."""

    @nutgraf.hookimpl
    def read(self, data: bytes) -> Document:
        book = _Book()
        with archives.opened(data, "an EPUB book") as archive:
            title, chapters, front_pages = _contents(archive)
            sheets = [name for name in archive.namelist() if name.endswith(".css")]
            parts = [*chapters, *sheets]
            files.check_unpacked_size(sum(archive.getinfo(name).file_size for name in parts))
            styles = {name: archives.read_part(archive, name) for name in sheets}
            book.add(Document(title, [Block("title", 0, len(title), 1)]))
            for name in chapters:
                page = archives.read_part(archive, name)
                files.check_size(len(page))
                text = files.decode(page)
                chapter = read_chapter(text, _linked_css(text, name, styles))
                if name not in front_pages or _has_running_text(chapter):
                    book.add(chapter)
        return book.document()


def _has_running_text(page: Document) -> bool:
    texts = (text for block, text in block_texts(page) if not block.is_heading)
    return sum(len(text) for text in texts if is_closed(text)) > _MOST_ON_A_FRONT_PAGE


def _linked_css(page: str, name: str, styles: dict[str, bytes]) -> str:
    """The style sheets of the book to which the page of that name links."""
    linked = dict.fromkeys(_resolved(address, name) for address in _LINKED_SHEET.findall(page))
    sheets = [styles[each] for each in linked if each in styles]
    return (
        b"\n".join(sheets).decode("utf-8-sig", "replace")
        if sum(map(len, sheets)) < _LARGEST_CSS
        else ""
    )


def _resolved(address: str, base: str) -> str:
    """The name in the archive of what the part `base` refers to."""
    return archives.part_at(posixpath.dirname(base), unquote(address.partition("#")[0]))


def _contents(archive: zipfile.ZipFile) -> tuple[str, list[str], set[str]]:
    """The book's title, the names of its chapters in the archive, and which are front pages."""
    root = _listing(archive, "META-INF/container.xml").find(".//{*}rootfile")
    path = "" if root is None else root.get("full-path", "")
    package = _listing(archive, path)

    def name_of(item: Element) -> str:
        return _resolved(item.get("href", ""), path)

    pages = {
        item.get("id"): name_of(item)
        for item in package.iterfind("{*}manifest/{*}item")
        if item.get("media-type") in _PAGE_TYPES and "nav" not in item.get("properties", "").split()
    }

    def guided_to(types: tuple[str, ...]) -> set[str]:
        # A reference with a fragment names only a part of its page.
        return {
            name_of(page)
            for page in package.iterfind("{*}guide/{*}reference")
            if page.get("type") in types and "#" not in page.get("href", "")
        }

    apparatus, front_pages = guided_to(_APPARATUS), guided_to(_FRONT_PAGES)
    spine = [
        pages[item.get("idref")]
        for item in package.iterfind("{*}spine/{*}itemref")
        if item.get("idref") in pages and item.get("linear") != "no"
    ]
    chapters = list(dict.fromkeys([name for name in spine if name not in apparatus] or spine))
    _check_readable(archive, chapters)
    title = package.findtext(".//{*}title", "").strip()
    return title, chapters, set() if front_pages.issuperset(chapters) else front_pages


def _check_readable(archive: zipfile.ZipFile, chapters: list[str]) -> None:
    if missing := [name for name in chapters if not archives.has_part(archive, name)]:
        raise zipfile.BadZipFile(f"it has no {missing[0]}")
    # Many books encrypt only their fonts.
    if archives.has_part(archive, "META-INF/encryption.xml"):
        locked = _listing(archive, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        if not {unquote(part.get("URI", "")) for part in locked}.isdisjoint(chapters):
            raise NutgrafError("this book is encrypted (DRM), so its text cannot be read")


def _listing(archive: zipfile.ZipFile, name: str) -> Element:
    data = archives.read_part(archive, name)
    if len(data) > _LARGEST_LISTING:
        raise NutgrafError(f"{name} passes the limit of {_LARGEST_LISTING >> 20} MB")
    return fromstring(data)


class _Book:
    """Lays the chapters' text end to end, with a blank line after each block."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._blocks: list[Block] = []
        self._inlines: list[Inline] = []
        self._extras: list[Extra] = []
        self._size = 0

    def add(self, chapter: Document) -> None:
        prose = Prose([chapter.including(["tables", "code"])])
        starts = prose.block_starts.tolist()
        # How far each block moves, from the chapter's prose to the book's source.
        shifts: list[int | None] = []
        for block, start, following in zip(prose.blocks, starts, starts[1:], strict=False):
            text = prose.sentence_text(start, following - 1)
            is_read = text and self._texts != [text]  # the title again
            shifts.append(self._size - start if is_read else None)
            if is_read:
                self._add_block(block, text)
        self._inlines += _inlines(prose, shifts)

    def _add_block(self, block: Block, text: str) -> None:
        start, end = self._size, self._size + len(text)
        files.check_size(end)
        if block.kind == "table_row" or block.kind == "code":
            self._extras.append(Extra(block.kind, start, end, text))
        else:
            self._blocks.append(block._replace(start=start, end=end))
        self._texts.append(text)
        self._size = end + 2

    def document(self) -> Document:
        source = "\n\n".join(self._texts)
        return Document(source, tuple(self._blocks), tuple(self._inlines), extras=self._extras)


def _inlines(prose: Prose, shifts: list[int | None]) -> Iterator[Inline]:
    for kind in _INLINE_KINDS:
        starts, ends = prose.inline_spans(kind)
        blocks = prose.block_starts.searchsorted(starts, "right") - 1
        for start, end, block in zip(starts.tolist(), ends.tolist(), blocks.tolist(), strict=True):
            if start < end and (shift := shifts[block]) is not None:
                yield Inline(start + shift, start + shift, end + shift, end + shift, kind)
