from argparse import ArgumentParser, Namespace

from nutgraf import cli
from nutgraf.plugin.hookspecs import hookimpl


class Sentences:
    """Print every sentence of the prose, one a line.

    examples:
      nutgraf sentences report.md
      nutgraf sentences talk.srt --json
    """

    @hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        cli.add_input_arguments(parser)
        cli.add_exclude_argument(parser)
        parser.add_argument("--json", action="store_true", help="print one object a line")
        return parser

    @hookimpl
    def run_command(self, arguments: Namespace) -> int:
        pipeline = cli.pipeline_from(arguments)
        inputs = cli.Inputs(pipeline, arguments.files, arguments.exclude)
        for name, document in inputs:
            if len(inputs.names) > 1 and not arguments.json:
                cli.print_line(f"==> {name} <==")
            for sentence in pipeline.sentences(document):
                if arguments.json:
                    cli.print_json({**sentence.to_dict(), "files": [name]})
                else:
                    cli.print_line(sentence.text)
        return inputs.status
