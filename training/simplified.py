"""Writes the table from traditional to simplified characters, from OpenCC's dictionaries."""

import opencc

from nutgraf_plugins.language.lexicons import DATA

CREDIT = "# Traditional characters, then their simplified forms. From OpenCC (Apache-2.0)."

convert = opencc.OpenCC("t2s").convert
pairs = {old: new for old in map(chr, range(0x3400, 0xA000)) if (new := convert(old)) != old}
pairs |= {"妳": "你", "牠": "它"}
lines = [CREDIT, "".join(pairs), "".join(pairs.values())]
(DATA / "simplified.txt").write_text("\n".join(lines) + "\n", "utf-8")
