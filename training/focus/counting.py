"""Counts which words of answers go with which words of questions.

A pair's weight is the logarithm of how often the answers held the word, over how often they would
have if the question's own words were all that mattered.
"""

import numpy as np
from scipy.sparse import csr_array, vstack

from nutgraf_plugins.focusers.questions.associations import Associations, cues_of
from nutgraf_plugins.learning.table import WordTable

NO_ASSOCIATIONS = Associations([], {})

# A cue is counted only if the questions on so many texts have it, and a term if so many texts do.
_FEWEST_ASKING = 3
_FEWEST_ANSWERING = 6
#: How sharply the chance of being the answer is taken to rise with coverage.
_SHARPNESS = 5
#: Added to both counts, so that rare pairs stay near 0.
_SMOOTHING = 1
_LEAST_WEIGHT = 0.3


class Counts:
    """For each written question: its cues, and the columns seen and expected in its answer."""

    def __init__(self, examples, matches):
        written = [
            (example, match)
            for example, match in zip(examples, matches, strict=True)
            if example.origin == "written" and example.answers[match.candidates].any()
        ]
        self._examples = [example for example, _ in written]
        corpora = dict.fromkeys(example.corpus for example in self._examples)
        self._answer_terms = WordTable.of_common_terms(corpora, _FEWEST_ANSWERING).terms
        self._columns = Associations(self._answer_terms, {})
        self._cues, self._has_cue = _flags([cues_of(match.question) for _, match in written])
        texts = {corpus: number for number, corpus in enumerate(corpora)}
        _, self._has_text = _flags([[texts[example.corpus]] for example in self._examples])
        seen, expected = zip(*(self._seen_and_expected(*each) for each in written), strict=True)
        self._seen, self._expected = vstack(seen), vstack(expected)

    def associations(self, is_used):
        """From the examples for which `is_used` is true."""
        used = np.array([is_used(example) for example in self._examples])
        has_cue = self._has_cue.multiply(used[:, None]).T.tocsr()
        common = (((has_cue @ self._has_text) > 0).sum(axis=1) >= _FEWEST_ASKING).nonzero()[0]
        has_cue = has_cue[common]
        seen, expected = ((has_cue @ each).toarray() for each in (self._seen, self._expected))
        all_values = np.log((seen + _SMOOTHING) / (expected + _SMOOTHING))
        weights = 0.5 + np.log(used.sum() / has_cue.sum(axis=1))
        table = {}
        for number, weight, values in zip(common, weights, all_values, strict=True):
            columns = (np.abs(values) >= _LEAST_WEIGHT).nonzero()[0]
            table[self._cues[number]] = float(weight), columns, weight * values[columns]
        return Associations(self._answer_terms, table)

    def _seen_and_expected(self, example, match):
        grid = self._columns.column_grid(match.corpus, match.index)[match.candidates]
        rows, cells = (match.is_unasked & (grid != self._columns.nothing)).nonzero()
        shape = match.size, self._columns.width
        has_column = csr_array((np.ones(len(rows)), (rows, grid[rows, cells])), shape) > 0
        chances = example.answers[match.candidates], np.exp(_SHARPNESS * match.coverage)
        return [csr_array(each[None] / each.sum()) @ has_column for each in chances]


def _flags(lists):
    """The distinct items, and a sparse table that says which of them each list has."""
    items = sorted({item for each in lists for item in each})
    numbers = {item: number for number, item in enumerate(items)}
    cells = [(row, numbers[item]) for row, each in enumerate(lists) for item in each]
    return items, csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))))
