"""Tells what the writers of e-mail said from their headers, signatures, footers and quotations.

`masked_thread` is for a thread that was pasted as plain text, and `latest.latest_message` for the
body of a message in a mail file.
"""

import re
from itertools import islice
from typing import NamedTuple

from nutgraf import Block
from nutgraf_plugins.readers.text.lines import is_closed
from nutgraf_plugins.readers.text.mail.courtesies import (
    greeting_length,
    is_greeting,
    is_one_message,
    is_salutation,
    unsaid,
)
from nutgraf_plugins.readers.text.mail.lines import Line, lines_of
from nutgraf_plugins.readers.text.mail.openings import Opening, openings
from nutgraf_plugins.readers.text.masking import blanked

_SUBJECT_LABEL = re.compile(r"(?:Subject|主[题題旨]|[标標][题題])[:：]\s*+")
_DATED = re.compile(r"\d{4}$|\d日$")
_LONGEST_SUBJECT = 100


class Thread(NamedTuple):
    """`text` has only what was said left in it, at the same offsets."""

    text: str
    subject: Block | None
    #: Where the messages begin that the first one answers, or the end of the text.
    history_start: int

    def blocks_of(self, found: list[Block]) -> list[Block]:
        """The subject and the blocks, with those of the earlier messages as quotations."""
        blocks = [
            block._replace(kind="quotation")
            if block.start >= self.history_start and block.kind == "paragraph"
            else block
            for block in found
        ]
        return [self.subject, *blocks] if self.subject else blocks


def masked_thread(text: str) -> Thread:
    """A text that proves to be no mail is left as it is.

    Earlier messages are kept: whoever pastes a thread wants all of it read.
    """
    lines = lines_of(text)
    found = list(openings(lines))
    if (draft := _subject_above_salutation(lines)) and not (found and found[0].first < draft.end):
        found.insert(0, draft)
    if not found and not is_one_message(lines):
        return Thread(text, None, len(text))
    hidden: set[tuple[int, int]] = set()
    first, history_start = 0, len(text)
    for opening in [*found, Opening(len(lines), len(lines))]:
        message = lines[first : opening.first]
        courtesies = set(unsaid(message))
        hidden |= {line[:2] for line in (*courtesies, *lines[opening.first : opening.end])}
        if said := next((line for line in message if line.words and line not in courtesies), None):
            hidden.add(_greeting_in(said))
            if opening.first < len(lines) and not opening.is_forward:
                history_start = min(history_start, lines[opening.first].start)
        first = opening.end
    masked = blanked(text, [(start, end, "") for start, end in sorted(hidden)])
    subject = found[0].subject if found else None
    if not (subject and subject.words) or masked[: subject.start].strip():
        return Thread(masked, None, history_start)
    title = Block("title", subject.end - len(subject.words), subject.end, 1)
    return Thread(masked, title, history_start)


def _subject_above_salutation(lines: list[Line]) -> Opening | None:
    """A draft or a notice has no header but its subject, with a label or without one."""
    filled = list(islice((number for number, line in enumerate(lines) if line.words), 2))
    if len(filled) < 2 or not is_salutation(lines[filled[1]].words):
        return None
    line = lines[filled[0]]
    label = _SUBJECT_LABEL.match(line.words)
    is_title = not (is_closed(line.words) or is_greeting(line.words) or _DATED.search(line.words))
    if label or (is_title and len(line.words) <= _LONGEST_SUBJECT):
        subject = line._replace(words=line.words[label.end() if label else 0 :])
        return Opening(filled[0], filled[0] + 1, subject)
    return None


def _greeting_in(line: Line) -> tuple[int, int]:
    start = line.end - len(line.words)
    return start, start + greeting_length(line.words)
