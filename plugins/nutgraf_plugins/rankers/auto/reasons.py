"""Why the selection thinks more or less of a sentence than its score says."""

from enum import Enum


class Reason(Enum):
    """Each value completes "This sentence ...". Some are followed by another sentence's name."""

    SPEAKS_FOR_FILE = "speaks for its file, as each file has a turn before any has two"
    SAME_LIST = "comes along as part of a short list, with"
    NEEDED_BY = "comes along to make sense of"

    NOT_NEEDED = "was next in line, but adds too little to make the summary longer"
    FILE_HEARD = "is from a file that had its turn, while others had not"
    SAME_WORDS = "uses words that the summary already has"
    SAME_PART = "is from a part of the text that the summary already covers"
    WAITED = "leans on the sentence before it, which was chosen too late"
    TOO_LONG = "is too long for what was left"
    SCRAP = "would fit, but says too little"
    REPEATS = "repeats"
    NEEDS_PREVIOUS = "needs the sentence before it"
    CARRIES_ON = "carries on from the sentence before it"
    NEEDS_SEQUEL = "leads into something that the summary cannot hold"
    NEEDS_LEAD_IN = "completes a lead-in whose list the summary cannot hold"
    PART_OF_LIST = "belongs to a list of which the summary could hold only a part"
    BOILERPLATE = "is a caption, a byline, a courtesy or a notice"
    EPIGRAPH = "is an epigraph"
    EARLIER_MESSAGE = "is from an earlier message of the thread"
    PLACEHOLDER = "has a reference or a variable that could not be filled in"
    FRAGMENT = "is only a fragment"
    POINTS_ELSEWHERE = "points to another place in the text"
    ASIDE = "is an aside or an exclamation"
    LOG_ENTRY = "is one entry of a timeline, or of a list of commits"
    TORN = "is torn from a quotation, a list or brackets"
    SYMBOLS = "is hard to read for its symbols"
