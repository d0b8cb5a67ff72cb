"""Imports and first calls, made while the server is idle so that no request waits for them."""

import re
from functools import lru_cache
from typing import Any

import nutgraf
from nutgraf.characters import HAN_RANGES
from nutgraf.settings import STAGE_SETTINGS
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.features.hover import hover
from nutgraf_lsp.snapshot import Snapshot

_ENGLISH = """\
# The night ferry

The night ferry will sail again in May. Islanders have asked for the night ferry for six years.

The council expects that fares on the ferry will stay low.
"""
_CHINESE = "# 夜间渡轮\n\n夜间渡轮五月恢复运行。岛上的居民一直盼着渡轮。\n\n渡轮的票价不会上涨。\n"
_HAN = re.compile(f"[{HAN_RANGES}]")


def warm_up(analyzer: Analyzer) -> None:
    """Load the chosen plugins. Only built-in ones are tried out: others may be slow or costly."""
    options = analyzer.options
    built_in = [(s, options[s]) for s in STAGE_SETTINGS if _is_built_in(s, options.get(s, ""))]
    _try_out(_ENGLISH, *built_in)
    if _HAN.search(analyzer.snapshot.text, 0, 20_000):
        _try_out(_CHINESE, *built_in)
    analyzer.load_plugins()
    analyzer.read("")


def _is_built_in(stage: str, setting: str) -> bool:
    group = "similarities" if stage == "similarity" else f"{stage}s"
    entry = nutgraf.installed(group).get(setting.partition(":")[0].strip())
    return bool(entry and entry.dist and entry.dist.name == "nutgraf")


@lru_cache(16)
def _try_out(sample: str, *options: tuple[str, Any]) -> None:
    """Hovers on a heading and on a keyword go through every stage."""
    analyzer = Analyzer(Snapshot("", sample, 0, "markdown", "utf-16"), dict(options))
    for offset in (0, *(keyword.spans[-1].start for keyword in analyzer.document_keywords()[:1])):
        hover(analyzer.snapshot.lines.position(offset), True, analyzer)
