"""Counts which words of answers go with which words of questions.

A pair's weight is the logarithm of how often the answers held the word, over how often they would
have if the question's own words were all that mattered.
"""

from collections import Counter

import numpy as np

from nutgraf_plugins.focusers.questions.associations import ANY_QUESTION, Associations
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.question import Question
from nutgraf_plugins.learning.table import WordTable

NO_ASSOCIATIONS = Associations([], {})

# A term is counted only if the questions on so many texts, or so many texts, have it.
_FEWEST_ASKING = 6
_FEWEST_ANSWERING = 10
#: How sharply the chance of being the answer is taken to rise with coverage.
SHARPNESS = 5
#: Added to both counts, so that rare pairs stay near 0.
SMOOTHING = 1.5
LEAST_WEIGHT = 0.25


class Counts:
    """For each written question: its terms, and the terms seen and expected in its answer."""

    def __init__(self, examples):
        self.examples = [example for example in examples if example.origin == "written"]
        corpora = dict.fromkeys(example.corpus for example in self.examples)
        self._answer_terms = WordTable.of_common_terms(corpora, _FEWEST_ANSWERING)
        rows = [self._seen_and_expected(example) for example in self.examples]
        self._seen, self._expected = np.array(rows, np.float32).swapaxes(0, 1)

    def associations(self, is_used):
        """From the examples for which `is_used` is true."""
        askers, texts = {}, set()
        for number, example in enumerate(self.examples):
            for term in (ANY_QUESTION, *example.query.vocabulary) if is_used(example) else ():
                askers.setdefault(term, []).append(number)
                texts.add((term, example.corpus))
        text_counts, table = Counter(term for term, _ in texts), {}
        for term, numbers in sorted(askers.items()):
            if text_counts[term] >= _FEWEST_ASKING:
                seen, expected = self._seen[numbers].sum(0), self._expected[numbers].sum(0)
                values = np.log((seen + SMOOTHING) / (expected + SMOOTHING))
                columns = (np.abs(values) >= LEAST_WEIGHT).nonzero()[0]
                weight = 0.5 + np.log(len(askers[ANY_QUESTION]) / len(numbers))
                table[term] = float(weight), columns, values[columns]
        return Associations(self._answer_terms.terms, table)

    def _seen_and_expected(self, example):
        corpus, width = example.corpus, len(self._answer_terms.terms) + 1
        match = Match(corpus, Question(example.query), NO_ASSOCIATIONS)
        chances = np.exp(SHARPNESS * match.coverage[match.index.sentences])
        columns = self._answer_terms.columns(corpus)[corpus.terms]
        rows, columns = np.divmod(np.unique(corpus.token_sentences * width + columns), width)
        return [
            np.bincount(columns, (shares / shares.sum())[rows], width)[:-1]
            for shares in (example.answers, chances)
        ]
