"""HTML tags in the midst of a Markdown paragraph."""

import re
from functools import cached_property

from nutgraf import InlineKind
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.css import look_of
from nutgraf_plugins.readers.scripts import read_html_script

_TAG = re.compile(r"<(/?)([\w-]++)")
_CLOSER = re.compile(r"</([\w-]++)")
_PAIRED: dict[str, InlineKind] = {
    **dict.fromkeys("abbr cite font ins mark q small span sub sup u".split(), "markup"),
    **dict.fromkeys(("em", "i"), "emphasis"),
    **dict.fromkeys(("strong", "b"), "strong"),
    **dict.fromkeys(("code", "kbd"), "code"),
    "a": "link",
}
_NEEDS_NO_CLOSER = frozenset("br hr img input li p td th tr wbr".split())
_UNSAID = frozenset("del rp rt s script strike style".split())
_HIDDEN = re.compile(r"\shidden(?:[>=]|\s++(?:>|[\w-]++=))", re.IGNORECASE)
_STYLE = re.compile(r"""\sstyle=(?:"([^"]*+)|'([^']*+))""", re.IGNORECASE)


def is_hiding(tag: str) -> bool:
    """Whether a start tag, as typed, hides what it holds."""
    style = _STYLE.search(tag)
    look = look_of(style[1] or style[2] or "") if style else ""
    return look in ("gone", "invisible", "sizeless") or bool(_HIDDEN.search(tag))


class InlineHtml:
    """Also keeps Markdown's own pairs, since the two kinds need not nest properly."""

    def __init__(self, builder: Builder, text: str) -> None:
        self._builder = builder
        self._text = text
        #: The open pairs of the block: a tag's name, or nothing for one of Markdown's own.
        self.pairs: list[str] = []
        #: The names of the open elements from the outermost one whose content is not read.
        self.hiding: list[str] = []
        #: The rest of the last superscript or subscript, which was read at its opening tag.
        self.read_whole = range(0)

    def tag(self, typed: str, start: int, end: int) -> None:
        builder, found = self._builder, _TAG.match(typed)
        if not found:
            builder.omit(end)
            return
        closes, name = bool(found[1]), found[2].lower()
        opens = not closes and not typed.endswith("/>") and name not in _NEEDS_NO_CLOSER
        if self.hiding:
            if name == self.hiding[0] and closes:
                self.hiding.pop()
                if not self.hiding:
                    builder.omit(end)
            elif name == self.hiding[0] and opens:
                self.hiding.append(name)
        elif name == "br":
            builder.replace(start, end, "\n")
        elif opens and name not in self._closed_names and "=" not in typed:
            builder.text(start, end)  # no tag, but words such as List<String> or <your name>
        elif opens and (name in _UNSAID or is_hiding(typed)):
            self.hiding.append(name)
        elif (
            opens
            and name in ("sup", "sub")
            and (after := read_html_script(builder, start, self._end_of_line(start), name == "sup"))
        ):
            self.read_whole = range(end, after)
        elif opens and name in _PAIRED:
            builder.open(start)
            self.pairs.append(name)
        elif closes and self.pairs[-1:] == [name]:
            builder.close(end, _PAIRED[self.pairs.pop()])
        else:
            builder.omit(end)

    def end_block(self) -> None:
        self.pairs.clear()
        self.hiding.clear()

    def _end_of_line(self, start: int) -> int:
        found = self._text.find("\n", start, start + 500)
        return found if found >= 0 else start + 500

    @cached_property
    def _closed_names(self) -> set[str]:
        return {name.lower() for name in _CLOSER.findall(self._text)}
