"""The formulas in an OpenDocument file, each of which is a MathML document of its own."""

import posixpath
import re
import zipfile
from typing import Any

from nutgraf_plugins.readers.archives import attribute, read_part
from nutgraf_plugins.readers.extras import plain_text

_PREFIX = re.compile(r"(?<=<)(/?)\w++:")
_LAYOUT = re.compile(r"(?<=>)\s++(?=<)")
_ROOT = re.compile(r"(?:<[?!][^<>]*+>)*+<math\b")
# In bytes of XML, and in characters. What is longer is no part of a sentence.
_LARGEST_PART = 100_000
_LONGEST_FORMULA = 200


class Formulas:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._sizes = {part.filename: part.file_size for part in archive.infolist()}
        self._texts: dict[str, str] = {}

    def in_frame(self, frame: Any) -> str:
        """A formula as it would be typed, such as "1/2". Empty for a picture or a chart."""
        folder = attribute(frame.find("{*}object"), "href")
        name = posixpath.normpath(posixpath.join(folder, "content.xml"))
        if not folder or not 0 < self._sizes.get(name, 0) <= _LARGEST_PART:
            return ""
        if name not in self._texts:
            self._texts[name] = _typed(read_part(self._archive, name).decode(errors="replace"))
        return self._texts[name]


def _typed(xml: str) -> str:
    from nutgraf_plugins.readers.html import read_chapter  # slow to import, and seldom needed

    mathml = _LAYOUT.sub("", _PREFIX.sub(r"\1", xml.lstrip("\ufeff \r\n")))
    text = plain_text(read_chapter(mathml)) if _ROOT.match(mathml) else ""
    return text if len(text) <= _LONGEST_FORMULA else f"{text[:_LONGEST_FORMULA]}…"
