from argparse import ArgumentParser, Namespace

from nutgraf import cli
from nutgraf.plugin import registry
from nutgraf.plugin.hookspecs import GROUPS, hookimpl


class Plugins:
    """List the installed plugins.

    examples:
      nutgraf plugins
    """

    @hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        return parser

    @hookimpl
    def run_command(self, arguments: Namespace) -> int:
        for group in GROUPS.values():
            cli.print_line(f"{group}: {', '.join(registry.installed(group))}")
        return 0
