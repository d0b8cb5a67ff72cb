"""Leaves the list of cited works out of extracted text, where only its wording shows it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from nutgraf.characters import HAN_RANGES

if TYPE_CHECKING:
    from nutgraf_plugins.readers.extracted import Paragraph

_REFERENCES = re.compile(
    r"(?i)[\d. ]*(?:references|bibliography|works cited|参考文献|參考文獻)[.:：]?"
)
_CITED = re.compile(r"\b(?:1[89]|20)\d\d|^\[\d|https?:")
# The entry of a list of works opens with names or a number.
_PLAIN_SENTENCE = re.compile(rf"[A-Z][\w'’]*+,?(?: [a-z][\w'’-]*+,?){{2}}|[{HAN_RANGES}][^.\[]*。")
#: A sentence may name a year too, but an entry has several parts.
_ONE_STOP = re.compile(r"[^.:(?!]++[.?!]")
_LONGEST_SCRAP = 120


def without_references(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """A list of references is left out, up to the next heading or paragraph of prose."""
    in_references = has_cited = False
    for paragraph in paragraphs:
        text = paragraph.text
        if paragraph.kind in ("title", "heading"):
            in_references = False
        if _REFERENCES.fullmatch(text) and paragraph.kind not in ("list_item", "table_row"):
            in_references, has_cited = True, False
        elif in_references and text:
            # A lease or a job offer has a section of that name too.
            opens_plainly = bool(_PLAIN_SENTENCE.match(text))
            is_sentence = opens_plainly and bool(_ONE_STOP.fullmatch(text))
            if _CITED.search(text) and not is_sentence:
                has_cited = True
            elif len(text) > _LONGEST_SCRAP or (opens_plainly and not has_cited):
                in_references = False
            elif is_sentence:
                yield paragraph  # the list may go on, since this may be a work's title
        if text and not in_references:
            yield paragraph
