import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

import nutgraf
from nutgraf import UsageError, cli


class Score:
    """Judge a summary, whoever wrote it, against its source and any references.

    examples:
      nutgraf score summary.txt report.md
      nutgraf summarize report.md | nutgraf score - report.md --reference abstract.txt
      nutgraf score update.txt draft-2.md --known draft-1.md --json
    """

    @nutgraf.hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        parser.add_argument("summary", metavar="SUMMARY", help="a file; - is standard input")
        parser.add_argument("files", nargs="+", metavar="SOURCE", help="what it summarizes")
        cli.add_input_arguments(parser, with_files=False)
        cli.add_stage_arguments(parser, "scorer")
        for name, help in ("reference", "a good summary, for ROUGE"), ("known", "already read"):
            parser.add_argument(f"--{name}", metavar="FILE", type=Path, action="append", help=help)
        parser.add_argument("--json", action="store_true", help="print one object")
        return parser

    @nutgraf.hookimpl
    def run_command(self, arguments: Namespace) -> int:
        if arguments.summary == "-" and "-" in arguments.files:
            raise UsageError("standard input can be the summary or the source, not both")
        pipeline = cli.pipeline_from(arguments)
        inputs = cli.Inputs(pipeline, arguments.files)
        # --format is about the source. An empty summary is a bad one, not bad input.
        by_extension = pipeline.replace(format=None)
        piped = arguments.summary == "-"
        summary = nutgraf.files.read_stream(sys.stdin.buffer) if piped else Path(arguments.summary)
        scores = pipeline.score(
            by_extension.read(summary),
            [inputs.read(name) for name in inputs.names],
            references=[by_extension.read(path) for path in arguments.reference or []],
            known=arguments.known,
        )
        if arguments.json:
            cli.print_json(scores.to_dict())
        else:
            for name, value in asdict(scores).items():
                if value is not None:
                    cli.print_line(f"{name:<16}{value:8.4f}")
        return 0
