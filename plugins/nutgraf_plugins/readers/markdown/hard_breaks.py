"""Whether a hard line break parts two statements that have no stop between them.

Wrapped lines that were saved with trailing spaces look the same, so a wrapper must be ruled out.
"""

from nutgraf_plugins.readers.text.lines import PAUSES, is_closed, is_wide
from nutgraf_plugins.readers.text.wrapping import columns

#: In columns. Nobody wraps a text narrower than this.
_NARROWEST_WRAP = 30
#: A wrapper leaves no line shorter than this share of the next one, but for a long word.
_LEAST_FILL = 0.6
_REACH = 500


def usual_trailing_spaces(source: str) -> int:
    """How many every line has, as some programs leave them. Only further ones make a break."""
    lines = [line for line in source.splitlines() if line.strip()][:-1]
    return min((len(line) - len(line.rstrip(" ")) for line in lines), default=0)


def ends_statement(text: str, start: int, end: int) -> bool:
    """`text[start:end]` is the break."""
    line = text[max(0, start - _REACH) : start].rpartition("\n")[2].rstrip()
    following = text[end : end + _REACH].partition("\n")[0].strip().lstrip("> ")
    if not following or is_closed(line) or line.endswith((*PAUSES, ";", "；")):
        return False
    opening = following.lstrip("*_[")[:1]
    if not (opening.isupper() or is_wide(opening)) or not opening.isalpha():
        return False
    next_word = "" if is_wide(opening) else following.partition(" ")[0]
    return columns(line + next_word) < max(_NARROWEST_WRAP, _LEAST_FILL * columns(following))
