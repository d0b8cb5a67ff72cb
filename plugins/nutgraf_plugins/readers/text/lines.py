"""Line ends, and what can be told from the two ends of a line."""

import re

from nutgraf.characters import WIDE_RANGES

#: A longer line is more likely a whole paragraph than a part of one.
PARAGRAPH_LENGTH = 100

FILLED_LINE = re.compile(r"\S(?:.*\S)?")
BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_LONE_RETURN = re.compile("\r(?!\n)")
_CLOSERS = "\"'”’»«)]）」』》*_ "
_STOPS = (*".!?…。！？．:：",)
_PAUSES = (*",，、(（“-",)

is_wide = re.compile(f"[{WIDE_RANGES}]").match


def with_line_feeds(source: str) -> str:
    """The source with a line feed in each line end and no byte-order mark, at the same offsets."""
    text = " " + source[1:] if source.startswith("\ufeff") else source
    for line_end in "" if text.isascii() else "\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    return _LONE_RETURN.sub("\n", text) if "\r" in text else text


def is_closed(line: str) -> bool:
    """Whether a sentence may end with this line, which has no white space at its end."""
    return line.rstrip(_CLOSERS).endswith(_STOPS)


def runs_on(line: str, following: str) -> bool:
    """Whether the words show that a line which is not closed goes on in the following one."""
    if following[0].islower() or line.endswith(_PAUSES) or following[0] in ",.;)，。、；）”":
        return True
    # Chinese has no capitals to go by, but its headings seldom have commas or full stops.
    return "，" in line or "。" in line
