"""Rebuilds the head through which `rerank` reads its cross-encoder's last layer.

Usage: python training/focus/fit.py DATA_FOLDER HELD_OUT_FOLDER
       python training/focus/fit_head.py DATA_FOLDER HELD_OUT_FOLDER

A head that saw the default focuser's scores for its own training texts would trust them too much,
so it is given those of the held-out models. For the benchmark, it also saves a head beside each
of those, fitted without the same examples: `head-texts-0`, `head-set-wiki` and so on.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from examples import Example, all_examples
from fit import HELD_OUT_PARTS, held_out_parts
from scipy.optimize import minimize

from nutgraf.arrays import offsets_of
from nutgraf_plugins.embeddings.cross_encoder import load_cross_encoder
from nutgraf_plugins.focusers.questions.model import FocusModel
from nutgraf_plugins.focusers.questions.signals import SIGNALS
from nutgraf_plugins.focusers.rerank import ENGLISH_CROSS_ENCODER, Rerank
from nutgraf_plugins.focusers.rerank.finalists import read_finalists
from nutgraf_plugins.focusers.rerank.head import SHIPPED_HEAD, Head, inputs_of

PENALTY = 15
#: The signals are scaled to vary by about this much, so that the penalty holds them back alike.
SIGNAL_SPREAD = 0.25
_ALL_SIGNALS = SIGNALS.named(SIGNALS.names)
#: They follow the default's log chance and the two logits.
_SIGNAL_COLUMNS = slice(3, 3 + _ALL_SIGNALS.rows)


class Case(NamedTuple):
    example: Example
    #: A line for each finalist, and whether it is an answer.
    inputs: np.ndarray
    answers: np.ndarray


def read_cases(examples, models_folder):
    encoder = load_cross_encoder(ENGLISH_CROSS_ENCODER)
    models = [FocusModel.load(models_folder / f"texts-{n}.json.gz") for n in range(HELD_OUT_PARTS)]
    for example in examples:
        # An excerpt has the same sentences as its whole text, and they are slow to read.
        if example.corpus.language == "en" and example.origin != "excerpt":
            verdict = models[example.record % HELD_OUT_PARTS].judge(example.corpus, example.request)
            finalists = read_finalists(verdict, encoder, Rerank.tokens)
            inputs = inputs_of(finalists, _ALL_SIGNALS).astype(np.float32)
            yield Case(example, inputs - inputs.mean(axis=0), example.answers[finalists.sentences])


def fit_head(cases):
    """Makes the answers as likely as can be, under a softmax over each question's finalists."""
    cases = [case for case in cases if case.answers.any()]
    inputs = np.concatenate([case.inputs for case in cases])
    scales = np.ones(inputs.shape[1], np.float32)
    scales[_SIGNAL_COLUMNS] = SIGNAL_SPREAD / np.maximum(inputs[:, _SIGNAL_COLUMNS].std(0), 0.2)
    inputs *= scales
    answers = np.concatenate([case.answers for case in cases])
    sizes = np.array([len(case.answers) for case in cases])
    starts = offsets_of(sizes)[:-1]
    case_weights = np.array([case.example.weight for case in cases])

    def loss_and_gradient(weights):
        odds = np.exp((inputs @ weights.astype(np.float32)).astype(float))
        of_all, of_answers = np.add.reduceat(odds, starts), np.add.reduceat(odds * answers, starts)
        errors = odds / of_all.repeat(sizes) - odds * answers / of_answers.repeat(sizes)
        gradient = (errors * case_weights.repeat(sizes)).astype(np.float32) @ inputs
        loss = case_weights @ np.log(of_all / of_answers) + PENALTY / 2 * weights @ weights
        return loss, gradient + PENALTY * weights

    start, options = np.zeros(inputs.shape[1]), {"maxiter": 120}
    found = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=options)
    return Head(load_cross_encoder(ENGLISH_CROSS_ENCODER).checksum, _ALL_SIGNALS, found.x * scales)


def save_heads(cases, models_folder):
    for name, is_used in held_out_parts():
        used = [case for case in cases if is_used(case.example)]
        if len(used) < len(cases):
            fit_head(used).save(models_folder / f"head-{name}.json.gz")
    fit_head(cases).save(SHIPPED_HEAD)


if __name__ == "__main__":
    data, held_out = map(Path, sys.argv[1:])
    save_heads(list(read_cases(all_examples(data), held_out)), held_out)
