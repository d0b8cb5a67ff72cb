"""Results go to standard output, all else to standard error, and no control character to either."""

import json
import re
import sys
from typing import Any

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_UNSAFE_IN_JSON = re.compile(_CONTROLS.pattern.removesuffix("]") + "\u2028\u2029]")


def printable(text: str) -> str:
    """The text with U+FFFD for each character that could steer a terminal or an editor."""
    return _CONTROLS.sub("\ufffd", text)


def json_line(record: Any) -> str:
    line = json.dumps(record, ensure_ascii=False)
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
