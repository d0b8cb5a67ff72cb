"""Fuzzes a reader, or the sentence splitter. Needs `pip install atheris`.

    python tests/fuzz/fuzz.py latex -max_total_time=60
    python tests/fuzz/fuzz.py splitter -max_total_time=60
    python tests/fuzz/fuzz.py pdf FOLDER_OF_SEED_FILES

What follows the name goes to libFuzzer. Each finding belongs in test_robustness.py.
"""

import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))

with atheris.instrument_imports(include=["nutgraf", "nutgraf_plugins"]):
    import nutgraf
    from fuzz import inputs, invariants

    TARGET = sys.argv.pop(1)
    if TARGET != "splitter":
        nutgraf.installed("readers")[TARGET].load()


def test_one_input(data):
    if TARGET == "splitter":
        invariants.check_splitter(inputs.as_text(data))
    else:
        invariants.check_reader(inputs.in_format(data, TARGET), TARGET)


atheris.Setup(sys.argv, test_one_input)
atheris.Fuzz()
