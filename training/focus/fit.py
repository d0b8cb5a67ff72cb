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
from listwise import Candidates, fit_listwise

from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.model import SHIPPED_MODEL, FocusModel
from nutgraf_plugins.focusers.questions.question import Question
from nutgraf_plugins.focusers.questions.signals import SIGNALS, associated_words

HELD_OUT_PARTS = 3
_FOLDS = 7
#: Of a long text, the fit sees the answers, so many close rivals, and a sample of as many others.
_RIVALS = 16


class Trainer:
    def __init__(self, examples):
        self._signals = SIGNALS.named(SIGNALS.names)
        self._counts = Counts(examples)
        self._examples = examples
        random = np.random.default_rng(0)
        self._samples = [self._sample(example, random) for example in examples]

    def fit(self, is_used=lambda _example: True):
        # A network that saw associations counted on its own examples would trust them too much.
        tables = [
            self._counts.associations(
                lambda example, fold=fold: is_used(example) and example.record % _FOLDS != fold
            )
            for fold in range(_FOLDS)
        ]
        earlier = self._signals.names[: self._signals.names.index(associated_words.__name__)]
        column, lists = SIGNALS.named(earlier).rows, []
        for example, (match, rows, candidates) in zip(self._examples, self._samples, strict=True):
            if is_used(example):
                match.associations = tables[example.record % _FOLDS]
                # This is the only signal that depends on what is left out.
                candidates.inputs[:, column] = associated_words(match)[rows]
                lists.append(candidates)
        return FocusModel(self._signals, self._counts.associations(is_used), fit_listwise(lists))

    def _sample(self, example, random):
        match = Match(example.corpus, Question(example.query), NO_ASSOCIATIONS)
        sentences = match.index.sentences
        order = np.argsort(-match.coverage[sentences] - 2 * example.answers, kind="stable")
        close, others = np.split(order, [example.answers.sum() + _RIVALS])
        drawn = random.permutation(others)[:_RIVALS]
        chosen = np.concatenate([close, drawn])
        log_counts = np.zeros(len(chosen), np.float32)
        log_counts[len(close) :] = np.log(max(1, len(others) / _RIVALS))
        rows = sentences[chosen]
        inputs = self._signals(match, match.index.size).T[rows]
        return match, rows, Candidates(inputs, example.answers[chosen], log_counts, example.weight)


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
