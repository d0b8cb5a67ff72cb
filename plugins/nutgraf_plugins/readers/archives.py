"""The zip archives of XML in which office files and books come, read within the limits."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from nutgraf import NutgrafError, files
from nutgraf_plugins.readers.extracted import from_extra

#: How encrypted Office files begin, and those from before 2007.
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# In bytes of XML. An element is held whole, in up to twenty times as much memory.
_LARGEST_ELEMENT = 16 << 20
_MARKUP = (".xml", ".rels", "html", ".htm")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@contextmanager
def opened(data: bytes, kind: str) -> Iterator[zipfile.ZipFile]:
    """An archive whose faults come as a `NutgrafError`. `kind` is such as "a Word file"."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # A part yields no more than the size that it declares. Pictures are never unpacked.
            parts = [part for part in archive.infolist() if part.filename.endswith(_MARKUP)]
            files.check_unpacked_size(sum(part.file_size for part in parts))
            yield archive
    except SyntaxError as error:  # which every XML parser's error is
        raise NutgrafError(f"{kind} that is damaged or nested too deeply: {error.msg}") from None
    except _ZIP_ERRORS as error:
        raise NutgrafError(f"not {kind}, or a damaged one: {error}") from None


def has_part(archive: zipfile.ZipFile, name: str) -> bool:
    return name in archive.NameToInfo


def read_part(archive: zipfile.ZipFile, name: str) -> bytes:
    with _open_part(archive, name) as stream:
        return stream.read()


def elements(archive: zipfile.ZipFile, part: str, *names: str) -> Iterator[Any]:
    """Each of the named elements once it is whole. It is emptied afterwards, to save memory."""
    etree = from_extra("lxml.etree", "docx")
    tags = [f"{{*}}{name}" for name in names]
    parser = etree.XMLPullParser(tag=tags, resolve_entities=False, no_network=True)
    pending = 0
    with _open_part(archive, part) as stream:
        while chunk := stream.read(1 << 16):
            parser.feed(chunk)
            pending += len(chunk)
            for _, element in parser.read_events():
                yield element
                element.clear(keep_tail=True)
                while (above := element.getprevious()) is not None and above.tag == element.tag:
                    element.getparent().remove(above)
                pending = 0
            if pending > _LARGEST_ELEMENT:
                raise NutgrafError(f"a paragraph passes the limit of {_LARGEST_ELEMENT >> 20} MB")
    parser.close()


def name_of(element: Any) -> str:
    """Without its namespace, which differs between the editions of a format."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Any, name: str) -> str:
    """The value of an attribute in any namespace. Empty if it or the element is missing."""
    items = () if element is None else element.items()
    return next((value for key, value in items if key.endswith(f"}}{name}")), "")


def _open_part(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    if not has_part(archive, name):
        raise zipfile.BadZipFile(f"it has no {name}")
    part = archive.getinfo(name)
    files.check_unpacked_size(part.file_size)
    return archive.open(part)


def part_at(folder: str, path: str) -> str:
    """The name of the part that a path leads to from a folder of the archive."""
    return posixpath.normpath(posixpath.join(folder, path)).lstrip("/")
