"""Fits a network to put the best items of each text first."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from nutgraf.arrays import Floats, offsets_of
from nutgraf_plugins.learning.network import Network, folded

_TEXTS_A_STEP = 12
_FEWEST_STEPS = 200
_RATE = 0.004
#: How likely each signal is to be hidden for a text, so that no one signal is relied on.
_DROPOUT = 0.1
#: How much being right about each item counts, beside being right about their order.
_POINTWISE = 1 / 3


class _Recipe(NamedTuple):
    units: int
    steps: int
    decay: float
    dropout: float = _DROPOUT
    pointwise: float = _POINTWISE


class _Text(NamedTuple):
    """A row for each item."""

    inputs: Floats
    targets: Floats
    weight: float


def fit_listwise(
    inputs: Sequence[Floats],
    targets: Sequence[Floats],
    weights: Sequence[float],
    *,
    mix: Floats,
    units: int,
    members: int,
    epochs: int,
    decay: float,
    condense_to: int | None = None,
) -> Network:
    """Each text's `targets` has a row for each grade of merit, with a value from 0 to 1 an item.

    Every grade gets an output of its own, for its log odds. The network returns their sum as
    weighted by `mix`, or by each of its rows.

    With `condense_to`, the result is one network of so many units that imitates the members' mean.
    It is about as good, and much quicker to run.
    """
    joined = np.concatenate(inputs, axis=1)
    # A signal that is seldom on has few examples, and must not be blown up to match the others.
    mean, scale = joined.mean(axis=1, dtype=float), np.maximum(joined.std(axis=1), 0.2)
    texts = [
        _Text(((own.T - mean) / scale).astype(np.float32), target.T.astype(np.float32), weight)
        for own, target, weight in zip(inputs, targets, weights, strict=True)
    ]
    steps = max(_FEWEST_STEPS, epochs * len(texts) // _TEXTS_A_STEP)
    fitted = [_fit_member(texts, _Recipe(units, steps, decay), seed) for seed in range(members)]
    if condense_to is not None:
        # The members' verdicts have no noise to overfit, so little need hold this network back.
        recipe = _Recipe(condense_to, steps, decay=0.05, dropout=0, pointwise=1)
        fitted = [_fit_member([_as_judged_by(fitted, text) for text in texts], recipe, members)]
    network = folded(fitted, mean, scale)
    offset = mix @ network.offset
    return network._replace(
        output=mix @ network.output, offset=offset if mix.ndim > 1 else offset[0]
    )


def _as_judged_by(members: Sequence[Network], text: _Text) -> _Text:
    """The text, with the chances that the members give each item in place of its labels."""
    log_odds = np.mean([member(text.inputs.T) for member in members], axis=0).T
    return text._replace(targets=expit(log_odds).astype(np.float32))


def _fit_member(texts: Sequence[_Text], recipe: _Recipe, seed: int) -> Network:
    """AdamW, with a rate that falls to nothing over the second half.

    `parts` are the hidden layer's weights and biases, then those of the outputs.
    """
    units, steps, decay = recipe.units, recipe.steps, recipe.decay
    random, signals = np.random.default_rng(seed), texts[0].inputs.shape[1]
    rates = np.concatenate([text.targets for text in texts]).mean(axis=0).clip(0.01, 0.99)
    hidden = random.normal(0, 0.5 / signals**0.5, (signals, units))
    output = random.normal(0, 0.1, (units, len(rates)))
    parts = [
        part.astype(np.float32)
        for part in (hidden, np.zeros(units), output, np.log(rates / (1 - rates)))
    ]
    means, squares = ([np.zeros_like(part) for part in parts] for _ in range(2))
    rounds = steps * _TEXTS_A_STEP // len(texts) + 1
    order = np.concatenate([random.permutation(len(texts)) for _ in range(rounds)])
    for step in range(1, steps + 1):
        batch = [texts[n] for n in order[(step - 1) * _TEXTS_A_STEP : step * _TEXTS_A_STEP]]
        rate = _RATE * min(1, 2 * (1 - step / steps)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        gradients = _gradients(parts, batch, recipe, random)
        for part, mean, square, gradient in zip(parts, means, squares, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            part -= rate * (mean / (np.sqrt(square) + 1e-8) + (part.ndim > 1) * decay * part)
    return Network(parts[0].T, parts[1][:, None], parts[2].T, parts[3][:, None])


def _gradients(
    parts: Sequence[Floats], batch: Sequence[_Text], recipe: _Recipe, random: np.random.Generator
) -> list[Floats]:
    """Of the cross-entropy of a softmax over each text's items, plus that of each item alone."""
    hidden, biases, output, offsets = parts
    sizes = np.array([len(text.inputs) for text in batch])
    starts = offsets_of(sizes)[:-1]
    is_shown = random.random((len(batch), len(hidden))) > recipe.dropout
    shown = is_shown / np.float32(1 - recipe.dropout)
    inputs = np.concatenate([text.inputs for text in batch]) * shown.repeat(sizes, axis=0)
    targets = np.concatenate([text.targets for text in batch])
    layer = np.maximum(inputs @ hidden + biases, 0)
    odds = np.exp((layer @ output + offsets).clip(-20, 20))
    all_odds, all_targets = (
        np.add.reduceat(values, starts).repeat(sizes, axis=0) for values in (odds, targets)
    )
    errors = (odds / all_odds - targets / (all_targets + 1e-6)) * (all_targets > 0)
    errors += recipe.pointwise * (odds / (1 + odds) - targets)
    errors *= np.repeat([text.weight for text in batch], sizes)[:, None]
    of_layer = (errors @ output.T) * (layer > 0)
    return [inputs.T @ of_layer, of_layer.sum(axis=0), layer.T @ errors, errors.sum(axis=0)]
