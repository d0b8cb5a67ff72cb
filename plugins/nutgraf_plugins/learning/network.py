"""A network with one hidden layer: fitted with scikit-learn, stored as numbers, run with NumPy."""

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nutgraf.arrays import Floats, divide

#: Items go through in blocks, so that the hidden layer has at most so many values, and stays in
#: the processor's cache.
_LARGEST_LAYER = 1 << 14


class Network(NamedTuple):
    """Inputs have a row for each signal and a column for each item. Outputs are logarithms.

    With several rows of `output` weights and of `offset`, the result has as many rows.
    """

    hidden: Floats
    biases: Floats
    output: Floats
    offset: Floats | float

    def __call__(self, inputs: Floats) -> Floats:
        result = np.empty((*self.output.shape[:-1], inputs.shape[1]))
        block = _LARGEST_LAYER // len(self.hidden) + 1
        # max(x + b, 0) is max(x, -b) + b, which spares a pass over the layer.
        floors, sum_of_biases = -self.biases, self.output @ self.biases
        for start in range(0, inputs.shape[1], block):
            layer = self.hidden @ inputs[:, start : start + block]
            sums = self.output @ np.maximum(layer, floors, out=layer) + sum_of_biases
            # The last bits depend on how many threads did the adding, so they go.
            result[..., start : start + block] = sums.astype(np.float32)
        result += self.offset
        return result

    def contributions(self, inputs: Floats) -> Floats:
        """Each signal's part in how far each first output is from that for the mean input."""
        mean = inputs.mean(axis=1, keepdims=True)
        start, end = self.hidden @ mean + self.biases, self.hidden @ inputs + self.biases
        # Along the straight path from the mean, this share of the way has the unit switched on.
        active = divide(np.maximum(end, 0) - np.maximum(start, 0), end - start)
        return (self.hidden.T @ (np.atleast_2d(self.output)[0, :, None] * active)) * (inputs - mean)

    def to_fields(self) -> dict[str, Any]:
        return {name: _rounded(value) for name, value in self._asdict().items()}

    @classmethod
    def from_fields(cls, fields: dict[str, Any], signals: int) -> "Network":
        hidden, biases, output, offset = (np.array(fields[name], float) for name in cls._fields)
        network, units = cls(hidden, biases, output, offset), len(hidden)
        shapes = hidden.shape, biases.shape, output.shape, offset.shape
        of_outputs = ((len(output), units), (len(output), 1)) if offset.ndim else ((units,), ())
        if shapes != ((units, signals), (units, 1), *of_outputs):
            raise ValueError("the layers do not fit together")
        if not all(np.isfinite(part).all() for part in network):
            raise ValueError("a weight is not a number")
        return network


def fit_network(
    inputs: Sequence[Floats],
    targets: Sequence[Floats],
    weights: Sequence[Floats],
    *,
    units: int,
    members: int = 1,
    penalty: float = 1e-3,
    epochs: int = 12,
) -> Network:
    """Poisson regression on several texts' items. The members' mean is one wider network."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPRegressor
    from sklearn.preprocessing import StandardScaler

    target, weight = np.concatenate(targets), np.concatenate(weights)
    rows = np.concatenate(inputs, axis=1).T[weight > 0]
    target, weight = target[weight > 0], weight[weight > 0]
    scaler = StandardScaler().fit(rows, sample_weight=weight)
    # A signal that barely varies here must not be blown up in a text where it does.
    scale = np.maximum(scaler.scale_, 0.05)
    rows = ((rows - scaler.mean_) / scale).astype(np.float32)
    fitted = []
    for seed in range(members):
        model = MLPRegressor(
            loss="poisson",
            hidden_layer_sizes=(units,),
            alpha=penalty,
            batch_size=max(1, min(512, len(rows) // 100)),
            learning_rate_init=0.003,
            max_iter=epochs,
            n_iter_no_change=epochs,
            random_state=seed,
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            model.fit(rows, target, sample_weight=weight / weight.mean())
        (hidden, output), (biases, offset) = model.coefs_, model.intercepts_
        fitted.append(Network(hidden.T, biases[:, None], output[:, 0], float(offset[0])))
    return folded(fitted, scaler.mean_, scale)


def folded(members: Sequence[Network], mean: Floats, scale: Floats) -> Network:
    """One wider network for raw inputs: the mean of members that took `(input - mean) / scale`."""
    hidden = np.concatenate([member.hidden for member in members]) / scale
    biases = np.concatenate([member.biases for member in members]) - hidden @ mean[:, None]
    output = np.concatenate([member.output for member in members], axis=-1) / len(members)
    hidden, biases, output = (each.astype(np.float32) for each in (hidden, biases, output))
    return Network(
        hidden, biases, output, np.array([member.offset for member in members]).mean(axis=0)
    )


def _rounded(values: Floats | float) -> Any:
    return np.round(np.asarray(values, float), 5).tolist()
