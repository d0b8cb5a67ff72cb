"""Line ends, and what can be told from the two ends of a line."""

import re

from nutgraf.characters import WIDE_RANGES

#: A longer line is more likely a whole paragraph than a part of one.
PARAGRAPH_LENGTH = 100

FILLED_LINE = re.compile(r"\S(?:.*\S)?")
BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
LONE_RETURN = re.compile("\r(?!\n)")
_CLOSERS = "\"'”’»«)]）」』》*_ "
_STOPS = (*".!?…。！？．:：",)
PAUSES = (*",，、(（“-",)
#: A verb, or the article of its object, as in "Remove the cover".
_STATES = re.compile(
    r"(?i: (?:is|are|was|were|will|must|not) )|(?<!\bof) (?:the|an?|your) [a-z]|，"
)
#: These make a statement of "Sales fell 12%", but headings have them too: "What we have learned".
_MAY_STATE = re.compile(
    r" (?:has|have|can|cannot|shall|should) |.已|不得|必[须須]\w|了$"
    r"|\d[%％]|[$£€¥]\d|\d[万萬亿億]?元"
)
_SMALL_WORDS = frozenset("a an and at by for from in of on or the to with".split())
#: In words, of which a Chinese character is half of one.
LONGEST_LABEL = 4

is_wide = re.compile(f"[{WIDE_RANGES}]").match


def with_line_feeds(source: str) -> str:
    """The source with a line feed in each line end and no byte-order mark, at the same offsets."""
    text = " " + source[1:] if source.startswith("\ufeff") else source
    for line_end in "" if text.isascii() else "\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    return LONE_RETURN.sub("\n", text) if "\r" in text else text


def is_closed(line: str) -> bool:
    """Whether a sentence may end with this line, which has no white space at its end."""
    return line.rstrip(_CLOSERS).endswith(_STOPS)


def is_label(line: str, longest: int = LONGEST_LABEL) -> bool:
    """Whether a line names a subject, as a heading does, and states nothing about it."""
    is_question = line.endswith(("?", "？"))
    return may_be_label(line, longest) and (is_question or not _MAY_STATE.search(line))


def may_be_label(line: str, longest: int = LONGEST_LABEL) -> bool:
    """Like `is_label`, but true also of a line that could be either a label or a statement."""
    if len(line) > PARAGRAPH_LENGTH:
        return False
    if line.endswith(("?", "？")):
        return True
    if _STATES.search(line):
        return False
    if wide := sum(1 for character in line if is_wide(character)):
        return wide <= 2 * longest
    words = line.split()
    is_title_case = all(word in _SMALL_WORDS for word in words if word.islower())
    return len(words) <= longest or is_title_case


def runs_on(line: str, following: str) -> bool:
    """Whether the words show that a line which is not closed goes on in the following one."""
    if following[0].islower() or line.endswith(PAUSES) or following[0] in ",.;)，。、；）”":
        return True
    # Chinese has no capitals to go by, but its headings seldom have commas or full stops.
    return "，" in line or "。" in line
