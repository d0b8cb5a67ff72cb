"""Puts the document, the rankings, the styles and the scripts into one file."""

import base64
import hashlib
import json
from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from nutgraf import Analysis, BoundBudget, Keyword
from nutgraf_plugins.explain.document import document_html
from nutgraf_plugins.explain.lengths import length_data, slider_budgets
from nutgraf_plugins.explain.origins import origins, parts
from nutgraf_plugins.explain.rankings import ranker_data
from nutgraf_plugins.explain.request import Request, known_data, query_data, query_words

# Each list is joined in this order, and the scripts share one scope.
_STYLES = "theme layout summary side text narrow".split()
_SCRIPTS = """
helpers view controls scrolling address jumps summary strip compare text keywords reasons why start
""".split()
_MOST_NAMES_IN_TITLE = 3


def render_page(
    request: Request, analyses: Mapping[str, Analysis], keywords: Sequence[Keyword]
) -> str:
    """`analyses` are of one corpus and one budget, by ranker's name. The first is shown first."""
    first = next(iter(analyses.values()))
    asked = query_words(first)
    data = _data(request, analyses)
    data["words"] = [
        *({"text": word.text, "key": word.text, "isFromQuery": False} for word in keywords),
        *({"text": word.text, "key": f"query:{word.text}", "isFromQuery": True} for word in asked),
    ]
    style = "\n".join(_asset(f"styles/{name}.css") for name in _STYLES)
    script = "\n".join(['"use strict";', *(_asset(f"scripts/{name}.js") for name in _SCRIPTS)])
    return Template(_asset("page.html")).substitute(
        title=escape(_title(request.names)),
        language=escape(first.corpus.language),
        document=document_html(first.corpus, request.names, [*keywords, *asked]),
        # With no "<", nothing in the data can end its script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def _data(request: Request, analyses: Mapping[str, Analysis]) -> dict[str, Any]:
    first = next(iter(analyses.values()))
    corpus, budgets = first.corpus, slider_budgets(first.budget)
    rankers = [ranker_data(name, analysis, budgets) for name, analysis in analyses.items()]
    picked = {row for each in rankers for summary in each["summaries"] for row in summary["picks"]}
    return {
        "lengths": [length_data(BoundBudget(budget, corpus)) for budget in budgets],
        "firstLength": budgets.index(first.budget.given),
        "rankers": rankers,
        "origins": origins(corpus, request.names, picked),
        "parts": parts(corpus),
        "query": query_data(request, first),
        "known": known_data(request, first),
    }


def _title(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMES_IN_TITLE:
        return f"{names[0]} and {len(names) - 1:,} more files"
    return ", ".join(names)


def _asset(name: str) -> str:
    return files(__package__).joinpath(f"assets/{name}").read_text("utf-8")


def _hash(text: str) -> str:
    """The page's security policy allows its own style and script by these, and nothing else."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
