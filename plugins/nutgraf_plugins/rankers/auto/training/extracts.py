"""What the ranker learns to predict: how often each sentence is part of a good extract."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Floats
from nutgraf_plugins.common.rouge import ngrams, rouge_tokens

_TEMPERATURE = 0.7
_SWEEPS = 6


class Extracts:
    """The ROUGE of extracts of one corpus: the mean of ROUGE-1 and ROUGE-2, but for the joins."""

    def __init__(self, corpus: Corpus, references: Sequence[str]) -> None:
        sentences = [rouge_tokens(text) for text in corpus.texts]
        grams = {n: [ngrams(tokens, n) for tokens in sentences] for n in (1, 2)}
        self._overlaps = [
            [_overlap(grams[n], ngrams(rouge_tokens(reference), n)) for n in (1, 2)]
            for reference in references
        ]

    def with_each_sentence(self, chosen: list[int]) -> Floats:
        """For each reference and each sentence, the score of `chosen` plus that sentence."""
        scores = []
        for overlaps in self._overlaps:
            total = np.zeros(len(overlaps[0][2]))
            for counts, wanted, sizes in overlaps:
                missing = np.maximum(wanted - counts[chosen].sum(axis=0), 0)
                hits = wanted.sum() - missing.sum() + np.minimum(counts, missing).sum(axis=1)
                total += hits / np.maximum(sizes[chosen].sum() + sizes + wanted.sum(), 1)
            scores.append(total)
        return np.array(scores)


def usefulness(corpus: Corpus, references: Sequence[str], reference_length: float) -> Floats:
    """Samples good extracts of about the references' length, one swap at a time. The mean is 1.

    A sentence's ROUGE alone would reward long sentences, and those that repeat a better one.
    """
    extracts, random = Extracts(corpus, references), np.random.default_rng(0)
    count = len(corpus)
    natural = int(np.clip(round(reference_length / max(20, corpus.lengths.mean())), 1, count // 2))
    votes = np.zeros(count)
    for size in {natural, min(natural + 1, count - 1)}:
        chosen = random.choice(count, size, replace=False).tolist()
        swaps = _SWEEPS * size if size > 1 else 1
        for _ in range(swaps):
            chosen = chosen[1:]
            scores = extracts.with_each_sentence(chosen).mean(axis=0)
            others = np.delete(scores, chosen)
            behind = np.minimum(scores - others.max(), 0) / (others.std() + 1e-9)
            odds = np.exp(behind / _TEMPERATURE)
            odds[chosen] = 0
            votes += odds / odds.sum() / swaps
            chosen.append(random.choice(count, p=odds**2 / (odds**2).sum()))
    return votes / votes.mean()


def _overlap(
    sentences: list[Counter[tuple[str, ...]]], reference: Counter[tuple[str, ...]]
) -> tuple[Floats, Floats, Floats]:
    """Each sentence's counts of the reference's n-grams, the reference's own, and the sizes."""
    columns = {gram: column for column, gram in enumerate(reference)}
    counts = np.zeros((len(sentences), len(columns)), np.float32)
    for row, grams in enumerate(sentences):
        for gram in grams.keys() & columns.keys():
            counts[row, columns[gram]] = grams[gram]
    sizes = np.array([grams.total() for grams in sentences])
    return counts, np.array(list(reference.values()), np.float32), sizes
