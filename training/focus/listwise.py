"""Fits a network to give a text's answers the most of a softmax over its sentences."""

from typing import NamedTuple

import numpy as np

from nutgraf.arrays import offsets_of
from nutgraf_plugins.learning.network import Network

_BATCH = 128
_RATE = 0.01


class Candidates(NamedTuple):
    """Some sentences for one question, of which at least one is an answer."""

    inputs: np.ndarray
    answers: np.ndarray
    #: The logarithm of the number of sentences that each one stands for.
    log_counts: np.ndarray
    weight: float


def fit_listwise(lists, units=16, members=3, epochs=12, penalty=4e-3):
    """The members' mean is one wider network."""
    rows = np.concatenate([each.inputs for each in lists])
    mean, scale = rows.mean(0), np.maximum(rows.std(0), 0.1)
    lists = [each._replace(inputs=(each.inputs - mean) / scale) for each in lists]
    fitted = [_fit_member(lists, units, epochs, penalty, seed) for seed in range(members)]
    hidden, biases, output = (np.concatenate(each, axis=-1) for each in zip(*fitted, strict=True))
    hidden = hidden.T / scale
    return Network(hidden, (biases - hidden @ mean)[:, None], output / members, 0.0)


def _fit_member(lists, units, epochs, penalty, seed):
    """Adam (Kingma & Ba 2015), with a rate that falls to 0."""
    random = np.random.default_rng(seed)
    groups = np.array_split(random.permutation(len(lists)), len(lists) // _BATCH)
    batches = [_Batch([lists[number] for number in group]) for group in groups]
    shapes = (lists[0].inputs.shape[1], units), units, units
    layers = [random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
    for step, number in enumerate(order, 1):
        rate = _RATE * (1 - step / len(order)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        gradients = batches[number].gradients(*layers)
        for layer, mean, square, gradient in zip(layers, means, squares, gradients, strict=True):
            gradient += penalty * layer
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-6)
    return layers


class _Batch:
    def __init__(self, lists):
        inputs, answers, log_counts, weights = zip(*lists, strict=True)
        self._inputs, self._answers = np.concatenate(inputs), np.concatenate(answers)
        self._log_counts = np.concatenate(log_counts)
        self._sizes = np.array([len(each) for each in answers])
        self._starts = offsets_of(self._sizes)[:-1]
        self._weights = np.float32(weights).repeat(self._sizes) / len(lists)

    def gradients(self, hidden, biases, output):
        """Of minus the logarithm of the answers' share."""
        active = np.maximum(self._inputs @ hidden + biases, 0)
        logits = active @ output + self._log_counts
        odds = np.exp(logits - self._for_each_list(np.maximum, logits)) + 1e-20
        errors = (self._shares(odds) - self._shares(odds * self._answers)) * self._weights
        back = errors[:, None] * output * (active > 0)
        return self._inputs.T @ back, back.sum(0), errors @ active

    def _shares(self, odds):
        return odds / self._for_each_list(np.add, odds)

    def _for_each_list(self, operation, values):
        return operation.reduceat(values, self._starts).repeat(self._sizes)
