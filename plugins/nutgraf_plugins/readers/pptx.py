"""PowerPoint files: each slide that is shown, in order, and then its speaker's notes."""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import Any

import nutgraf
from nutgraf import BlockKind, Document, NutgrafError
from nutgraf_plugins.readers.archives import (
    OLE_SIGNATURE,
    attribute,
    elements,
    has_part,
    name_of,
    opened,
    part_at,
)
from nutgraf_plugins.readers.extracted import Paragraph, Run, document_of, text_of
from nutgraf_plugins.readers.office.formulas import formula, with_symbols
from nutgraf_plugins.readers.office.tables import Tables, is_prose
from nutgraf_plugins.readers.text.lines import is_label

_PRESENTATION = "ppt/presentation.xml"
#: The placeholders for the date, the header, the footer and the slide's number.
_FURNITURE = ("dt", "hdr", "ftr", "sldNum")
_TRUE, _FALSE = ("1", "true"), ("0", "false")


class Pptx:
    """PowerPoint files. Needs the `docx` extra."""

    @nutgraf.hookimpl
    def read(self, data: bytes) -> Document:
        if data.startswith(OLE_SIGNATURE):
            raise NutgrafError(
                "this PowerPoint file is encrypted, or an old .ppt; save it as plain .pptx"
            )
        with opened(data, "a PowerPoint file") as archive:
            return document_of(_paragraphs(archive))


def _paragraphs(archive: zipfile.ZipFile) -> Iterator[Paragraph]:
    ids = [attribute(slide, "id") for slide in elements(archive, _PRESENTATION, "sldId")]
    parts = _related(archive, _PRESENTATION, "slide")
    # No part is read twice, however often it is named.
    seen: set[str] = set()
    for slide in dict.fromkeys(parts[id] for id in ids if id in parts):
        found = _read_part(archive, slide, "list_item")
        if found is None:
            continue
        diagrams = _related(archive, slide, "diagramData")
        for part in [*diagrams.values(), *_related(archive, slide, "notesSlide").values()]:
            if part not in seen:
                seen.add(part)
                found += _read_part(archive, part, "paragraph") or ()
        yield Paragraph("", "heading")  # with or without a title, it ends a list of references
        # A title may be drawn last.
        found.sort(key=lambda paragraph: paragraph.kind not in ("title", "heading"))
        yield from _with_stated_point(found)


def _with_stated_point(slide: list[Paragraph]) -> list[Paragraph]:
    """Above nothing but a chart or a table, a title that is no mere label is all that is said."""
    said = [each for each in slide if each.text.strip() and each.kind != "table_row"]
    # A chart has labels and a source, which say nothing by themselves.
    has_more = any(each.kind == "list_item" or is_prose(each.text) for each in said[1:])
    if said and not has_more and said[0].kind == "heading" and not is_label(said[0].text):
        return [Paragraph(each.text, "paragraph") if each is said[0] else each for each in slide]
    return slide


def _related(archive: zipfile.ZipFile, part: str, kind: str) -> dict[str, str]:
    """The parts of one kind to which a part refers, by the ids that it uses for them."""
    folder, name = posixpath.split(part)
    listing = f"{folder}/_rels/{name}.rels"
    if not has_part(archive, listing):
        return {}
    return {
        link.get("Id"): part_at(folder, link.get("Target", ""))
        for link in elements(archive, listing, "Relationship")
        if link.get("Type", "").endswith(f"/{kind}")
    }


def _read_part(archive: zipfile.ZipFile, part: str, body: BlockKind) -> list[Paragraph] | None:
    """None for a hidden slide. `body` is the kind of the paragraphs in its main placeholder."""
    found: list[Paragraph] = []
    tables = Tables("tbl", "tr", "tc")
    for element in elements(archive, part, "p", "tc", "tr", "sld"):
        name = name_of(element)
        if name == "sld":
            return None if element.get("show") in _FALSE else found
        if name == "tr":
            found += tables.end_row(element)
        elif name == "tc":
            tables.end_cell(element)
        elif not any(map(_is_left_out, element.iterancestors())):
            found += tables.add(element, _paragraph(element, body))
    return found


def _paragraph(element: Any, body: BlockKind) -> list[Paragraph]:
    shape = next(element.iterancestors("{*}sp"), None)
    placeholder = None if shape is None else shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
    role = "" if placeholder is None else placeholder.get("type", "body")
    text = text_of(_runs(element))
    if role in _FURNITURE:
        return []
    if role == "ctrTitle":
        return [Paragraph(text, "title", 1)]
    # Many slides state their point as a whole sentence in the title's place.
    if role == "title" and not (text.rstrip().endswith((".", "。")) and is_prose(text)):
        return [Paragraph(text, "heading", 2)]
    return [Paragraph(text, body if role in ("body", "obj") else "paragraph")]


def _runs(paragraph: Any) -> Iterator[Run]:
    for child in paragraph:
        name, properties = name_of(child), child.find("{*}rPr")
        settings = {} if properties is None else properties.attrib
        if name == "br":
            yield Run("\n")
        elif name == "m":
            yield Run(formula(child), apart=True)
        elif name in ("r", "fld") and settings.get("strike", "noStrike") == "noStrike":
            offset = float(settings.get("baseline", "0").rstrip("%"))
            text = child.findtext("{*}t") or ""
            if not text.isascii() and (font := child.find("{*}rPr/{*}sym")) is not None:
                text = with_symbols(text, font.get("typeface", ""))
            yield Run(text, (offset > 0) - (offset < 0))


def _is_left_out(element: Any) -> bool:
    """A hidden shape or group, or the copy of a shape that is kept for older programs."""
    if name_of(element) in ("sp", "grpSp", "graphicFrame"):
        identity = element[0].find("{*}cNvPr")
        return identity is not None and identity.get("hidden") in _TRUE
    return name_of(element) == "Fallback"
