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
from nutgraf_plugins.focusers.questions.question import Question
from nutgraf_plugins.focusers.questions.signals import SIGNALS
from nutgraf_plugins.focusers.questions.signals.words import associated_words
from nutgraf_plugins.learning.listwise import fit_listwise

HELD_OUT_PARTS = 3
_FOLDS = 7
NETWORK = {"units": 16, "members": 3, "epochs": 8, "decay": 0.1}


class Trainer:
    def __init__(self, examples):
        self._signals = SIGNALS.named(SIGNALS.names)
        self._counts = Counts(examples)
        self._cases = []
        for example in examples:
            match = Match(example.corpus, Question(example.query), NO_ASSOCIATIONS)
            inputs = self._signals(match, match.index.size)[:, match.index.sentences]
            self._cases.append((example, match, inputs))

    def fit(self, is_used=lambda _example: True):
        cases = [case for case in self._cases if is_used(case[0])]
        self._fill_in_associations(cases, is_used)
        examples, _, inputs = zip(*cases, strict=True)
        targets = [example.answers[None] for example in examples]
        weights = [example.weight for example in examples]
        network = fit_listwise(inputs, targets, weights, mix=np.ones(1), **NETWORK)
        return FocusModel(self._signals, self._counts.associations(is_used), network)

    def _fill_in_associations(self, cases, is_used):
        """A network that saw associations counted on its own examples would trust them too much."""
        tables = [
            self._counts.associations(
                lambda example, fold=fold: is_used(example) and example.record % _FOLDS != fold
            )
            for fold in range(_FOLDS)
        ]
        names = self._signals.names
        row = SIGNALS.named(names[: names.index(associated_words.__name__)]).rows
        for example, match, inputs in cases:
            match.associations = tables[example.record % _FOLDS]
            inputs[row] = associated_words(match)[match.index.sentences]


def save_held_out_models(trainer, folder):
    folder.mkdir(exist_ok=True)
    for part in range(HELD_OUT_PARTS):
        model = trainer.fit(lambda example, part=part: example.record % HELD_OUT_PARTS != part)
        model.save(folder / f"texts-{part}.json.gz")
    # The two wiki sets are translations of each other, and so are left out together.
    for kind in sorted({name.partition("-")[2] for name in QUESTION_SETS}):
        model = trainer.fit(lambda example, kind=kind: not example.set.endswith(kind))
        model.save(folder / f"set-{kind}.json.gz")


if __name__ == "__main__":
    trainer = Trainer(all_examples(Path(sys.argv[1])))
    if sys.argv[2:]:
        save_held_out_models(trainer, Path(sys.argv[2]))
    else:
        trainer.fit().save(SHIPPED_MODEL)
