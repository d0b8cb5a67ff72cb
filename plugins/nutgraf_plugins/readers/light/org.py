"""Org, the markup of Emacs's Org mode."""

import re
from collections.abc import Iterator

from nutgraf import Extra
from nutgraf_plugins.readers.extras import Read, code_block, pipe_table
from nutgraf_plugins.readers.light.inline import InlineRules, paired
from nutgraf_plugins.readers.light.lines import LightMarkup, LineRules, Rule

_INDENT = r"[ \t]*+"
_ENTITIES = {"nbsp": " ", "mdash": "—", "ndash": "–", "ldots": "…", "dots": "…", "to": "→"}
_MACRO = re.compile(r"#\+(?:macro: ++([\w-]++)|(title|author|date):)([^$\n]*+)\n", re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*[^\s]")


def _source_block(source: str, start: int, end: int, _: Read) -> Iterator[Extra]:
    lines = list(_LINE.finditer(source, start, end))
    if len(lines) > 2:
        yield from code_block(source, lines[1].start(), lines[-2].end())


class Org(LightMarkup):
    """Org."""

    lines = LineRules(
        # A subtree that is commented out, or not for export, runs to the next heading as high.
        Rule(r"(\*++) (?:COMMENT\b|.*:noexport:).*\n(?:(?!\*++ ).*\n|\1\*++ .*\n)*+", "skip", True),
        Rule(
            r"(?P<level>\*++) ++(?:(?:TODO|DONE|NEXT|WAITING|CANCELLED) ++)?(?:\[#\w\] ++)?"
            r"(?P<text>(?:[ \t]*+(?!:[\w@#%:]++(?<=:)[ \t]*+\n)\S++)*+).*\n",
            "heading",
            True,
        ),
        Rule(r"(?i)#\+title:(?P<text>.*)\n", "title", True),
        Rule(
            rf"(?i){_INDENT}#\+begin_(src|example)\b.*\n", "skip", True, r"#+end_\1", _source_block
        ),
        Rule(rf"(?:{_INDENT}\|.*\n)++", "skip", True, extras=pipe_table),
        Rule(rf"(?i){_INDENT}#\+begin_(export|comment)\b.*\n", "skip", True, r"#+end_\1"),
        Rule(rf"(?i){_INDENT}#\+(?:begin|end)_quote\b.*\n", "quote", True),
        Rule(rf"(?i){_INDENT}:(?:properties|logbook|results):{_INDENT}\n", "skip", True, ":end:"),
        Rule(
            rf"{_INDENT}\\begin\{{((?:equation|align|gather|tabular|table|figure)\*?)\}}.*\n",
            "skip",
            True,
            r"\\end{\1}",
        ),
        Rule(rf"{_INDENT}\\\[{_INDENT}\n", "skip", True, r"\\]"),
        Rule(rf"{_INDENT}\$\${_INDENT}\n", "skip", True, "$$"),
        Rule(
            rf"{_INDENT}(?:#\+|#\s|:(?=\s)|:[\w-]++:{_INDENT}(?=\n)|\+-[-+]|-{{5}}"
            rf"|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):)(?:(?<=\n)|.*\n)",
            "skip",
            True,
        ),
        Rule(r"\[fn:[\w-]++\].*\n(?:[^\s*#].*\n)*+", "skip", True),
        Rule(
            rf"{_INDENT}(?:[-+]|(?<=[ \t])\*|\d{{1,3}}[.)]) ++(?:\[[ xX-]\] )?", "list_item", True
        ),
    )
    inline = InlineRules(
        (r"\[\[[^\[\]]++\]\[([^\[\]]++)\]\]", "link"),
        (r"\[\[[^\[\]]++(?i:(?<=\.png|\.jpg|\.gif|\.svg)|(?<=\.jpeg|\.webp))\]\]", "omit"),
        (r"\[\[(?:file:|[*#])?([^\[\]]++)\]\]", "code"),
        (r"\[fn:(?:[^\[\]]++|\[[^\[\]]*+\])*+\]", "omit"),
        (r"\[cite/[ta][\w/]*+:([^\[\]]++)\]", "placeholder"),
        (r"\[cite[\w/]*+:([^\[\]]++)\]", "citation"),
        (r"\[\d*+(?:%|/\d*+)\]", "omit"),
        (r"<<<([^<>\n]++)>>>", "markup"),
        (r"<<[^<>\n]++>>", "omit"),
        (r"@@\w++:[^@]*+@@", "omit"),
        (r"\{\{\{([^{}]++)\}\}\}", "variable"),
        (r"\\\(((?:[^\\]++|\\[^()])++)\\\)", "math"),
        (r"\\\[(?:[^\\]++|\\[^\[\]])++\\\]", "omit"),
        (r"\$\$[^$]++\$\$", "omit"),
        (r"\$(?![\s\d])([^$]++)(?<!\s)\$(?!\d)", "math"),
        (paired("="), "code"),
        (paired("~"), "code"),
        (paired("*"), "strong"),
        (paired("/", before=":.~", after="/"), "emphasis"),
        (paired("_"), "markup"),
        (r"\+(?=[^\W\d])" + paired("+").removeprefix(r"\+"), "omit"),
        (r":(?<= :):(?=\s)()", lambda _: "–"),
        (r"\\\\(?= *+$|\s)", "omit"),
        (rf"\\({'|'.join(_ENTITIES)})\b(?:\{{\}})?", _ENTITIES.__getitem__),
    )

    def definitions(self, text: str) -> Iterator[tuple[str, int, str]]:
        for found in _MACRO.finditer(text):
            yield found[1] or found[2], 0, found[3]
