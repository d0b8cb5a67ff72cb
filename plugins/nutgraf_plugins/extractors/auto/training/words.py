"""Fits the word tables: what a word or phrase adds to the odds that the text alone gives it."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.extractors.auto.experience import (
    AFTER,
    BEFORE,
    PLACES,
    Clues,
    Experience,
    Index,
    edge_of,
    find_keys,
)
from nutgraf_plugins.extractors.auto.training.examples import Example

#: The examples of one family, each with the chances that the text alone gives its candidates.
Family = Sequence[tuple[Example, Floats]]

#: A word or phrase is forgotten if fewer families hold it, unless it was a keyword.
_FEWEST_FAMILIES = 2
_FEWEST_FOR_AN_EDGE = 10
_PENALTY = 2.5
#: The weights of edges, classes and neighbours grow less freely than those of words and phrases.
_LESSER_FREEDOM = 0.6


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
    edges = Counter(map(edge_of, words_seen))
    index = Index(terms, sorted(e for e, count in edges.items() if count >= _FEWEST_FOR_AN_EDGE))
    clues = [[Clues(index, each.candidates) for each, _ in family] for family in families]

    keys, seen = _families_with([each.keys for each in its_clues] for its_clues in clues)
    chosen_keys, times_chosen = _families_with(
        [its.keys[each.wanted] for (each, _), its in zip(family, its_clues, strict=True)]
        for family, its_clues in zip(families, clues, strict=True)
    )
    chosen = times_chosen[find_keys(chosen_keys, keys)]
    kept = (seen + chosen >= _FEWEST_FAMILIES) | (keys == 0)
    keys, seen, chosen = keys[kept], seen[kept], chosen[kept]

    pairs = [pair for family in families for pair in family]
    weights = _fit_weights(index, keys, pairs, [each for its in clues for each in its])
    of_words, of_phrases = np.split(weights, [len(PLACES) * index.size])
    return Experience(
        index,
        of_words.reshape(len(PLACES), index.size),
        np.array([0, *(words_seen[term] for term in terms)]),
        keys,
        np.array([of_phrases, seen, chosen]),
    )


def _wanted_terms(example: Example) -> set[str]:
    phrases, vocabulary = example.candidates.phrases, example.candidates.corpus.vocabulary
    wanted = example.wanted.nonzero()[0].tolist()
    return {vocabulary[term] for phrase in wanted for term in phrases.terms(phrase)}


def _families_with(families: Iterable[list[Ints]]) -> tuple[Ints, Ints]:
    """Each key, from 0 up, and how many families have it. None has 0."""
    distinct = [np.unique(np.concatenate(family)) for family in families]
    keys, counts = np.unique(np.concatenate([[0], *distinct]), return_counts=True)
    counts[0] = 0
    return keys, counts


def _fit_weights(index: Index, keys: Ints, pairs: Family, clues: Sequence[Clues]) -> Floats:
    """One Newton step of a penalized logistic regression, from the expected chances."""
    first_phrase = len(PLACES) * index.size
    rows, cells, values, row = [], [], [], 0
    for (example, _), its in zip(pairs, clues, strict=True):
        own, groups = row + np.arange(len(its.keys)), example.candidates.phrases.groups
        phrases = find_keys(keys, its.keys)
        for its_rows, its_cells, its_values in (
            (own, its.of_phrases, 1.0),
            (own[groups], np.array([its.before, its.after]), its.damping[groups]),
            (own, first_phrase + phrases, (phrases > 0) & (example.candidates.lengths > 1)),
        ):
            rows.append(np.broadcast_to(its_rows, its_cells.shape).ravel())
            cells.append(its_cells.ravel())
            values.append(np.broadcast_to(its_values, its_cells.shape).ravel())
        row += len(own)
    shape = row, first_phrase + len(keys)
    matrix = sparse.csr_array(
        (np.concatenate(values), (np.concatenate(rows), np.concatenate(cells))), shape
    )
    expected = np.concatenate([scores for _, scores in pairs])
    wanted = np.concatenate([each.wanted for each, _ in pairs])
    weights = np.concatenate([np.full(len(each.wanted), each.weight) for each, _ in pairs])
    variances = expected * (1 - expected)
    weights /= np.median(weights)
    of_words = np.ones((len(PLACES), index.size))
    of_words[:, 1 + len(index.terms) :] = of_words[[BEFORE, AFTER]] = _LESSER_FREEDOM
    freedom = np.append(of_words, np.ones(len(keys)))
    ridge = Ridge(_PENALTY, fit_intercept=False, solver="lsqr", tol=1e-3)
    errors = (wanted - expected) / variances
    ridge.fit(matrix @ sparse.diags_array(freedom), errors, (weights * variances))
    return np.asarray(ridge.coef_ * freedom)
