"""Why the selection thinks less of a sentence than its score says, or passes it over."""

from enum import Enum
from typing import NamedTuple


class Reason(Enum):
    """Each value completes "This sentence ..."."""

    OUTSCORED = "adds less than those that filled the summary"
    TOO_LONG = "is too long for what was left"
    SCRAP = "would fit, but says too little"
    REPEATS = "repeats another sentence"
    NEEDS_PREVIOUS = "needs the sentence before it"
    CARRIES_ON = "carries on from the sentence before it"
    NEEDS_SEQUEL = "leads into something that the summary cannot hold"
    BOILERPLATE = "is a caption, a byline or a notice"
    EPIGRAPH = "is an epigraph"
    FRAGMENT = "is only a fragment"
    POINTS_ELSEWHERE = "points to another place in the text"
    ASIDE = "is an aside or an exclamation"
    TORN = "is torn from a quotation or from brackets"
    SYMBOLS = "is hard to read for its symbols"


class PassedOver(NamedTuple):
    reason: Reason
    #: The sentence that it repeats or needs.
    other: int | None = None
