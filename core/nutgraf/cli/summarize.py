import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from nutgraf import cli
from nutgraf.chunks import results_together
from nutgraf.cli import Result, add_each_arguments, run_each
from nutgraf.cli.highlight import highlighted, marks_for_output
from nutgraf.cli.jobs import Method
from nutgraf.cli.markdown import Quote, Subheading
from nutgraf.cli.output import printable
from nutgraf.corpus import Corpus
from nutgraf.document import Document
from nutgraf.errors import NutgrafWarning, UsageError
from nutgraf.outlines import SummarizedSection
from nutgraf.plugin.hookspecs import hookimpl
from nutgraf.results import Summary
from nutgraf.settings import SUMMARY_STAGES


class Summarize:
    """Print the key sentences, one a line.

    examples:
      nutgraf summarize report.md -n 3
      nutgraf summarize report.md --highlight
      nutgraf summarize handbook.md --by-section
      nutgraf summarize notes/*.txt --together --words 120
      nutgraf summarize minutes.txt --query "the budget for next year"
      nutgraf summarize draft-2.md --known draft-1.md
      nutgraf summarize --ranker lexrank:threshold=0.2 --json < article.txt
      nutgraf summarize --jsonl articles.jsonl --jobs 4 > summaries.jsonl
      nutgraf summarize --table tickets.csv --field body -o summarized.csv
      nutgraf summarize docs/ --exclude drafts --markdown > digest.md
    """

    @hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        cli.add_budget_arguments(parser)
        cli.add_input_arguments(parser)
        cli.add_stage_arguments(parser, *SUMMARY_STAGES, "rewriter")
        cli.add_focus_arguments(parser)
        parser.add_argument(
            "--by-section", action="store_true", help="a summary under each heading"
        )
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
        for other in "json", "jsonl", "table", "markdown", "by_section":
            if arguments.highlight and getattr(arguments, other):
                raise UsageError(f"--highlight does not go with --{other.replace('_', '-')}")
        if arguments.context is not None and (arguments.context < 0 or not arguments.highlight):
            raise UsageError("--context takes a number that is not negative, and needs --highlight")
        budget, pipeline = cli.budget_from(arguments), cli.pipeline_from(arguments)
        section_budget = cli.typed_budget_from(arguments)
        query, context = arguments.query, arguments.context
        marks = marks_for_output() if arguments.highlight else None
        result_of = _result if arguments.jsonl is None else _record_only

        def summarize(corpus: Corpus, known: Sequence[Document] | None) -> Result:
            analysis = pipeline.analyze(corpus, budget=budget, query=query, known=known)
            summary = analysis.summary()
            if marks:
                return _result(summary)._replace(lines=highlighted(corpus, summary, marks, context))
            return result_of(summary)

        def summarize_together(sources: Sequence[list[Document]]) -> dict[int, Result]:
            options = {"budget": budget, "query": query}
            found = results_together(pipeline, "summarize", sources, options)
            return {index: result_of(summary) for index, summary in found.items()}

        def outline(corpus: Corpus, known: Sequence[Document] | None) -> Result:
            sections = pipeline.outline(corpus, budget=section_budget, query=query, known=known)
            return _outline_result(sections, len(corpus.documents))

        if arguments.by_section:
            return run_each(arguments, pipeline, _noting_warnings(outline), "sections")
        shortcut = None if marks else summarize_together
        return run_each(arguments, pipeline, _noting_warnings(summarize), "summary", shortcut)


def _noting_warnings(method: Method) -> Method:
    """A plugin's warnings join the note, so that they leave a worker and name their file."""

    def noting(corpus: Corpus, known: Sequence[Document] | None) -> Result:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", NutgrafWarning)
            result = method(corpus, known)
        notes = dict.fromkeys([result.note, *(str(each.message) for each in caught)])
        return result._replace(note="; ".join(filter(None, notes)))

    return noting


def _record_only(summary: Summary) -> Result:
    note = "" if summary else summary.reason or "there is no prose to summarize"
    return Result([], [], summary.to_dict(), note)


def _result(summary: Summary) -> Result:
    _, _, record, note, *_ = _record_only(summary)
    lines = [printable(each.text) for each in summary.statements]
    return Result(lines, [record], record, note, record["text"], _quotes(summary))


def _quotes(summary: Summary) -> list[Quote]:
    places = [(each.text, each.sentences[0]) for each in summary.statements]
    return [(text, sentence.document, sentence.start) for text, sentence in places]


def _outline_result(sections: Sequence[SummarizedSection], documents: int) -> Result:
    objects = [section.to_dict() for section in sections]
    quotes: list[Quote | Subheading] = []
    for section in sections:
        quotes.append(Subheading(section.title))
        quotes += _quotes(section.summary)
    note = _outline_note(sections, documents)
    return Result(_outline_lines(sections), objects, {"sections": objects}, note, quotes=quotes)


def _outline_note(sections: Sequence[SummarizedSection], documents: int) -> str:
    """Why the outline says nothing, or nothing of some of the documents."""
    if not sections:
        return "it has no headings; leave out --by-section"
    if left_out := documents - len({section.document for section in sections}):
        return f"left out {left_out} of the {documents} documents, for lack of headings"
    if any(section.summary for section in sections):
        return ""
    return next(filter(None, (section.summary.reason for section in sections)), "")


def _outline_lines(sections: Sequence[SummarizedSection]) -> list[str]:
    """Each heading as Markdown writes it, with its sentences below and then an empty line."""
    lines = []
    for section in sections:
        lines.append(f"{'#' * max(section.level, 1)} {section.title}")
        lines += [statement.text for statement in section.summary.statements]
        lines.append("")
    return [printable(line) for line in lines[:-1]]
