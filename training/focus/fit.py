"""Rebuilds the default focuser's model.

Usage: python training/focus/fit.py DATA_FOLDER                  fits the shipped model
       python training/focus/fit.py DATA_FOLDER HELD_OUT_FOLDER  fits those for the benchmark

The benchmark's models each leave out a third of the texts (`texts-0` to `texts-2`), or a whole
set (`set-wiki`, `set-papers`, ...). See tests/benchmarks/questions.py.
"""

import sys
from pathlib import Path

import numpy as np
from counting import NO_ASSOCIATIONS, Counts
from examples import QUESTION_SETS, all_examples

from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.model import SHIPPED_MODEL, FocusModel
from nutgraf_plugins.focusers.questions.signals import SIGNALS
from nutgraf_plugins.learning.listwise import fit_listwise

HELD_OUT_PARTS = 3
_FOLDS = 7
# With more units in all, NumPy would start threads for each question, which costs far more.
NETWORK = {"units": 20, "members": 4, "epochs": 12, "decay": 0.12}


class Trainer:
    def __init__(self, examples):
        self._signals = SIGNALS.named(SIGNALS.names)
        matches = [Match(each.corpus, each.request, NO_ASSOCIATIONS) for each in examples]
        self._counts = Counts(examples, matches)
        self._cases = [
            (example, match)
            for example, match in zip(examples, matches, strict=True)
            if example.answers[match.candidates].any()
        ]

    def fit(self, is_used=lambda _example: True):
        # A network that saw associations counted on its own examples would trust them too much.
        tables = [
            self._counts.associations(
                lambda example, fold=fold: is_used(example) and example.record % _FOLDS != fold
            )
            for fold in range(_FOLDS)
        ]
        inputs, targets, weights = [], [], []
        for example, match in self._cases:
            if is_used(example):
                match.associations = tables[example.record % _FOLDS]
                inputs.append(self._signals(match, match.size))
                targets.append(example.answers[None, match.candidates])
                weights.append(example.weight)
        network = fit_listwise(inputs, targets, weights, mix=np.ones(1), **NETWORK)
        return FocusModel(self._signals, self._counts.associations(is_used), network)


def held_out_parts():
    """The name of each of the benchmark's models, and whether it may learn from an example."""
    for part in range(HELD_OUT_PARTS):
        yield f"texts-{part}", lambda example, part=part: example.record % HELD_OUT_PARTS != part
    # The two wiki sets are translations of each other, and so are left out together.
    for kind in sorted({name.partition("-")[2] for name in QUESTION_SETS}):
        yield f"set-{kind}", lambda example, kind=kind: not example.set.endswith(kind)


def save_held_out_models(trainer, folder):
    folder.mkdir(exist_ok=True)
    for name, is_used in held_out_parts():
        trainer.fit(is_used).save(folder / f"{name}.json.gz")


if __name__ == "__main__":
    trainer = Trainer(all_examples(Path(sys.argv[1])))
    if sys.argv[2:]:
        save_held_out_models(trainer, Path(sys.argv[2]))
    else:
        trainer.fit().save(SHIPPED_MODEL)
