"""Word documents: the body as it reads with every tracked change accepted."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

import nutgraf
from nutgraf import BlockKind, Document, NutgrafError, files
from nutgraf_plugins.readers.extracted import CAPTION, Paragraph, document_of, from_extra

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_BODY = re.compile(r"word/document\d*\.xml")
# Tables, text boxes, display formulas and deleted text.
_NOT_PROSE = frozenset("tbl txbxContent drawing pict oMathPara del moveFrom pPr".split())
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HIDDEN_STYLE = re.compile(r"toc|caption|table of|.*bibliography|.*code|verbatim|html preformatted")
_CITATION = re.compile(r"[\d,–\s\[\]-]+")
_PUNCTUATION = tuple(".,;。，")
# In bytes of XML. A paragraph is held whole, in up to twenty times as much memory.
_LARGEST_PARAGRAPH = 16 << 20
_LONGEST_HEADING = 120


class Docx:
    """Word documents. Needs the `docx` extra."""

    @nutgraf.hookimpl
    def read(self, data: bytes) -> Document:
        etree = from_extra("lxml.etree", "docx")
        if data.startswith(_OLE_SIGNATURE):
            raise NutgrafError(
                "this Word file is encrypted, or an old .doc; save it as plain .docx"
            )
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                return document_of(_paragraphs(etree, archive))
        except etree.XMLSyntaxError as error:
            raise NutgrafError(
                f"the Word file is damaged or nested too deeply: {error.msg}"
            ) from None
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            OSError,
            RuntimeError,
            ValueError,
        ) as error:
            raise NutgrafError(f"not a Word file, or a damaged one: {error}") from None


def _elements(etree: Any, archive: zipfile.ZipFile, part: str, *names: str) -> Iterator[Any]:
    """Each of the named elements once it is whole. It is emptied afterwards, to save memory."""
    # A part yields no more than the size that it declares.
    files.check_unpacked_size(archive.getinfo(part).file_size)
    tags = [f"{{*}}{name}" for name in names]
    parser = etree.XMLPullParser(tag=tags, resolve_entities=False, no_network=True)
    pending = 0
    with archive.open(part) as stream:
        while chunk := stream.read(1 << 16):
            parser.feed(chunk)
            pending += len(chunk)
            for _, element in parser.read_events():
                yield element
                element.clear()
                pending = 0
            if pending > _LARGEST_PARAGRAPH:
                raise NutgrafError(f"a paragraph passes the limit of {_LARGEST_PARAGRAPH >> 20} MB")
    parser.close()


def _paragraphs(etree: Any, archive: zipfile.ZipFile) -> Iterator[Paragraph]:
    parts = archive.namelist()
    body = next(filter(_BODY.fullmatch, parts), None)
    if body is None:
        raise NutgrafError("not a Word file: it has no word/document.xml")
    styles = {}
    if "word/styles.xml" in parts:
        for style in _elements(etree, archive, "word/styles.xml", "style"):
            styles[_attribute(style, "styleId")] = _value(style, "{*}name").lower()
    carried = ""
    for element in _elements(etree, archive, body, "p"):
        if any(_name(ancestor) in _NOT_PROSE for ancestor in element.iterancestors()):
            continue
        style = _value(element, "{*}pPr/{*}pStyle")
        style = styles.get(style, style.lower())
        text, carried = carried + _text(element), ""
        if element.find("{*}pPr/{*}rPr/{*}del") is not None:
            carried = text  # its paragraph mark was deleted, so the next paragraph continues it
            files.check_size(len(carried))
        elif not (_HIDDEN_STYLE.match(style) or CAPTION.match(text)):
            yield Paragraph(text, *_kind(element, style, text))
        while element.getprevious() is not None:
            del element.getparent()[0]
    yield Paragraph(carried)


def _kind(paragraph: Any, style: str, text: str) -> tuple[BlockKind, int]:
    if style == "title":
        return "title", 1
    if heading := re.fullmatch(r"heading ?(\d)", style):
        return "heading", int(heading[1])
    if (outline := _value(paragraph, "{*}pPr/{*}outlineLvl")) in tuple("012345678"):
        return "heading", int(outline) + 1
    if style.startswith("list") or paragraph.find("{*}pPr/{*}numPr") is not None:
        return "list_item", 0
    # Many writers make a heading by setting a short line in bold.
    if len(text) < _LONGEST_HEADING and not text.rstrip().endswith(tuple(".!?。！？")):
        runs = [run for run in paragraph.iter("{*}r") if (run.findtext("{*}t") or "").strip()]
        if runs and all(_is_on(run, "b") for run in runs):
            return "heading", 2
    return ("quotation" if "quote" in style else "paragraph"), 0


def _text(paragraph: Any) -> str:
    pieces = [""]
    for run in _runs(paragraph):
        text = "".join(
            child.text or "" if _name(child) == "t" else _CHARACTERS.get(_name(child), "")
            for child in run
        )
        # A raised number is a citation mark after punctuation or in brackets, and else a power.
        cites = _CITATION.fullmatch(text) and ("[" in text or pieces[-1].endswith(_PUNCTUATION))
        is_mark = cites and _value(run, "{*}rPr/{*}vertAlign") == "superscript"
        if text and not is_mark and not _is_on(run, "vanish"):
            pieces.append(text)
    return "".join(pieces)


def _runs(element: Any) -> Iterator[Any]:
    for child in element:
        if _name(child) == "r":
            for base in child.iterfind("{*}ruby/{*}rubyBase"):
                yield from _runs(base)
            yield child
        elif _name(child) not in _NOT_PROSE:
            yield from _runs(child)


def _is_on(run: Any, switch: str) -> bool:
    found = run.find(f"{{*}}rPr/{{*}}{switch}")
    return found is not None and _attribute(found, "val") not in ("0", "false", "off")


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _attribute(element: Any, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _value(element: Any, path: str) -> str:
    found = element.find(path)
    return "" if found is None else _attribute(found, "val")
