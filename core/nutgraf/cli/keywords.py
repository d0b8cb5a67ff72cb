from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from nutgraf import cli
from nutgraf.cli.each import Result, add_each_arguments, run_each
from nutgraf.cli.output import printable
from nutgraf.corpus import Corpus
from nutgraf.document import Document
from nutgraf.plugin.hookspecs import hookimpl


class Keywords:
    """Print the key words and phrases, best first.

    examples:
      nutgraf keywords report.md -n 5
      nutgraf keywords paper.tex --extractor textrank:window=4 --json
      nutgraf keywords --jsonl articles.jsonl --jobs 4 > keywords.jsonl
    """

    @hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        cli.add_input_arguments(parser)
        cli.add_stage_arguments(parser, "extractor")
        parser.add_argument("-n", "--count", type=int, metavar="N", help="at most N (default 10)")
        cli.add_focus_arguments(parser, with_query=False)
        add_each_arguments(parser)
        return parser

    @hookimpl
    def run_command(self, arguments: Namespace) -> int:
        pipeline = cli.pipeline_from(arguments)
        count = cli.settings_from(arguments).get("count", 10)

        def extract(corpus: Corpus, known: Sequence[Document] | None) -> Result:
            keywords = pipeline.keywords(corpus, count=count, known=known)
            objects = [keyword.to_dict() for keyword in keywords]
            lines = [printable(keyword.text) for keyword in keywords]
            note = "" if keywords else "there are no keywords in it"
            return Result(lines, objects, {"keywords": objects}, note)

        return run_each(arguments, pipeline, extract)
