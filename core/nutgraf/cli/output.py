"""Results go to standard output, all else to standard error, and no control character to either."""

import errno
import json
import re
import sys
from typing import Any

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_UNSAFE_IN_JSON = re.compile(_CONTROLS.pattern.removesuffix("]") + "\u2028\u2029]")
_FORMULA_START = re.compile(r"""(?:^(?=[\s"]*[-=+@－＝＋＠])|(?<=[\n\t;])(?="?[-=+@－＝＋＠]))""")
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


def printable(text: str) -> str:
    """The text with U+FFFD for each character that could steer a terminal or an editor."""
    return _CONTROLS.sub("\ufffd", text)


def spreadsheet_text(text: str) -> str:
    """The text for a cell, with an apostrophe wherever a spreadsheet could start a formula.

    That is at its start, and after a line break, tab or semicolon, where a spreadsheet that takes
    the file for another dialect would begin a cell.
    """
    return _FORMULA_START.sub("'", printable(text))


def json_line(record: Any) -> str:
    return printable_json(_ENCODER.encode(record))


def printable_json(line: str) -> str:
    """The same JSON, with an escape for each character that could steer a terminal."""
    if line.isprintable():
        return line
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def print_line(text: str = "") -> None:
    print(printable(text))


def print_json(record: Any) -> None:
    """One object on one line."""
    print(json_line(record))


def report(message: object) -> None:
    """One line on standard error."""
    sys.stdout.flush()
    print(f"nutgraf: {printable(' '.join(str(message).splitlines()))}", file=sys.stderr)


def is_closed_pipe(error: OSError) -> bool:
    """Whether whoever read our output has gone. Windows reports that as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows
