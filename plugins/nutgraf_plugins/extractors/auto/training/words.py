"""Fits the word tables: what a word or phrase adds to the odds that the text alone gives it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.extractors.auto.experience import Clue, Experience, Index, Reading, find_keys
from nutgraf_plugins.extractors.auto.shortlist import Shortlist
from nutgraf_plugins.extractors.auto.training.examples import Example

#: The examples of one family, each with the chances that the text alone gives its candidates.
Family = Sequence[tuple[Example[Shortlist], Floats]]

#: A word or phrase is forgotten if fewer families hold it, unless it was a keyword.
_FEWEST_FAMILIES = 2
#: A character is forgotten if fewer words hold it.
_FEWEST_WORDS = 4
_PENALTY = 2.5


def fit_experience(families: Sequence[Family]) -> Experience:
    """Only the texts with the most telling labels count."""
    best = max(each.labels for family in families for each, _ in family)
    labelled = [[pair for pair in family if pair[0].labels == best] for family in families]
    families = [family for family in labelled if family]
    words_seen = Counter(
        term
        for family in families
        for term in {term for each, _ in family for term in each.candidates.corpus.vocabulary}
    )
    common = {term for term, seen in words_seen.items() if seen >= _FEWEST_FAMILIES}
    terms = sorted(common.union(*(_wanted_terms(each) for its in families for each, _ in its)))
    holders = Counter(each for term in terms for each in set(term) if "\u4e00" <= each <= "\u9fff")
    han = "".join(sorted(each for each in holders if holders[each] >= _FEWEST_WORDS))
    index = Index(terms, han)
    readings = [[(index.read(each.candidates), each) for each, _ in its] for its in families]
    keys, seen = _families_with([reading.keys for reading, _ in its] for its in readings)
    chosen_keys, times_chosen = _families_with(
        [reading.keys[each.wanted] for reading, each in its] for its in readings
    )
    chosen = times_chosen[find_keys(chosen_keys, keys)]
    kept = (seen + chosen >= _FEWEST_FAMILIES) | (keys == 0)
    keys, seen, chosen = keys[kept], seen[kept], chosen[kept]

    pairs = list(chain(*families))
    weights = _fit_weights(index, keys, [reading for reading, _ in chain(*readings)], pairs)
    of_words, of_phrases = np.split(weights, [index.size])
    times_seen = np.array([0, *(words_seen[term] for term in reversed(terms))])
    return Experience(index, of_words, times_seen, keys, np.array([of_phrases, seen, chosen]))


def _wanted_terms(example: Example[Shortlist]) -> set[str]:
    shortlist, corpus = example.candidates, example.candidates.corpus
    tokens = shortlist.tokens[example.wanted.repeat(shortlist.lengths)]
    return {corpus.vocabulary[term] for term in corpus.terms[tokens].tolist()}


def _families_with(families: Iterable[list[Ints]]) -> tuple[Ints, Ints]:
    """Each key, from 0 up, and how many families have it. None has 0."""
    distinct = [np.unique(np.concatenate(family)) for family in families]
    keys, counts = np.unique(np.concatenate([[0], *distinct]), return_counts=True)
    counts[0] = 0
    return keys, counts


def _fit_weights(index: Index, keys: Ints, readings: list[Reading], pairs: Family) -> Floats:
    """One Newton step of a penalized logistic regression, from the expected chances.

    The weights of the phrases follow those of the index's cells.
    """
    rows, cells, values, row = [], [], [], 0
    for reading in readings:
        known = find_keys(keys, reading.keys)
        whole = Clue(np.arange(len(known)), index.size + known[None], known > 0)
        for clue in [whole, *reading.clues]:
            for its_cells in clue.cells:
                rows.append(row + clue.phrases)
                cells.append(its_cells)
                values.append(clue.factors)
        row += len(known)
    places = np.concatenate(rows), np.concatenate(cells)
    matrix = sparse.csr_array((np.concatenate(values), places), (row, index.size + len(keys)))
    expected = np.concatenate([chances for _, chances in pairs])
    wanted = np.concatenate([each.wanted for each, _ in pairs])
    weights = np.concatenate([np.full(len(each.wanted), each.weight) for each, _ in pairs])
    variances = expected * (1 - expected)
    ridge = Ridge(_PENALTY, fit_intercept=False, solver="lsqr", tol=1e-3)
    ridge.fit(matrix, (wanted - expected) / variances, weights / np.median(weights) * variances)
    return np.asarray(ridge.coef_)
