import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

import nutgraf
from nutgraf import NutgrafError, cli, files
from nutgraf.settings import SUMMARY_STAGES
from nutgraf_plugins.explain import Request, render_page

_RIVALS = ("lead", "textrank", "features")


class Explain:
    """Write a web page with the summary, and why each sentence was chosen or left out.

    examples:
      nutgraf explain report.md -o report.html
      nutgraf explain report.md -o report.html --ranker lexrank --compare lsa --compare kl
    """

    @nutgraf.hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        cli.add_budget_arguments(parser)
        cli.add_input_arguments(parser)
        cli.add_exclude_argument(parser)
        cli.add_stage_arguments(parser, *SUMMARY_STAGES, "extractor")
        cli.add_focus_arguments(parser)
        parser.add_argument("-o", "--output", type=Path, required=True, metavar="PAGE")
        parser.add_argument(
            "--compare",
            metavar="RANKER",
            action="append",
            help=f"show this ranker too; repeatable (default {', '.join(_RIVALS)})",
        )
        parser.add_argument("--count", type=int, metavar="N", help="N keywords (default 10)")
        cli.add_control_arguments(parser)
        return parser

    @nutgraf.hookimpl
    def run_command(self, arguments: Namespace) -> int:
        settings, budget = cli.settings_from(arguments), cli.budget_from(arguments)
        pipeline = cli.pipeline_from(arguments)
        rankers = [settings.get("ranker", "auto"), *(arguments.compare or _RIVALS)]
        pipelines = {ranker: pipeline.replace(ranker=ranker) for ranker in rankers}
        inputs = cli.Inputs(pipeline, arguments.files, arguments.exclude)
        sources = [*inputs.names, *(arguments.known or ())]
        files.check_output(arguments.output, "page", _is_our_page, sources)
        corpus = pipeline.tokenize([inputs.read(name) for name in inputs.names])
        known = cli.known_from(arguments, pipeline)
        if not len(corpus):
            label = ", ".join(map(inputs.describe, inputs.names))
            raise NutgrafError(f"{label}: there is no prose to explain")
        analyses = {
            name: each.analyze(corpus, budget=budget, query=arguments.query, known=known)
            for name, each in pipelines.items()
        }
        keywords = pipeline.keywords(corpus, known=known, **cli.keyword_options_from(arguments))
        request = Request(
            names=_short_names([Path(inputs.describe(name)) for name in inputs.names]),
            query=arguments.query,
            known_names=_short_names(arguments.known or []),
        )
        page = render_page(request, analyses, keywords)
        files.write_bytes(arguments.output, page.encode(errors="replace"))
        return 0


def _short_names(paths: Sequence[Path]) -> list[str]:
    """A page may be mailed, so it names folders only if files cannot be told apart without them."""
    names = [path.name for path in paths]
    if len(set(names)) == len(names):
        return names
    whole = [path.resolve() for path in paths]
    try:
        shared = os.path.commonpath([path.parent for path in whole])
    except ValueError:  # on different drives
        return list(map(str, whole))
    return [path.relative_to(shared).as_posix() for path in whole]


def _is_our_page(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(1 << 20).partition(b"<style>")[0]
    return head.startswith(b"<!doctype html>") and " · nutgraf</title>".encode() in head
