from argparse import ArgumentParser, Namespace
from pathlib import Path

import nutgraf
from nutgraf import NutgrafError, cli


class Background:
    """Count the words of your own collection, for use as --background.

    examples:
      nutgraf background contracts/ -o contracts.json.gz
      nutgraf keywords lease.txt --background contracts.json.gz
    """

    @nutgraf.hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        cli.add_input_arguments(parser)
        cli.add_exclude_argument(parser)
        parser.add_argument(
            "-o",
            "--output",
            type=Path,
            required=True,
            metavar="FILE",
            help="where to save the counts",
        )
        parser.add_argument(
            "--min-documents",
            type=int,
            default=1,
            metavar="N",
            help="leave out the words of fewer than N documents",
        )
        return parser

    @nutgraf.hookimpl
    def run_command(self, arguments: Namespace) -> int:
        output: Path = arguments.output
        # The project's settings may name the very background that is yet to be made.
        settings = cli.settings_from(arguments)
        pipeline = nutgraf.Pipeline(
            tokenizer=settings.get("tokenizer"),
            plugins=settings.get("plugins", ()),
            language=settings.get("language"),
            format=arguments.format,
            encoding=arguments.encoding,
        )
        inputs = cli.Inputs(pipeline, arguments.files, arguments.exclude)
        nutgraf.stored.check_output(output, "background", set(inputs.names) - inputs.found)
        # An earlier run may have left its output in a folder that is counted.
        inputs.names = [name for name in inputs.names if Path(name).resolve() != output.resolve()]
        corpora = (pipeline.tokenize(document) for _, document in inputs)
        background = nutgraf.Background.count(corpora, arguments.min_documents)
        if not background.terms:
            raise NutgrafError("there are no words to count, so nothing was saved")
        background.save(output)
        cli.report(f"{output}: {len(background.terms)} terms from {background.documents} documents")
        return inputs.status
