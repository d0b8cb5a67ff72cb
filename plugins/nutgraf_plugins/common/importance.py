"""The quantities of Peyrard 2019, A Simple Theoretical Model of Importance for Summarization."""

import numpy as np

from nutgraf import Background, Corpus
from nutgraf.arrays import Floats, Ints, numbered
from nutgraf_plugins.common.weights import distribution


class Terms:
    """Ω: the content terms of the source, and then those that only the other texts have."""

    def __init__(self, source: Corpus, *others: Corpus | None) -> None:
        self.texts = [text.with_headings for text in (source, *others) if text is not None]
        present = [text.frequencies.nonzero()[0].tolist() for text in self.texts]
        pairs = list(zip(self.texts, present, strict=True))
        numbers, self.names = numbered([text.vocabulary[n] for n in terms] for text, terms in pairs)
        self._places = {}
        for text, terms in pairs:
            self._places[text] = np.full(len(text.vocabulary), -1)
            self._places[text][terms], numbers = numbers[: len(terms)], numbers[len(terms) :]

    def places(self, text: Corpus) -> Ints:
        """Each term of a text's vocabulary as an index into `names`, or -1."""
        return self._places[text.with_headings]

    def counts(self, text: Corpus) -> Floats:
        counts = np.zeros(len(self.names) + 1)
        counts[self.places(text)] = text.with_headings.frequencies
        return counts[:-1]


def knowledge(
    terms: Terms, units: Ints, known: Corpus | None, background: Background | None, gamma: float
) -> Floats:
    """P_K for each unit: uniform, or the smoothed known text or background, or the mean of both."""
    size = units.max(initial=-1) + 1
    parts = []
    if known is not None:
        parts.append(distribution(np.bincount(units, terms.counts(known), size) + gamma))
    if background is not None:
        counts = background.counts(terms.names)
        elsewhere = len(background.terms) - np.count_nonzero(counts)
        total = max(background.total + gamma * (size + elsewhere), gamma)
        parts.append((np.bincount(units, counts, size) + gamma) / total)
    return np.mean(parts, axis=0) if parts else distribution(np.ones(size))


def log_target(source: Floats, known: Floats, alpha: float, beta: float) -> Floats:
    """log P_{D/K}, where P_{D/K} ∝ P_D^α / P_K^β. It is −∞ for a unit that the source lacks."""
    logs, present = np.full(len(source), -np.inf), source > 0
    logs[present] = alpha * np.log(source[present]) - beta * np.log(known[present])
    logs[present] -= np.logaddexp.reduce(logs[present])
    return logs
