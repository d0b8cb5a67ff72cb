from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from nutgraf import cli
from nutgraf.chunks import results_together
from nutgraf.cli import Result, add_each_arguments, run_each
from nutgraf.cli.output import printable
from nutgraf.corpus import Corpus
from nutgraf.document import Document
from nutgraf.plugin.hookspecs import hookimpl
from nutgraf.results import Keyword


class Keywords:
    """Print the key words and phrases, best first.

    examples:
      nutgraf keywords report.md -n 5
      nutgraf keywords paper.tex --extractor textrank:window=4 --json
      nutgraf keywords post.md --vocabulary tags.txt --ignore nutgraf
      nutgraf keywords --jsonl articles.jsonl --jobs 4 > keywords.jsonl
      nutgraf keywords --table tickets.csv --field body -o tagged.csv
    """

    @hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        cli.add_input_arguments(parser)
        cli.add_stage_arguments(parser, "extractor")
        parser.add_argument("-n", "--count", type=int, metavar="N", help="at most N (default 10)")
        cli.add_control_arguments(parser)
        cli.add_focus_arguments(parser, with_query=False)
        add_each_arguments(parser)
        return parser

    @hookimpl
    def run_command(self, arguments: Namespace) -> int:
        pipeline = cli.pipeline_from(arguments)
        options = cli.keyword_options_from(arguments)
        # A wrong option is one mistake, and not one in every file.
        pipeline.keywords(Document("", ()), **options)
        result_of = _result if arguments.jsonl is None else _record_only

        def extract(corpus: Corpus, known: Sequence[Document] | None) -> Result:
            return result_of(pipeline.keywords(corpus, known=known, **options))

        def extract_together(sources: Sequence[list[Document]]) -> dict[int, Result]:
            found = results_together(pipeline, "keywords", sources, options)
            return {index: result_of(keywords) for index, keywords in found.items()}

        return run_each(arguments, pipeline, extract, "keywords", extract_together)


def _record_only(keywords: list[Keyword]) -> Result:
    objects = [keyword.to_dict() for keyword in keywords]
    note = "" if keywords else "there are no keywords in it"
    return Result([], objects, {"keywords": objects}, note)


def _result(keywords: list[Keyword]) -> Result:
    lines = [printable(keyword.text) for keyword in keywords]
    quotes = [(each.text, *span[:2]) for each in keywords for span in each.spans[:1]]
    return _record_only(keywords)._replace(lines=lines, cell="; ".join(lines), quotes=quotes)
