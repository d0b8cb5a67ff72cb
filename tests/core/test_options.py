"""An option's text becomes a value of the type that the plugin's author wrote."""

import sys

import pytest

import nutgraf

PLUGIN = """
{future}
import enum
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Optional

import nutgraf

if TYPE_CHECKING:
    from decimal import Decimal

class Side(enum.Enum):
    PORT = "left"

@dataclass
class Trial:
    weights: tuple[float, ...] = ()
    sizes: list[int] | None = None
    pair: tuple[str, int] = ("", 0)
    names: Sequence[str] = ()
    mode: Literal["list", "int", 3] = "list"
    limit: Optional[int] = 1
    either: str | int = ""
    loud: bool = False
    file: Path | None = None
    side: Side | None = None
    hidden: "int | Decimal" = 0

    @nutgraf.hookimpl(wrapper=True)
    def rank(self):
        SEEN.append(self)
        return (yield)

SEEN = []
"""


@pytest.fixture(params=["", "from __future__ import annotations"])
def value_of(request, tmp_path, monkeypatch):
    """Installs the plugin above, and gives the value that it receives for an option."""
    name = f"trial{request.param_index}"
    (tmp_path / f"{name}.py").write_text(PLUGIN.format(future=request.param))
    (record := tmp_path / f"{name}-1.dist-info").mkdir()
    (record / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (record / "entry_points.txt").write_text(f"[nutgraf.wrappers]\n{name} = {name}:Trial\n")
    monkeypatch.syspath_prepend(tmp_path)

    def value_of(option, text):
        nutgraf.Pipeline(plugins=[f"{name}:{option}={text}"]).summarize("The ferry is back.")
        return getattr(sys.modules[name].SEEN[-1], option)

    return value_of


def test_each_type_is_converted(value_of):
    for option, text, expected in [
        ("weights", "1, 0.5", "(1.0, 0.5)"),
        ("sizes", "1,2", "[1, 2]"),
        ("sizes", "none", "None"),
        ("pair", "7,7", "('7', 7)"),
        ("names", "ferry,night ship", "('ferry', 'night ship')"),
        ("mode", "int", "'int'"),
        ("mode", "3", "3"),
        ("limit", "None", "None"),
        ("either", "12", "12"),
        ("either", "twelve", "'twelve'"),
        ("loud", "Yes", "True"),
        ("side", "left", "<Side.PORT: 'left'>"),
        ("hidden", "4", "4"),
    ]:
        assert repr(value_of(option, text)) == expected
    assert value_of("file", "a/b.txt").name == "b.txt"


def test_a_text_of_another_type_is_refused(value_of):
    for option, text in [("weights", "1,x"), ("pair", "7"), ("mode", "set"), ("loud", "maybe")]:
        with pytest.raises(nutgraf.UsageError, match=f"{option} takes .*, not '{text}'"):
            value_of(option, text)
