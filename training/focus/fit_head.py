"""Rebuilds the head through which `rerank` reads its cross-encoder's last layer.

Usage: python training/focus/fit.py DATA_FOLDER HELD_OUT_FOLDER
       python training/focus/fit_head.py DATA_FOLDER HELD_OUT_FOLDER

A head that saw the default focuser's scores for its own training texts would trust them too much,
so it is given those of the held-out models. It also saves `head-0` to `head-2` beside those, each
fitted without a third of the texts, for the benchmark.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from examples import Example, all_examples
from fit import HELD_OUT_PARTS
from scipy.optimize import minimize

from nutgraf.arrays import offsets_of
from nutgraf_plugins.embeddings.cross_encoder import load_cross_encoder
from nutgraf_plugins.focusers.questions.model import FocusModel
from nutgraf_plugins.focusers.rerank import ENGLISH_CROSS_ENCODER, Rerank
from nutgraf_plugins.focusers.rerank.head import SHIPPED_HEAD, Head, inputs_of

PENALTY = 12


class Case(NamedTuple):
    example: Example
    #: A line for each sentence that was read, and whether it is an answer.
    inputs: np.ndarray
    answers: np.ndarray


def read_cases(examples, models_folder):
    rerank = Rerank(ENGLISH_CROSS_ENCODER)
    models = [FocusModel.load(models_folder / f"texts-{n}.json.gz") for n in range(HELD_OUT_PARTS)]
    for example in examples:
        corpus, request = example.corpus, example.request
        # An excerpt has the same sentences as its whole text, and they are slow to read.
        if corpus.language == "en" and example.origin != "excerpt":
            by_words = models[example.record % HELD_OUT_PARTS].relevance(corpus, request)
            rows, readings = rerank.read_best(corpus, request, by_words)
            inputs = inputs_of(by_words[rows], readings).astype(np.float32)
            yield Case(example, inputs - inputs.mean(axis=0), example.answers[rows])


def fit_head(cases):
    """Makes the answers as likely as can be, under a softmax over each question's sentences."""
    cases = [case for case in cases if case.answers.any()]
    inputs = np.concatenate([case.inputs for case in cases])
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

    start, options = np.zeros(inputs.shape[1]), {"maxiter": 200}
    found = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=options)
    return Head(load_cross_encoder(ENGLISH_CROSS_ENCODER).checksum, found.x)


def save_heads(cases, models_folder):
    for part in range(HELD_OUT_PARTS):
        others = [case for case in cases if case.example.record % HELD_OUT_PARTS != part]
        fit_head(others).save(models_folder / f"head-{part}.json.gz")
    fit_head(cases).save(SHIPPED_HEAD)


if __name__ == "__main__":
    data, held_out = map(Path, sys.argv[1:])
    save_heads(list(read_cases(all_examples(data), held_out)), held_out)
