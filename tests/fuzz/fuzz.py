"""Fuzzes a reader, or the sentence splitter. Needs `pip install atheris`.

    python tests/fuzz/fuzz.py latex -max_total_time=60
    python tests/fuzz/fuzz.py splitter -max_total_time=60
    python tests/fuzz/fuzz.py pdf FOLDER_OF_SEED_FILES

What follows the name goes to libFuzzer. Each finding belongs in test_robustness.py.
"""

import json
import sys

import atheris

with atheris.instrument_imports(include=["nutgraf", "nutgraf_plugins"]):
    import invariants

    import nutgraf

    TARGET = sys.argv.pop(1)
    if TARGET != "splitter":
        nutgraf.installed("readers")[TARGET].load()


def as_text(data):
    """A byte is an ASCII character or a piece of markup, so that mutations get far quickly."""
    pieces = invariants.PIECES
    return "".join(chr(byte) if byte < 128 else pieces[(byte - 128) % len(pieces)] for byte in data)


def test_one_input(data):
    if TARGET == "splitter":
        invariants.check_splitter(as_text(data))
    elif TARGET == "ipynb" and len(data) % 8:
        cell = {"cell_type": "markdown", "source": as_text(data).splitlines(keepends=True)}
        invariants.check_reader(json.dumps({"cells": [cell]}, indent=1), TARGET)
    else:
        invariants.check_reader(
            as_text(data) if TARGET in invariants.TEXT_FORMATS else data, TARGET
        )


atheris.Setup(sys.argv, test_one_input)
atheris.Fuzz()
