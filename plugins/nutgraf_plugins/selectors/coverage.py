"""Concept coverage (Gillick & Favre 2009), by the budgeted greedy of Lin & Bilmes 2010."""

import heapq
from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import BoundBudget, Corpus
from nutgraf.arrays import Floats, Ints, best_first


@dataclass(frozen=True)
class Coverage:
    """The sentences that together hold the most weight of distinct bigrams."""

    exact: bool = nutgraf.option(False, "solve the integer program; slow on a long text")
    scaling: float = nutgraf.option(1.0, "r: greedy by gain / cost^r", minimum=0, maximum=10)
    use_scores: bool = nutgraf.option(True, "weigh each mention by its sentence's score")

    @nutgraf.hookimpl
    def select(self, corpus: Corpus, scores: Floats, budget: BoundBudget) -> list[int]:
        telling = self.use_scores and scores.any()
        concepts = _Concepts(corpus, scores / scores.max() if telling else np.ones(len(corpus)))
        rivals = [self._greedy(concepts, budget), budget.fill(best_first(concepts.alone))[:1]]
        if self.exact:
            rivals.append(budget.fill(_optimum(concepts, budget)))
        # What room is left goes to sentences that add no concept, such as those of one word.
        picks = budget.fill([*max(rivals, key=concepts.covered_by), *best_first(scores)])
        budget.reasons.passed_over(scores, picks, "adds less new wording than those chosen")
        return picks

    def _greedy(self, concepts: "_Concepts", budget: BoundBudget) -> list[int]:
        """Gains only shrink, so a sentence is weighed again only when it reaches the top."""
        prices = np.maximum(budget.costs, 1e-9) ** self.scaling
        queue = list(zip((-concepts.alone / prices).tolist(), range(len(prices)), strict=True))
        heapq.heapify(queue)
        selection, unsaid = budget.selection(), concepts.weights.copy()
        available = selection.available()
        while queue and queue[0][0] < 0 and not selection.full:
            promised, index = heapq.heappop(queue)
            if not available[index]:
                continue
            own = concepts.of(index)
            worth = -unsaid[own].sum() / prices[index]
            if worth > promised * (1 - 1e-12):
                heapq.heappush(queue, (worth, index))
            elif selection.add(index):
                unsaid[own] = 0
                available = selection.available()
        return selection.picked


class _Concepts:
    """The bigrams that are not two stop words. Each pair of `sentences` and `ids` is a mention.

    A concept weighs the documents that mention it, or in a single document the sentences.
    """

    def __init__(self, corpus: Corpus, votes: Floats) -> None:
        terms, stop, rows = corpus.terms, corpus.stop, corpus.token_sentences
        kept = (rows[1:] == rows[:-1]) & ~(stop[1:] & stop[:-1])
        pairs = (terms[:-1] * corpus.vocabulary_size + terms[1:])[kept]
        ids = np.unique(pairs, return_inverse=True)[1]
        width = len(ids) + 1
        self.sentences, self.ids = np.divmod(np.unique(rows[1:][kept] * width + ids), width)
        documents = corpus.document_numbers
        voters = self.sentences if documents[0] == documents[-1] else documents[self.sentences]
        ballots, owners = np.unique(voters * width + self.ids, return_inverse=True)
        strongest = np.zeros(len(ballots))
        np.maximum.at(strongest, owners, votes[self.sentences])
        self.weights: Floats = np.bincount(ballots % width, strongest).astype(float)
        self.alone: Floats = np.bincount(self.sentences, self.weights[self.ids], len(corpus))
        self._pointers = self.sentences.searchsorted(np.arange(len(corpus) + 1))

    def of(self, sentence: int) -> Ints:
        return self.ids[self._pointers[sentence] : self._pointers[sentence + 1]]

    def covered_by(self, picks: list[int]) -> float:
        return float(self.weights[np.unique(self.ids[np.isin(self.sentences, picks)])].sum())


def _optimum(concepts: _Concepts, budget: BoundBudget) -> Ints:
    """Maximize Σ w·z within the budget, where z_c ≤ Σ x_j over the sentences that mention c."""
    from scipy.optimize import LinearConstraint, milp
    from scipy.sparse import csr_array, eye_array, hstack

    size, weights = len(budget.costs), concepts.weights
    cells = np.ones(len(concepts.ids)), (concepts.ids, concepts.sentences)
    mentions = csr_array(cells, shape=(len(weights), size))
    # A concept of only one sentence needs no variable: it is part of that sentence's worth.
    shared = np.bincount(concepts.ids) > 1
    count = np.count_nonzero(shared)
    costs = np.append(budget.costs + budget.gaps, np.zeros(count))
    solution = milp(
        -np.append((weights * ~shared) @ mentions, weights[shared]),
        integrality=np.arange(size + count) < size,
        bounds=(0, 1),
        constraints=[
            LinearConstraint(hstack([mentions[shared], -eye_array(count)]), lb=0),
            LinearConstraint(costs, ub=budget.limit + budget.gaps.min()),
        ],
        options={"mip_rel_gap": 0},
    )
    return (solution.x[:size] > 0.5).nonzero()[0]
