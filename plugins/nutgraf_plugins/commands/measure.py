import csv
import io
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import astuple, fields

import nutgraf
from nutgraf import Measures, cli

_COLUMNS = [field.name for field in fields(Measures)]


class Measure:
    """Compare the length, vocabulary and entropy of documents.

    examples:
      nutgraf measure reports/
      nutgraf measure reports/*.pdf --csv > reports.csv
    """

    @nutgraf.hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        cli.add_input_arguments(parser)
        cli.add_exclude_argument(parser)
        cli.add_stage_arguments(parser, "measurer")
        style = parser.add_mutually_exclusive_group()
        style.add_argument("--json", action="store_true", help="print one object a line")
        style.add_argument("--csv", action="store_true", help="print a table for a spreadsheet")
        return parser

    @nutgraf.hookimpl
    def run_command(self, arguments: Namespace) -> int:
        pipeline = cli.pipeline_from(arguments)
        inputs = cli.Inputs(pipeline, arguments.files, arguments.exclude)
        if not arguments.json:
            cli.print_line(_csv("file", _COLUMNS) if arguments.csv else _aligned("file", _COLUMNS))
        for name, document in inputs:
            measures = pipeline.measure(document)
            if arguments.json:
                cli.print_json({"file": name, **measures.to_dict()})
            else:
                cli.print_line((_csv if arguments.csv else _aligned)(name, astuple(measures)))
        return inputs.status


def _aligned(name: str, values: Iterable[object]) -> str:
    """The name goes last, where its width, Chinese or not, moves nothing."""
    texts = (f"{value:.3f}" if isinstance(value, float) else str(value) for value in values)
    cells = (text.rjust(max(len(column), 8)) for text, column in zip(texts, _COLUMNS, strict=True))
    return "  ".join([*cells, name])


def _csv(name: str, values: Iterable[object]) -> str:
    line = io.StringIO()
    # Quotes keep a ; from starting another cell.
    writer = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="")
    writer.writerow([cli.spreadsheet_text(name), *values])
    return line.getvalue()
