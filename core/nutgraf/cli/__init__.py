"""The command line. These helpers are public, for the commands that plugins add."""

from nutgraf.batch import check_format
from nutgraf.cli.arguments import (
    add_budget_arguments,
    add_control_arguments,
    add_focus_arguments,
    add_input_arguments,
    add_stage_arguments,
    budget_from,
    keyword_options_from,
    known_from,
    pipeline_from,
    settings_from,
    typed_budget_from,
)
from nutgraf.cli.each import add_each_arguments, run_each
from nutgraf.cli.inputs import Inputs, add_exclude_argument
from nutgraf.cli.jobs import Result
from nutgraf.cli.output import print_json, print_line, printable, report, spreadsheet_text
from nutgraf.cli.process import one_blas_thread

__all__ = [
    "Inputs",
    "Result",
    "add_budget_arguments",
    "add_control_arguments",
    "add_each_arguments",
    "add_exclude_argument",
    "add_focus_arguments",
    "add_input_arguments",
    "add_stage_arguments",
    "budget_from",
    "check_format",
    "keyword_options_from",
    "known_from",
    "one_blas_thread",
    "pipeline_from",
    "print_json",
    "print_line",
    "printable",
    "report",
    "run_each",
    "settings_from",
    "spreadsheet_text",
    "typed_budget_from",
]
