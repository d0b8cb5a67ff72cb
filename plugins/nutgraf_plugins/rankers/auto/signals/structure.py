"""Signals of a sentence's section, its list and its markup."""

import numpy as np

from nutgraf import characters
from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.rankers.auto.endings import Ending
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.signals.registry import SENTENCE_SIGNALS

in_section = SENTENCE_SIGNALS.add("place in the section")
in_list = SENTENCE_SIGNALS.add("lists and quotations")


@in_section
def place_in_section(text: Facts) -> Floats:
    return np.log(text.layout.places_in_section + 2)


@in_section
def ends_section(text: Facts) -> Flags:
    return np.equal(text.layout.section_ends - text.rows, 1)


@in_section
def section_length(text: Facts) -> Floats:
    return np.log(text.layout.section_ends - text.layout.section_starts)


@in_section
def in_first_paragraph_of_section(text: Facts) -> Flags:
    return np.equal(text.layout.places_in_section[text.layout.paragraph_starts], 0)


@in_section
def sections_before(text: Facts) -> Floats:
    return np.log1p(text.layout.sections_before)


@in_section
def in_subsection(text: Facts) -> Flags:
    """Whether its heading is deeper than the second level."""
    starts = text.layout.section_starts
    return np.logical_and(text.corpus.is_heading, text.layout.levels > 2)[starts]


@in_section
def in_numbered_section(text: Facts) -> Flags:
    return np.equal(text.initials[text.first_tokens[text.layout.section_starts]], characters.DIGIT)


@in_list
def is_list_item(text: Facts) -> Flags:
    return text.layout.is_list_item


@in_list
def is_block_quotation(text: Facts) -> Flags:
    return text.layout.is_block_quotation


@in_list
def place_in_list(text: Facts) -> Floats:
    return np.log1p(text.rows - text.layout.list_openers)


@in_list
def list_has_lead_in(text: Facts) -> Flags:
    layout = text.layout
    return np.logical_and(layout.is_list_item, text.endings[layout.list_openers] == Ending.COLON)


@SENTENCE_SIGNALS.add("emphasis, links and code", rows=6)
def markup(text: Facts) -> Floats:
    """For strong emphasis, links and code: how much of it they cover, and whether it has any."""
    corpus = text.corpus
    covered = np.zeros((3, text.size))
    for row, kind in enumerate(("strong", "link", "code")):
        starts, ends = corpus.prose.inline_spans(kind)  # type: ignore[arg-type]
        if len(starts):
            widths = np.concatenate([[0], np.add.accumulate(ends - starts)])
            covered[row] = (
                widths[starts.searchsorted(corpus.prose_ends)]
                - widths[starts.searchsorted(corpus.prose_starts)]
            )
    shares = np.minimum(covered / (corpus.prose_ends - corpus.prose_starts), 1)
    return np.concatenate([shares, covered > 0])
