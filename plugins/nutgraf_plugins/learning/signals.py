"""Named signals: what a model sees of each item, be it a sentence, a term or a phrase.

A signal is a function of one *subject*, such as a text, that gives a value for each of its items.
A model's file lists the names of the signals that it was fitted with, and only those are computed.
So a new signal leaves older models as they were, but a released one must keep its meaning.
"""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from nutgraf import NutgrafError
from nutgraf.arrays import Floats

_Subject = TypeVar("_Subject")
_Function = TypeVar("_Function", bound=Callable[..., ArrayLike])


class Signal(NamedTuple, Generic[_Subject]):
    name: str
    #: Gives a value for each item, one value for all of them, or `rows` rows of values.
    compute: Callable[[_Subject], ArrayLike]
    #: The plain name under which an explanation shows it, together with its like.
    group: str
    rows: int


class SignalList(Generic[_Subject]):
    """The signals of one model, in the order of its inputs."""

    def __init__(self, signals: Iterable[Signal[_Subject]]) -> None:
        signals = list(signals)
        self.names = [signal.name for signal in signals]
        #: The group of each row of the inputs.
        self.groups = [signal.group for signal in signals for _ in range(signal.rows)]
        self.rows = len(self.groups)
        self._steps: list[tuple[int | slice, Callable[[_Subject], ArrayLike]]] = []
        row = 0
        for signal in signals:
            place = row if signal.rows == 1 else slice(row, row + signal.rows)
            self._steps.append((place, signal.compute))
            row += signal.rows

    def __call__(self, subject: _Subject, items: int) -> Floats:
        """A network's inputs: a row for each signal, and a column for each item."""
        inputs = np.empty((self.rows, items), np.float32)
        for place, compute in self._steps:
            inputs[place] = compute(subject)
        return inputs


class SignalRegistry(Generic[_Subject]):
    """Every signal that one kind of model may name. Each is known by its function's name."""

    def __init__(self) -> None:
        self._signals: dict[str, Signal[_Subject]] = {}

    def add(self, group: str = "", rows: int = 1) -> Callable[[_Function], _Function]:
        """A decorator that makes a function a signal."""

        def register(function: _Function) -> _Function:
            name = function.__name__
            if name in self._signals:
                raise ValueError(f"there are two signals called {name}")
            self._signals[name] = Signal(name, function, group, rows)
            return function

        return register

    @property
    def names(self) -> list[str]:
        return list(self._signals)

    def named(self, names: Iterable[str]) -> SignalList[_Subject]:
        names = list(names)
        if unknown := [name for name in names if name not in self._signals]:
            raise NutgrafError(
                f"the model needs the signal {unknown[0]!r}, which this nutgraf lacks;"
                " upgrade nutgraf, or train the model again"
            )
        return SignalList(self._signals[name] for name in names)
