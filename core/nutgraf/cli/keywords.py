from argparse import ArgumentParser, Namespace
from pathlib import Path

from nutgraf import cli
from nutgraf.plugin.hookspecs import hookimpl


class Keywords:
    """Print the key words and phrases, best first.

    examples:
      nutgraf keywords report.md -n 5
      nutgraf keywords paper.tex --extractor textrank:window=4 --json
    """

    @hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        cli.add_input_arguments(parser)
        cli.add_stage_arguments(parser, "extractor")
        parser.add_argument("-n", "--count", type=int, metavar="N", help="at most N (default 10)")
        parser.add_argument(
            "--known", metavar="FILE", type=Path, action="append", help="favour what is not in FILE"
        )
        parser.add_argument("--together", action="store_true", help="one list for all the files")
        parser.add_argument("--json", action="store_true", help="print one object a line")
        return parser

    @hookimpl
    def run_command(self, arguments: Namespace) -> int:
        pipeline = cli.pipeline_from(arguments)
        inputs = cli.Inputs(pipeline, arguments.files)
        known = [pipeline.read(path) for path in arguments.known or []] or None
        count = cli.settings_from(arguments).get("count", 10)
        groups = [list(inputs)] if arguments.together else ([each] for each in inputs)
        for group in filter(None, groups):
            names, documents = zip(*group, strict=True)
            if len(inputs.names) > 1 and not arguments.together and not arguments.json:
                cli.print_line(f"==> {names[0]} <==")
            for keyword in pipeline.keywords(documents, count=count, known=known):
                if arguments.json:
                    cli.print_json({**keyword.to_dict(), "files": names})
                else:
                    cli.print_line(keyword.text)
        return inputs.status
