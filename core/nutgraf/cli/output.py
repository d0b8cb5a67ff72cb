"""Results go to standard output, all else to standard error, and no control character to either."""

import json
import re
import sys
from typing import Any

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_UNSAFE_IN_JSON = re.compile(_CONTROLS.pattern.removesuffix("]") + "\u2028\u2029]")


def print_line(text: str = "") -> None:
    print(_CONTROLS.sub("\ufffd", text))


def print_json(record: Any) -> None:
    """One object on one line."""
    line = json.dumps(record, ensure_ascii=False)
    print(_UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line))


def report(message: object) -> None:
    """One line on standard error."""
    sys.stdout.flush()
    line = _CONTROLS.sub("\ufffd", " ".join(str(message).splitlines()))
    print(f"nutgraf: {line}", file=sys.stderr)
