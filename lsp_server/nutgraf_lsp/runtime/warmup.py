"""Imports and first calls, made while the server is idle so that no request waits for them."""

import contextlib
import re
from functools import lru_cache

import nutgraf
from nutgraf import NutgrafError
from nutgraf.characters import HAN_RANGES
from nutgraf.settings import STAGE_GROUPS
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.features.choices import describe_rankers
from nutgraf_lsp.features.hover import hover
from nutgraf_lsp.options import Layer, Options, plugin_name
from nutgraf_lsp.runtime import jobs
from nutgraf_lsp.session import Session
from nutgraf_lsp.snapshot import Snapshot

_ENGLISH = """\
# The night ferry

The night ferry will sail again in May. Islanders have asked for the night ferry for six years.

The council expects that fares on the ferry will stay low.
"""
_CHINESE = "# 夜间渡轮\n\n夜间渡轮五月恢复运行。岛上的居民一直盼着渡轮。\n\n渡轮的票价不会上涨。\n"
_HAN = re.compile(f"[{HAN_RANGES}]")

_lane = jobs.Lane(1)


def warm_up(session: Session, snapshot: Snapshot | None = None) -> None:
    """Load what a document will need. With none, load what any will, and report wrong settings."""
    uri, format = (snapshot.uri, snapshot.format) if snapshot else ("", "text")
    samples = [_ENGLISH]
    if snapshot and _HAN.search(snapshot.text, 0, 20_000):
        samples.append(_CHINESE)

    def work(analyzer: Analyzer) -> None:
        analyzer.load_plugins()
        # Only built-in plugins are tried out: others may be slow or costly.
        chosen = analyzer.options.pick(*STAGE_GROUPS).items()
        for sample in samples:
            _try_out(sample, *(setting for setting in chosen if _is_built_in(*setting)))
        analyzer.pipeline().read("", format=format)
        if not session.editor.can_ask:  # its actions then list the rankers
            describe_rankers(import_others=False)

    async def quietly() -> None:
        with contextlib.suppress(NutgrafError):  # the request that meets it will report it
            job = await session.start(_lane, uri, work, warns=snapshot is None)
            await job.result

    session.editor.in_background(quietly())


def _is_built_in(stage: str, setting: str) -> bool:
    entry = nutgraf.installed(STAGE_GROUPS[stage]).get(plugin_name(setting))
    return bool(entry and entry.dist and entry.dist.name == "nutgraf")


@lru_cache(16)
def _try_out(sample: str, *settings: tuple[str, str]) -> None:
    """Hovers on a heading and on a keyword go through every stage."""
    snapshot = Snapshot("", sample, 0, "markdown", "utf-16")
    analyzer = Analyzer(snapshot, Options([Layer(dict(settings))]))
    for offset in (0, *(keyword.spans[-1].start for keyword in analyzer.document_keywords()[:1])):
        hover(snapshot.lines.position(offset), True, analyzer)
