"""Signals for where a phrase stands, and in what markup."""

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.signals.registry import SIGNALS


@SIGNALS.add()
def words_before(candidates: Candidates) -> Floats:
    return np.log1p(candidates.first - candidates.text_starts)


@SIGNALS.add()
def in_first_sentence(candidates: Candidates) -> Flags:
    return candidates.in_first_sentence


@SIGNALS.add()
def in_title(candidates: Candidates) -> Flags:
    return candidates.in_title


@SIGNALS.add()
def times_in_headings(candidates: Candidates) -> Floats:
    return np.log1p(candidates.heading_counts)


@SIGNALS.add()
def whole_heading(candidates: Candidates) -> Flags:
    occurrences = candidates.occurrences
    return candidates.count_where(occurrences.in_heading & occurrences.stands_alone) > 0


@SIGNALS.add()
def share_in_links(candidates: Candidates) -> Floats | float:
    return candidates.share_inside("link")


@SIGNALS.add()
def share_in_code(candidates: Candidates) -> Floats | float:
    return candidates.share_in_code


@SIGNALS.add()
def emphasized(candidates: Candidates) -> Flags | bool:
    return candidates.fills("emphasis") | candidates.fills("strong")
