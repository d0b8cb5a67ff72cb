"""Fits the router, which tells apart the texts that each scorer was fitted for."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from nutgraf.arrays import offsets_of
from nutgraf_plugins.learning.table import WordTable
from nutgraf_plugins.rankers.auto.model import POINTS
from nutgraf_plugins.rankers.auto.router import Router, traits
from nutgraf_plugins.rankers.auto.training.words import Example

#: A text that is like none of the examples is best served by the general scorer of key points.
_FAVOUR_POINTS = 0.35


def fit_router(examples_by_scorer: Mapping[str, Sequence[Example]]) -> Router:
    names = list(examples_by_scorer)
    examples = [example for name in names for example in examples_by_scorer[name]]
    corpora = [example.text.corpus for example in examples]
    table = WordTable.of_common_terms(corpora, 1 + len(examples) // 150)
    sizes = np.array([corpus.vocabulary_size for corpus in corpora])
    columns = np.concatenate([table.columns(corpus) for corpus in corpora])
    shape = len(corpora), len(table.terms) + 1
    words = sparse.csr_array(((sizes**-0.5).repeat(sizes), columns, offsets_of(sizes)), shape)
    layouts = np.concatenate([traits(corpus) for corpus in corpora], axis=1).T
    model = LogisticRegression(C=20, class_weight="balanced", max_iter=300).fit(
        sparse.hstack([words[:, :-1], layouts]).tocsr(),
        np.arange(len(names)).repeat([len(examples_by_scorer[name]) for name in names]),
        [example.weight for example in examples],
    )
    weights = np.column_stack([model.coef_, model.intercept_])
    if len(names) == 2:  # scikit-learn then gives only the odds of the second against the first
        weights = np.concatenate([np.zeros_like(weights), weights])
    of_words, of_traits, offsets = np.split(weights, [len(table.terms), -1], axis=1)
    favour = [_FAVOUR_POINTS if name == POINTS else 0 for name in names]
    return Router(names, WordTable(table.terms, of_words), of_traits, offsets.ravel() + favour)
