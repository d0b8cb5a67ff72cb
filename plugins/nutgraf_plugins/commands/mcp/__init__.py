"""`nutgraf mcp`: nutgraf's functions as tools for an assistant, on the files of one folder."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import nutgraf
from nutgraf import UsageError, cli
from nutgraf_plugins.commands.mcp.folder import Folder


class Mcp:
    """Serve a folder's documents to an assistant, by the Model Context Protocol.

    It speaks over standard input and output, and reads no file outside the folder.

    examples:
      nutgraf mcp ~/notes
    """

    @nutgraf.hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        # An assistant's client starts the server anywhere, so the working folder means nothing.
        parser.add_argument(
            "project_folder", type=Path, metavar="FOLDER", help="the documents to serve"
        )
        cli.add_stage_arguments(parser, "ranker", "focuser", "extractor")
        return parser

    @nutgraf.hookimpl
    def run_command(self, arguments: Namespace) -> int:
        folder = Folder(arguments.project_folder, cli.pipeline_from(arguments))
        try:
            from nutgraf_plugins.commands.mcp.server import server_for
        except ImportError as error:
            raise UsageError(
                f'this needs {error.name}: in the nutgraf clone, run pip install ".[mcp]"'
            ) from error
        budget, keyword_options = cli.budget_from(arguments), cli.keyword_options_from(arguments)
        server_for(folder, budget, keyword_options).run("stdio")
        return 0
