"""Imports and first calls, made while the server is idle so that no request waits for them."""

import re
from functools import cache

import nutgraf
from nutgraf.characters import HAN_RANGES
from nutgraf_lsp.study import Study

_ENGLISH = "The night ferry sails again. Islanders asked for the ferry.\n\nFares will stay low.\n"
_CHINESE = "夜间渡轮恢复运行。岛上的居民一直盼着渡轮。\n\n票价不会上涨。\n"
_HAN = re.compile(f"[{HAN_RANGES}]")


def warm_up(study: Study) -> None:
    """Load the chosen plugins, but try out only the defaults: others may be slow or costly."""
    _try_defaults(_ENGLISH)
    if _HAN.search(study.snapshot.text, 0, 20_000):
        _try_defaults(_CHINESE)
    study.read("")
    study.load_plugins()


@cache
def _try_defaults(sample: str) -> None:
    nutgraf.summarize(sample, format="markdown")
    nutgraf.keywords(sample)
