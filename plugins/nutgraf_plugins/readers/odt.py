"""OpenDocument text, as LibreOffice writes it, with every tracked change accepted."""

import zipfile
from collections.abc import Iterator
from typing import Any

import nutgraf
from nutgraf import Document, NutgrafError
from nutgraf_plugins.readers.archives import (
    attribute,
    elements,
    has_part,
    name_of,
    opened,
    read_part,
)
from nutgraf_plugins.readers.extracted import Paragraph, Run, document_of, text_of
from nutgraf_plugins.readers.office.embedded import Formulas
from nutgraf_plugins.readers.office.styles import Style, Styles, styled
from nutgraf_plugins.readers.office.tables import Tables, is_prose
from nutgraf_plugins.readers.text.conversations import as_conversation

# Notes, comments, deleted text, prompts, generated lists, and the descriptions of pictures.
_NOT_PROSE = frozenset(
    """
    note annotation tracked-changes placeholder ruby-text number table-of-content bibliography
    illustration-index table-index object-index user-index alphabetical-index desc
    binary-data covered-table-cell
    """.split()
)
_SHAPES = [
    f"{{*}}{name}" for name in "frame custom-shape rect ellipse circle line connector".split()
]
_HIDING = {("display", "none"), ("is-hidden", "true")}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_PROPERTIES = ("display", "text-line-through-style", "text-position", "font-weight")
_MOST_SPACES = 200


class Odt:
    """OpenDocument text. Needs the `docx` extra."""

    @nutgraf.hookimpl
    def read(self, data: bytes) -> Document:
        with opened(data, "an OpenDocument file") as archive:
            if b"encryption-data" in read_part(archive, "META-INF/manifest.xml"):
                raise NutgrafError("this file is encrypted; save a copy without its password")
            return as_conversation(document_of(_paragraphs(archive)))


def _paragraphs(archive: zipfile.ZipFile) -> Iterator[Paragraph]:
    styles, tables = Styles(), Tables("table", "table-row", "table-cell")
    formulas = Formulas(archive)
    if has_part(archive, "styles.xml"):
        for element in elements(archive, "styles.xml", "style"):
            _add_style(styles, element)
    for element in elements(archive, "content.xml", "style", "p", "h", "table-cell", "table-row"):
        name = name_of(element)
        if name == "style":
            _add_style(styles, element)
        elif any(map(_is_left_out, element.iterancestors())):
            continue
        elif name == "table-row":
            yield from tables.end_row(element)
        elif name == "table-cell":
            tables.end_cell(element, attribute(element, "number-columns-spanned"))
        else:
            yield from tables.add(element, _paragraph(element, styles, formulas))


def _add_style(styles: Styles, element: Any) -> None:
    text = element.find("{*}text-properties")
    properties = {key: value for key in _PROPERTIES if (value := attribute(text, key))}
    id = attribute(element, "name")
    # An automatic style is formatting by hand, and goes by the name of the style under it.
    is_automatic = name_of(element.getparent()) == "automatic-styles"
    name = "" if is_automatic else (attribute(element, "display-name") or id).lower()
    styles.add(id, Style(name, attribute(element, "parent-style-name"), properties))


def _paragraph(element: Any, styles: Styles, formulas: Formulas) -> list[Paragraph]:
    if any(attribute(each, "is-hidden") == "true" for each in element.iter("{*}hidden-paragraph")):
        return []
    style = styles[attribute(element, "style-name")]
    found = list(_runs(element, style.properties, styles, formulas))
    if all(run.apart or not run.text.strip() for run, _ in found):
        found = []  # a formula on a line of its own
    text = text_of(run for run, _ in found)
    if next(element.iterancestors(*_SHAPES), None) is not None:
        return styled(text, style.name, 0, False, False) if is_prose(text) else []
    is_heading = name_of(element) == "h"
    level = attribute(element, "outline-level") or "1" if is_heading else ""
    level = level or style.properties.get("outline", "0")
    is_listed = name_of(element.getparent()) == "list-item"
    is_bold = all(is_bold for run, is_bold in found if run.text.strip())
    return styled(text, style.name, int(level), is_listed, is_bold)


def _runs(
    element: Any, properties: dict[str, str], styles: Styles, formulas: Formulas
) -> Iterator[tuple[Run, bool]]:
    """Each run that is shown, and whether it is bold."""
    is_struck = properties.get("text-line-through-style", "none") != "none"
    is_shown = properties.get("display") != "none" and not is_struck
    height = _height(properties.get("text-position", "0%"))
    is_bold = properties.get("font-weight") == "bold"

    def run(text: str | None) -> Iterator[tuple[Run, bool]]:
        if text and is_shown:
            yield Run(text, height), is_bold

    yield from run(_unwrapped(element.text))
    for child in element:
        name = name_of(child)
        if name in _CHARACTERS:
            yield from run(_CHARACTERS[name] * min(int(attribute(child, "c") or 1), _MOST_SPACES))
        elif name == "frame":
            if is_shown and (formula := formulas.in_frame(child)):
                yield Run(formula, apart=True), is_bold
        elif isinstance(child.tag, str) and not _is_left_out(child):
            own = styles[attribute(child, "style-name")].properties
            yield from _runs(child, properties | own, styles, formulas)
        yield from run(_unwrapped(child.tail))


def _unwrapped(text: str | None) -> str | None:
    """A line end in the XML is only a space."""
    return text and text.replace("\n", " ")


def _height(position: str) -> int:
    """`position` is such as "super 58%" or "-33% 58%"."""
    if position.startswith(("sub", "-")):
        return -1
    return 0 if position.startswith("0%") else 1


def _is_left_out(element: Any) -> bool:
    is_hidden = any((key.rpartition("}")[2], value) in _HIDING for key, value in element.items())
    name = name_of(element)
    # A picture's title is not shown, but the field of the same name is.
    return is_hidden or name in _NOT_PROSE or (name == "title" and "svg" in element.tag)
