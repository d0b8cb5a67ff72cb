from argparse import ArgumentParser, Namespace
from pathlib import Path

from nutgraf import cli
from nutgraf.plugin.hookspecs import hookimpl


class Summarize:
    """Print the key sentences, one a line.

    examples:
      nutgraf summarize report.md -n 3
      nutgraf summarize notes/*.txt --together --words 120
      nutgraf summarize minutes.txt --query "the budget for next year"
      nutgraf summarize draft-2.md --known draft-1.md
      nutgraf summarize --ranker lexrank:threshold=0.2 --json < article.txt
    """

    @hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        cli.add_budget_arguments(parser)
        cli.add_input_arguments(parser)
        cli.add_stage_arguments(parser, "similarity", "ranker", "selector")
        parser.add_argument("--query", metavar="Q", help="favour the sentences about this")
        parser.add_argument(
            "--known", metavar="FILE", type=Path, action="append", help="favour what is not in FILE"
        )
        parser.add_argument("--together", action="store_true", help="one summary of all the files")
        parser.add_argument("--json", action="store_true", help="print one object a line")
        return parser

    @hookimpl
    def run_command(self, arguments: Namespace) -> int:
        budget, pipeline = cli.budget_from(arguments), cli.pipeline_from(arguments)
        inputs = cli.Inputs(pipeline, arguments.files)
        known = [pipeline.read(path) for path in arguments.known or []] or None
        groups = [list(inputs)] if arguments.together else ([each] for each in inputs)
        for group in filter(None, groups):
            names, documents = zip(*group, strict=True)
            analysis = pipeline.analyze(
                documents, budget=budget, query=arguments.query, known=known
            )
            summary = analysis.summary()
            label = ", ".join(map(inputs.describe, names))
            if not len(analysis.corpus):
                inputs.fail(f"{label}: there is no prose to summarize")
                continue
            if not summary.sentences:
                cli.report(f"{label}: {analysis.budget.shortfall()}")
            if arguments.json:
                cli.print_json({**summary.to_dict(), "files": names})
                continue
            if len(inputs.names) > 1 and not arguments.together:
                cli.print_line(f"==> {label} <==")
            for sentence in summary.sentences:
                cli.print_line(sentence.text)
        return inputs.status
