"""Word documents: the body as it reads with every tracked change accepted."""

import re
import zipfile
from collections.abc import Iterator
from typing import Any

import nutgraf
from nutgraf import Document, NutgrafError, files
from nutgraf_plugins.readers.archives import (
    OLE_SIGNATURE,
    attribute,
    elements,
    has_part,
    name_of,
    opened,
)
from nutgraf_plugins.readers.extracted import Paragraph, Run, document_of, from_extra, text_of
from nutgraf_plugins.readers.office.formulas import formula, symbol
from nutgraf_plugins.readers.office.styles import Style, Styles, styled
from nutgraf_plugins.readers.office.tables import Tables, is_prose
from nutgraf_plugins.readers.text.conversations import as_conversation

_BODY = re.compile(r"word/document\d*\.xml")
# Display formulas, deleted text, and the copy of a drawing that is kept for older programs.
_NOT_PROSE = frozenset("oMathPara del moveFrom Fallback pPr sdtPr".split())
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SWITCHES = ("vanish", "strike", "dstrike", "b")
_HEIGHTS = {"superscript": 1, "subscript": -1}
_NUMBER = re.compile(r"[-−+]?\d[\d,– -]{0,9}")
#: In half points.
_LEAST_RISE = 5
# A fraction as older versions of Word make it, with a field.
_FRACTION_FIELD = re.compile(r"(?i)\s*+eq\s++\\f ?\(([^(),;]++)[,;]([^(),;]++)\)\s*+")


class Docx:
    """Word documents. Needs the `docx` extra."""

    @nutgraf.hookimpl
    def read(self, data: bytes) -> Document:
        from_extra("lxml.etree", "docx")
        if data.startswith(OLE_SIGNATURE):
            raise NutgrafError(
                "this Word file is encrypted, or an old .doc; save it as plain .docx"
            )
        with opened(data, "a Word file") as archive:
            return as_conversation(document_of(_paragraphs(archive)))


def _paragraphs(archive: zipfile.ZipFile) -> Iterator[Paragraph]:
    body = next(filter(_BODY.fullmatch, archive.namelist()), "word/document.xml")
    reader, tables = _ParagraphReader(_styles(archive)), Tables("tbl", "tr", "tc")
    for element in elements(archive, body, "p", "tc", "tr"):
        name = name_of(element)
        if name == "tr":
            yield from tables.end_row(element)
        elif name == "tc":
            tables.end_cell(element, _value(element, "tcPr/gridSpan"))
        elif not any(map(_is_left_out, element.iterancestors())):
            yield from tables.add(element, reader.read(element))
    yield Paragraph(reader.carried)


def _styles(archive: zipfile.ZipFile) -> Styles:
    styles = Styles()
    if has_part(archive, "word/styles.xml"):
        for style in elements(archive, "word/styles.xml", "style"):
            properties = _run_properties(style) | _paragraph_properties(style)
            name, parent = _value(style, "name").lower(), _value(style, "basedOn")
            styles.add(attribute(style, "styleId"), Style(name, parent, properties))
    return styles


class _ParagraphReader:
    """Reads paragraphs in order, since a field or a deletion may run on from one to the next."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        #: The text of the paragraphs that the next one continues.
        self.carried = ""
        #: The instructions of the open fields. One turns to None where its result begins.
        self._fields: list[str | None] = []

    def read(self, paragraph: Any) -> list[Paragraph]:
        style = self._styles[_value(paragraph, "pPr/pStyle")]
        found = list(self._runs(paragraph, style))
        # A field that is never closed must not hide the rest of the document.
        self._fields = [field for field in self._fields[-8:] if field is None]
        text = text_of(run for run, _ in found)
        if next(paragraph.iterancestors("{*}txbxContent"), None) is not None:
            return styled(text, style.name, 0, False, False) if is_prose(text) else []
        text, self.carried = self.carried + text, ""
        if _runs_on(paragraph):
            self.carried = text
            files.check_size(len(text))
            return []
        properties = style.properties | _paragraph_properties(paragraph)
        outline = int(properties.get("outline", "0"))
        is_bold = all(is_bold for run, is_bold in found if run.text.strip())
        return styled(text, style.name, outline, properties.get("list", "0") != "0", is_bold)

    def _runs(self, element: Any, style: Style) -> Iterator[tuple[Run, bool]]:
        """Each run that is shown, and whether it is bold."""
        for child in element:
            name = name_of(child)
            if name == "r":
                for base in child.iterfind("{*}ruby/{*}rubyBase"):
                    yield from self._runs(base, style)
                yield from self._run(child, style)
            elif name == "oMath":
                yield Run(formula(child), apart=True), False
            elif not _is_left_out(child):
                yield from self._runs(child, style)

    def _run(self, run: Any, paragraph_style: Style) -> Iterator[tuple[Run, bool]]:
        text = "".join(map(self._text, run))
        is_field = next(run.iterchildren("{*}fldChar"), None) is not None
        own = _run_properties(run)
        style = self._styles[own.get("rStyle", "")]
        properties = paragraph_style.properties | style.properties | own
        is_hidden = any(properties.get(switch) for switch in ("vanish", "strike", "dstrike"))
        if text and not is_hidden and style.name != "placeholder text":
            yield Run(text, _height(text, properties), apart=is_field), bool(properties.get("b"))

    def _text(self, element: Any) -> str:
        """What one part of a run reads as."""
        name, fields = name_of(element), self._fields
        if name == "fldChar":
            return self._field_mark(attribute(element, "fldCharType"))
        if fields and fields[-1] is not None:
            fields[-1] += (element.text or "")[:100] if len(fields[-1]) < 100 else ""
            return ""
        if any(field is not None for field in fields[-8:]):
            return ""  # the result of a field inside the instruction of another
        if name == "t":
            return element.text or ""
        return symbol(element) if name == "sym" else _CHARACTERS.get(name, "")

    def _field_mark(self, mark: str) -> str:
        if mark == "begin":
            self._fields.append("")
        elif mark == "separate" and self._fields:
            self._fields[-1] = None
        elif self._fields and (fraction := _FRACTION_FIELD.fullmatch(self._fields.pop() or "")):
            return f"{fraction[1]}/{fraction[2]}"
        return ""


def _height(text: str, properties: dict[str, str]) -> int:
    """A number may also be raised by hand. Other text is moved only to line it up."""
    if "position" in properties and _NUMBER.fullmatch(text):
        half_points = properties["position"]
        if half_points.isdecimal() and float(half_points) >= _LEAST_RISE:
            return 1
    return _HEIGHTS.get(properties.get("vertAlign", ""), 0)


def _runs_on(paragraph: Any) -> bool:
    """Whether the next paragraph continues this one: its mark was deleted, or it is a drop cap."""
    if attribute(_find(paragraph, "pPr/framePr"), "dropCap") in ("drop", "margin"):
        return True
    return any(_find(paragraph, f"pPr/rPr/{mark}") is not None for mark in ("del", "moveFrom"))


def _is_left_out(element: Any) -> bool:
    name = name_of(element)
    if name == "sdt":  # a content control, which may still show its prompt
        prompt = _find(element, "sdtPr/showingPlcHdr")
        is_contents = _value(element, "sdtPr/docPartObj/docPartGallery") == "Table of Contents"
        return is_contents or (prompt is not None and _is_on(prompt))
    return name in _NOT_PROSE or (name == "tr" and _find(element, "trPr/del") is not None)


def _run_properties(element: Any) -> dict[str, str]:
    """Those that a run or a style sets itself. A switch that is turned off is empty."""
    properties = {}
    for setting in next(element.iterchildren("{*}rPr"), ()):
        name = name_of(setting)
        if name in _SWITCHES:
            properties[name] = "on" if _is_on(setting) else ""
        elif name in ("vertAlign", "position", "rStyle"):
            properties[name] = attribute(setting, "val")
    return properties


def _paragraph_properties(element: Any) -> dict[str, str]:
    properties = {}
    if (level := _value(element, "pPr/outlineLvl")) in tuple("0123456789"):
        properties["outline"] = str((int(level) + 1) % 10)  # 9 stands for body text
    if _find(element, "pPr/numPr") is not None:
        properties["list"] = _value(element, "pPr/numPr/numId") or "1"
    return properties


def _is_on(switch: Any) -> bool:
    return attribute(switch, "val") not in ("0", "false", "off")


def _find(element: Any, path: str) -> Any:
    """The first element down a path such as "pPr/pStyle", or None."""
    for name in path.split("/"):
        if element is not None:
            element = next(element.iterchildren(f"{{*}}{name}"), None)
    return element


def _value(element: Any, path: str) -> str:
    return attribute(_find(element, path), "val")
