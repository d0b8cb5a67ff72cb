"""Gives each source of a chunk a vocabulary of its own.

A word that two sources share then counts as two terms, so whatever is counted by term is counted
for one source alone, and no method has to take care of that.
"""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Ints, frozen, numbered_by_appearance
from nutgraf.text.groups import Groups
from nutgraf.text.tokens import Tokens

_CELLS_IN_CACHE = 1 << 16


class Sources(NamedTuple):
    """Which documents, forms and terms belong to each source."""

    documents: Groups
    forms: Groups
    terms: Groups


def separated(tokens: Tokens, token_groups: Groups, documents: Groups) -> tuple[Tokens, Sources]:
    """Each source's forms and terms are in the order that they would have alone."""
    forms, old_forms, form_groups = _numbered_apart(tokens.forms, token_groups)
    form_terms, old_terms, term_groups = _numbered_apart(tokens.form_terms[old_forms], form_groups)
    apart = with_numbers(tokens, forms, old_forms, form_terms, old_terms)
    return apart, Sources(documents, form_groups, term_groups)


def with_numbers(
    tokens: Tokens, forms: Ints, old_forms: Ints, form_terms: Ints, old_terms: Ints
) -> Tokens:
    """The tokens under new numbers. `old_forms` and `old_terms` have the old number of each."""
    return replace(
        tokens,
        forms=frozen(forms),
        form_set=tokens.form_set.at(old_forms),
        form_terms=frozen(form_terms),
        term_set=tokens.term_set.at(old_terms),
        stop_terms=frozen(tokens.stop_terms[old_terms]),
    )


def _numbered_apart(numbers: Ints, groups: Groups) -> tuple[Ints, Ints, Groups]:
    """New numbers that no two groups share, the old number of each, and their groups."""
    size = int(numbers.max(initial=0)) + 1
    # The numbering has a cell for each number in each group, so it takes a few groups at a time.
    at_once = max(1, _CELLS_IN_CACHE // size)
    keys = numbers * at_once + groups.spread(np.arange(len(groups)) % at_once)
    new, is_first = np.empty(len(numbers), np.intp), np.empty(len(numbers), bool)
    used = 0
    for start, end in pairwise([*groups.offsets[:-1:at_once].tolist(), len(numbers)]):
        own, is_first[start:end] = numbered_by_appearance(keys[start:end], size * at_once)
        np.add(own, used, out=new[start:end])
        used += int(np.count_nonzero(is_first[start:end]))
    firsts = is_first.nonzero()[0]
    return new, numbers[firsts], Groups(firsts.searchsorted(groups.offsets))
