"""Peyrard 2019, A Simple Theoretical Model of Importance for Summarization."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import BoundBudget, Corpus, UsageError
from nutgraf.arrays import Flags, Floats, Ints, divide
from nutgraf_plugins.common.importance import Terms, knowledge, log_target
from nutgraf_plugins.common.listed_words import terms_of
from nutgraf_plugins.common.units import clustered_units, labelled_units
from nutgraf_plugins.common.weights import distribution, dot_with
from nutgraf_plugins.rankers.stepwise import Entries, first_gains, pick_stepwise


@dataclass(frozen=True)
class Importance:
    """Seeks the summary that tells the most and repeats the least.
    Relevant, informative and not redundant: the summary with the highest θ_I.
    """

    alpha: float = nutgraf.option(1.0, "α: the weight of relevance", minimum=0, maximum=10)
    beta: float = nutgraf.option(1.0, "β: the weight of informativeness", minimum=0, maximum=10)
    smoothing: float = nutgraf.option(1.0, "γ: added to each count of K", minimum=1e-6)
    interests: Sequence[str] = nutgraf.option((), "words that the reader cares about")
    interest: float = nutgraf.option(
        0.25, "K is multiplied by this for the interests", minimum=1e-6, maximum=1e6
    )
    units: str | Callable[[str], Hashable] = nutgraf.option(
        "words", "words, clusters, or a function from a word to its unit"
    )
    clusters: int | None = nutgraf.option(None, "how many; by default √vocabulary", minimum=1)
    model: str | None = nutgraf.option(None, "cluster this model's word vectors, not LSA's")

    def __post_init__(self) -> None:
        if not callable(self.units) and self.units not in ("words", "clusters"):
            raise UsageError(f"importance: units must be words or clusters, not {self.units!r}")

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus, known: Corpus | None) -> Floats:
        return first_gains(self._steps(corpus, known))

    @nutgraf.hookimpl
    def select(
        self, corpus: Corpus, known: Corpus | None, scores: Floats, budget: BoundBudget
    ) -> list[int]:
        steps = self._steps(corpus, known)
        return pick_stepwise(budget.selection(), steps, scores, first_gains(steps))

    def _steps(self, corpus: Corpus, known: Corpus | None) -> "_Steps":
        terms = Terms(corpus, known)
        term_units = self._units(terms)
        entries = _unit_entries(corpus, term_units[terms.places(corpus)[corpus.entries.terms]])
        lengths = corpus.content_lengths
        # One reading only halves a word's importance, so a long sentence that the reader has
        # seen would still beat a short new one.
        freshness = (lengths > 0) * np.where(_already_read(corpus, known, terms), 1e-6, 1)
        target = self._log_target(corpus, known, terms, term_units)
        return _Steps(entries, lengths, target, freshness)

    def _units(self, terms: Terms) -> Ints:
        if callable(self.units):
            return labelled_units(terms, self.units)
        if self.units == "clusters" or self.model or self.clusters:
            return clustered_units(terms, self.clusters, self.model)
        return np.arange(len(terms.names))

    def _log_target(
        self, corpus: Corpus, known: Corpus | None, terms: Terms, units: Ints
    ) -> Floats:
        familiar = knowledge(terms, units, known, corpus.given_background, self.smoothing)
        if interests := terms_of(corpus, self.interests):
            familiar[units[np.array([name in interests for name in terms.names], bool)]] *= (
                self.interest
            )
        source = distribution(np.bincount(units, terms.counts(corpus)))
        return log_target(source, familiar, self.alpha, self.beta)


class _Steps:
    """exp θ_I of the summary with a sentence added.

    For counts c that total T, θ_I = log T − cost / T, where cost = Σ c·(log c − log P_{D/K}).
    """

    def __init__(
        self, entries: Entries, lengths: Ints, log_target: Floats, freshness: Floats
    ) -> None:
        self.entries = entries
        self._lengths, self._log_target, self._freshness = lengths, log_target, freshness
        self._said = np.zeros(len(log_target))
        self._total = self._cost = 0.0

    def gains(self, candidates: Entries, available: Flags) -> Floats:
        added = candidates.sum_by_sentence(self._added_costs(candidates.terms, candidates.counts))
        totals = self._total + self._lengths[candidates.rows]
        exp_theta = totals * np.exp(-divide(self._cost + added, totals))
        return exp_theta * self._freshness[candidates.rows]

    def add(self, sentence: int) -> None:
        units, counts = self.entries.at(sentence)
        self._cost += self._added_costs(units, counts).sum()
        self._said[units] += counts
        self._total += self._lengths[sentence]

    def _added_costs(self, units: Ints, counts: Floats) -> Floats:
        def cost(counts: Floats) -> Floats:
            return counts * (np.log(np.maximum(counts, 1)) - wanted)

        before, wanted = self._said[units], self._log_target[units]
        return cost(before + counts) - cost(before)


def _already_read(corpus: Corpus, known: Corpus | None, terms: Terms) -> Flags:
    """Whether `known` has a sentence with just the same content words."""
    if known is None:
        return np.zeros(len(corpus), bool)
    # Sums of random whole numbers, small enough to add exactly, tell bags of words apart.
    marks = np.random.default_rng(0).integers(1 << 44, size=len(terms.names) + 1)
    ours, theirs = (
        dot_with(text, text.entries.counts, marks[terms.places(text)]) for text in (corpus, known)
    )
    return np.isin(ours, theirs)


def _unit_entries(corpus: Corpus, entry_units: Ints) -> Entries:
    """`corpus.entries`, with the terms of a sentence that share a unit merged."""
    width = entry_units.max(initial=0) + 1
    cells, owners = np.unique(corpus.entries.sentences * width + entry_units, return_inverse=True)
    counts = np.bincount(owners, corpus.entries.counts).astype(float)
    return Entries(np.arange(len(corpus)), cells // width, cells % width, counts)
