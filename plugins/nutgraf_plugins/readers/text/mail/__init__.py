"""Tells what the writers of e-mail said from their headers, signatures, footers and quotations."""

from nutgraf import Block
from nutgraf_plugins.readers.text.lines import with_line_feeds
from nutgraf_plugins.readers.text.mail.answers import inline_answers
from nutgraf_plugins.readers.text.mail.courtesies import is_one_message, unsaid
from nutgraf_plugins.readers.text.mail.lines import Line, lines_of
from nutgraf_plugins.readers.text.mail.openings import (
    SHORT_ATTRIBUTION,
    Opening,
    depth_below,
    openings,
)
from nutgraf_plugins.readers.text.masking import blanked


def masked_thread(text: str) -> tuple[str, Block | None]:
    """A text with only what was said left in it, if it is mail, and the subject that heads it.

    Earlier messages are kept: whoever pastes a thread wants all of it read.
    """
    lines = lines_of(text)
    found = list(openings(lines))
    if not found and not is_one_message(lines):
        return text, None
    hidden, first = [], 0
    for opening in [*found, Opening(len(lines), len(lines))]:
        hidden += [*unsaid(lines[first : opening.first]), *lines[opening.first : opening.end]]
        first = opening.end
    masked = blanked(text, sorted({(line.start, line.end, "") for line in hidden}))
    subject = found[0].subject if found else None
    if not (subject and subject.words) or masked[: subject.start].strip():
        return masked, None
    return masked, Block("title", subject.end - len(subject.words), subject.end, 1)


def latest_message(body: str, writer: str, is_reply: bool, is_forward: bool) -> str:
    """What a message's own writer said, with what they forward, but nothing that they quote."""
    lines = lines_of(with_line_feeds(body))
    found = list(openings(lines))
    quotes_history = is_reply or bool(found)
    kept: list[str] = []
    # `depth` is how deeply the message that is being read is itself quoted.
    first = depth = 0
    for opening in [*found, Opening(len(lines), len(lines))]:
        if opening.first < len(lines) and lines[opening.first].depth > depth + opening.is_forward:
            continue  # it is a part of what is quoted
        own = lines[first : opening.first]
        if quotes_history:
            own = _without_quotations(own, depth)
        hidden = set(unsaid(own, writer))
        kept += ["" if line in hidden else line.words if depth else line.typed for line in own]
        # A memo has a header of its own, with next to nothing above it.
        is_memo = (
            not (first or is_reply)
            and opening.subject
            and len("".join(kept).encode(errors="replace")) < 20
        )
        first = opening.end
        if opening.is_forward or is_forward or is_memo:
            depth, is_forward = depth_below(lines, first), False
        elif depth_below(lines, first) <= depth:
            # Nothing marks the end of the history, so it is all the rest.
            end = next((later.first for later in found if later.first >= first), len(lines))
            kept += inline_answers(kept, lines[first:end], writer)
            break
    return "\n".join(kept)


def _without_quotations(lines: list[Line], depth: int) -> list[Line]:
    """Blanks the lines that are quoted more or less than `depth` times, and their "Ann wrote:"."""

    def is_own(number: int, line: Line) -> bool:
        introduces = SHORT_ATTRIBUTION.fullmatch(line.words)
        return line.depth == depth and not (introduces and depth_below(lines, number + 1) > depth)

    return [
        line if is_own(number, line) else line._replace(words="", typed="")
        for number, line in enumerate(lines)
    ]
