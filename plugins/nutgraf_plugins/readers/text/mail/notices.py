"""Tells a mail system's notices from a writer who uses the same words, by where they stand."""

from collections.abc import Sequence
from itertools import pairwise

from nutgraf_plugins.readers.text.lines import is_closed
from nutgraf_plugins.readers.text.mail.lines import Line, paragraphs_of
from nutgraf_plugins.readers.text.mail.notice_wording import (
    banner_length,
    is_unmistakable,
    notice_start,
)
from nutgraf_plugins.readers.text.mail.signatures import (
    LONGEST_SIGNATURE,
    is_afterthought,
    is_scrap,
    is_sign_off,
    signing_lines,
    signs_as,
)


def part_notices(message: list[Line], names: Sequence[str]) -> tuple[list[Line], list[Line]]:
    """The writer's lines, and those of the notices. The writer goes by `names`."""
    paragraphs = list(paragraphs_of(message))
    # Where the writer last signs, for each depth of quotation.
    signs_at = {
        line.depth: line.start
        for paragraph in paragraphs
        for line in paragraph
        if signs_as(line, names) or _signs_off(line, paragraph)
    }
    signing = signing_lines(message, names)
    said: list[Line] = []
    notices: list[Line] = []
    follows_footer = False
    for paragraph, below in pairwise([*paragraphs, []]):
        # A footer may follow the writer's name with no gap.
        follows_signature = not signing.isdisjoint([*said[-LONGEST_SIGNATURE:], paragraph[0]])
        start = notice_start(
            paragraph, follows_footer=follows_footer, follows_signature=follows_signature
        )
        said += paragraph[:start]
        suspect = paragraph[start:]
        if not suspect or is_afterthought(suspect[0].words):
            length = 0
        elif not said:
            length = banner_length(suspect) if is_unmistakable(suspect) else 0
        elif suspect[0].start < signs_at.get(suspect[0].depth, 0):
            length = 0  # no system writes between a writer's words and their signature
        elif follows_footer or not signing.isdisjoint(said[-LONGEST_SIGNATURE:]):
            length = len(suspect)
        else:
            is_footer = is_unmistakable(suspect) or _closes_below_card(said, below)
            length = len(suspect) if is_footer else 0
        follows_footer = bool(said and length)
        notices += suspect[:length]
        said += suspect[length:]
    return said, notices


def _signs_off(line: Line, paragraph: list[Line]) -> bool:
    """A wrapped footer may end in a line of "Thank you.", which is no sign-off."""
    ends_paragraph = len(paragraph) > 1 and line is paragraph[-1]
    return is_sign_off(line.words) and not ends_paragraph


def _closes_below_card(above: list[Line], below: list[Line]) -> bool:
    """Whether a paragraph follows a name or an address, and nothing but a notice follows it."""
    follows_card = len(above) > 1 and is_scrap(above[-1]) and not is_closed(above[-1].words)
    return follows_card and (not below or notice_start(below, follows_footer=True) < len(below))
