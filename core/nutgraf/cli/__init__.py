"""The command line. These helpers are public, for the commands that plugins add."""

from nutgraf.cli.arguments import (
    add_budget_arguments,
    add_focus_arguments,
    add_input_arguments,
    add_stage_arguments,
    budget_from,
    known_from,
    pipeline_from,
    settings_from,
)
from nutgraf.cli.inputs import Inputs
from nutgraf.cli.output import print_json, print_line, printable, report

__all__ = [
    "Inputs",
    "add_budget_arguments",
    "add_focus_arguments",
    "add_input_arguments",
    "add_stage_arguments",
    "budget_from",
    "known_from",
    "pipeline_from",
    "print_json",
    "print_line",
    "printable",
    "report",
    "settings_from",
]
