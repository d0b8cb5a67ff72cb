"""The default measurer."""

import numpy as np

import nutgraf
from nutgraf import Corpus, Measures
from nutgraf.arrays import Ints
from nutgraf_plugins.common.weights import distribution, entropy


class TextMeasurer:
    """Length, vocabulary, and the entropy of the words, both plain and corrected for length."""

    @nutgraf.hookimpl
    def measure(self, corpus: Corpus) -> Measures:
        counts = np.bincount(corpus.with_headings.terms)
        counts = counts[counts > 0]
        return Measures(
            length=int(counts.sum()),
            sentences=len(corpus),
            vocabulary=len(counts),
            entropy=entropy(distribution(counts)),
            corrected_entropy=_corrected_entropy(counts),
        )


def _corrected_entropy(counts: Ints) -> float:
    """Chao, Wang & Jost 2013: the words seen once and twice tell of those not yet seen."""
    from scipy.special import digamma, hyperu

    total = int(counts.sum())
    seen = float(distribution(counts) @ (digamma(max(total, 1)) - digamma(counts)))
    once, twice = np.count_nonzero(counts == 1), np.count_nonzero(counts == 2)
    if not once or (once == 1 and not twice):
        return seen
    rest = (
        2 * twice / ((total - 1) * once + 2 * twice)
        if twice
        else 2 / ((total - 1) * (once - 1) + 2)
    )
    # Σ (1 − A)^k / (n − 1 + k) over k ≥ 1, as an integral: the paper's closed form cancels badly.
    rate = -np.log1p(-rest)
    return seen + float(once / total * np.exp(-rate / 2) * hyperu(1, 1, rate * (total - 0.5)))
