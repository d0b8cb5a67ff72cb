from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from nutgraf import cli
from nutgraf.cli.each import Result, add_each_arguments, run_each
from nutgraf.cli.highlight import highlighted, marks_for_output
from nutgraf.cli.output import printable
from nutgraf.corpus import Corpus
from nutgraf.document import Document
from nutgraf.errors import UsageError
from nutgraf.plugin.hookspecs import hookimpl


class Summarize:
    """Print the key sentences, one a line.

    examples:
      nutgraf summarize report.md -n 3
      nutgraf summarize report.md --highlight
      nutgraf summarize notes/*.txt --together --words 120
      nutgraf summarize minutes.txt --query "the budget for next year"
      nutgraf summarize draft-2.md --known draft-1.md
      nutgraf summarize --ranker lexrank:threshold=0.2 --json < article.txt
      nutgraf summarize --jsonl articles.jsonl --jobs 4 > summaries.jsonl
    """

    @hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        cli.add_budget_arguments(parser)
        cli.add_input_arguments(parser)
        cli.add_stage_arguments(parser, "similarity", "ranker", "selector")
        cli.add_focus_arguments(parser)
        parser.add_argument(
            "--highlight", action="store_true", help="mark the sentences in the text around them"
        )
        parser.add_argument(
            "--context", type=int, metavar="N", help="with --highlight, N sentences on either side"
        )
        add_each_arguments(parser)
        return parser

    @hookimpl
    def run_command(self, arguments: Namespace) -> int:
        if arguments.highlight and (arguments.json or arguments.jsonl):
            raise UsageError("--highlight goes with neither --json nor --jsonl")
        if arguments.context is not None and (arguments.context < 0 or not arguments.highlight):
            raise UsageError("--context takes a number that is not negative, and needs --highlight")
        budget, pipeline = cli.budget_from(arguments), cli.pipeline_from(arguments)
        query, context = arguments.query, arguments.context
        marks = marks_for_output() if arguments.highlight else None

        def summarize(corpus: Corpus, known: Sequence[Document] | None) -> Result:
            analysis = pipeline.analyze(corpus, budget=budget, query=query, known=known)
            summary, note = analysis.summary(), ""
            if not summary.sentences:
                note = analysis.budget.shortfall() if corpus else "there is no prose to summarize"
            if marks:
                lines = highlighted(corpus, summary, marks, context)
            else:
                lines = [printable(sentence.text) for sentence in summary.sentences]
            record = summary.to_dict()
            return Result(lines, [record], record, note)

        return run_each(arguments, pipeline, summarize)
