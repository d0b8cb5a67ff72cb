"""Fits the router, which tells the texts that had key points from those that had references."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from nutgraf.arrays import offsets_of
from nutgraf_plugins.learning.table import WordTable
from nutgraf_plugins.rankers.auto.router import Router, traits
from nutgraf_plugins.rankers.auto.training.words import Example

#: A text that is like neither is better served by the key points.
_FAVOUR_POINTS = 0.5


def fit_router(with_points: Sequence[Example], with_references: Sequence[Example]) -> Router:
    examples = [*with_points, *with_references]
    corpora = [example.text.corpus for example in examples]
    table = WordTable.of_common_terms(corpora, 1 + len(examples) // 100)
    sizes = np.array([corpus.vocabulary_size for corpus in corpora])
    columns = np.concatenate([table.columns(corpus) for corpus in corpora])
    shape = len(corpora), len(table.terms) + 1
    words = sparse.csr_array(((sizes**-0.5).repeat(sizes), columns, offsets_of(sizes)), shape)
    layouts = np.concatenate([traits(example.text.corpus) for example in examples], axis=1).T
    model = LogisticRegression(C=20, class_weight="balanced", max_iter=300).fit(
        sparse.hstack([words[:, :-1], layouts]).tocsr(),
        np.arange(len(examples)) < len(with_points),
        [example.weight for example in examples],
    )
    of_words, of_traits = np.split(model.coef_[0], [len(table.terms)])
    offset = float(model.intercept_[0]) + _FAVOUR_POINTS
    return Router(WordTable(table.terms, [of_words]), of_traits, offset)
