"""Puts the document, the rankings, the style and the script into one file."""

import base64
import hashlib
import json
from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template

from nutgraf import Analysis, Keyword
from nutgraf_plugins.explain.markup import document_html
from nutgraf_plugins.explain.rankings import ranking, slider_limits


def render_page(title: str, analyses: Mapping[str, Analysis], keywords: Sequence[Keyword]) -> str:
    """`analyses` are of one corpus and one budget, by ranker's name. The first is shown first."""
    first = next(iter(analyses.values()))
    limits = slider_limits(first.budget)
    data = {
        "unit": first.budget.unit,
        "limits": limits,
        "start": limits.index(int(first.budget.limit)),
        "rankers": [ranking(name, analysis, limits) for name, analysis in analyses.items()],
        "keywords": [keyword.text for keyword in keywords],
    }
    style, script = _asset("page.css"), _asset("page.js")
    return Template(_asset("page.html")).substitute(
        title=escape(title),
        language=escape(first.corpus.language),
        document=document_html(first.corpus, keywords),
        # With no "<", nothing in the data can end its script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _hash(text: str) -> str:
    """The page's security policy allows its own style and script by these, and nothing else."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
