"""Finds the command among the plugins, runs it, and turns errors into exit statuses."""

import argparse
import inspect
import io
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

from nutgraf import __version__
from nutgraf.cli.output import is_closed_pipe, report
from nutgraf.errors import NutgrafError, NutgrafWarning, PluginError, UsageError
from nutgraf.plugin import registry
from nutgraf.plugin.wiring import Plugin, new_manager

_INTRODUCTION = """\
usage: nutgraf COMMAND [options]

The key sentences and keywords of English and Chinese text.

examples:
  nutgraf summarize report.md -n 3
  nutgraf keywords report.md
  nutgraf summarize --help

commands:"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0, 1 for bad input, 2 for bad usage."""
    for stream in sys.stdout, sys.stderr:
        # A legacy code page cannot hold every language, and would lose text.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    try:
        with _warnings_as_lines():
            status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except NutgrafError as error:
        report(error)
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        if not is_closed_pipe(error):
            report(f"cannot write the results: {error.strerror}")
        # Python flushes once more as it exits, which must not fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0 if is_closed_pipe(error) else 1
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        report("out of memory; split the input up")
        return 1
    return status


@contextmanager
def _warnings_as_lines() -> Iterator[None]:
    usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any) -> None:
        if issubclass(category, NutgrafWarning):
            report(message)
        else:
            usual(message, category, *place)

    with warnings.catch_warnings():
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def _dispatch(argv: list[str]) -> int:
    if argv[:1] == ["--version"]:
        print(f"nutgraf {__version__}")
        return 0
    if not argv or argv[0] in ("-h", "--help"):
        print(_overview(), file=sys.stdout if argv else sys.stderr)
        return 0 if argv else 2
    command = Plugin(argv[0], "run_command")
    manager = new_manager()
    manager.register(command.object)
    description, _, examples = (inspect.getdoc(command.object) or "").partition("\nexamples:")
    parser = _Parser(
        prog=f"nutgraf {argv[0]}",
        description=description,
        epilog=examples and f"examples:{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    try:
        manager.hook.add_arguments(parser=parser)
        return int(manager.hook.run_command(arguments=parser.parse_intermixed_args(argv[1:])) or 0)
    except (NutgrafError, MemoryError):
        raise
    except OSError as error:
        if is_closed_pipe(error):
            raise
        place = f"{error.filename}: " if error.filename else ""
        raise NutgrafError(f"{place}{error.strerror or error}") from error
    except Exception as error:
        raise PluginError(f"{command.label} failed: {registry.describe(error)}") from error


def _overview() -> str:
    lines = [_INTRODUCTION]
    for name in registry.installed("commands"):
        try:
            about = (inspect.getdoc(registry.load("commands", name)) or "").partition("\n")[0]
        except NutgrafError as error:
            about = f"({error})"
        lines.append(f"  {name:<12}{about}")
    return "\n".join(lines)
