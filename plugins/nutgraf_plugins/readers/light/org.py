"""Org, the markup of Emacs's Org mode."""

from nutgraf_plugins.readers.light.inline import InlineRules, paired
from nutgraf_plugins.readers.light.lines import LightMarkup, LineRules, Rule

_INDENT = r"[ \t]*+"
_ENTITIES = {"nbsp": " ", "mdash": "—", "ndash": "–", "ldots": "…", "dots": "…", "to": "→"}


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
            rf"(?i){_INDENT}#\+begin_(src|example|export|comment)\b.*\n", "skip", True, r"#+end_\1"
        ),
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
            rf"{_INDENT}(?:#\+|#\s|:(?=\s)|:[\w-]++:{_INDENT}(?=\n)|\||\+-[-+]|-{{5}}"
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
        (r"\[(?:fn:|cite[:/])(?:[^\[\]]++|\[[^\[\]]*+\])*+\]", "omit"),
        (r"\[\d*+(?:%|/\d*+)\]", "omit"),
        (r"<<[^<>\n]++>>", "omit"),
        (r"@@\w++:[^@]*+@@", "omit"),
        (r"\{\{\{[^{}]++\}\}\}", "omit"),
        (r"\\\(((?:[^\\]++|\\[^()])++)\\\)", "math"),
        (r"\\\[(?:[^\\]++|\\[^\[\]])++\\\]", "omit"),
        (r"\$\$[^$]++\$\$", "omit"),
        (r"\$(?![\s\d])([^$]++)(?<!\s)\$(?!\d)", "math"),
        (paired("="), "code"),
        (paired("~"), "code"),
        (paired("*"), "strong"),
        (paired("/", before=":.~", after="/"), "emphasis"),
        (paired("_"), "markup"),
        (paired("+"), "markup"),
        (r":(?<= :):(?=\s)()", lambda _: "–"),
        (r"\\\\(?= *+$|\s)", "omit"),
        (rf"\\({'|'.join(_ENTITIES)})\b(?:\{{\}})?", _ENTITIES.__getitem__),
    )
