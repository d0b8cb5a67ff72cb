"""Tells what the writers of e-mail said from their headers, signatures, footers and quotations."""

from nutgraf import Block
from nutgraf_plugins.readers.text.lines import with_line_feeds
from nutgraf_plugins.readers.text.mail.courtesies import is_one_message, unsaid
from nutgraf_plugins.readers.text.mail.lines import lines_of
from nutgraf_plugins.readers.text.mail.openings import Opening, depth_below, openings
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


def latest_message(body: str, is_reply: bool, is_forward: bool) -> str:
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
        own = [
            line if line.depth == depth or not quotes_history else line._replace(words="", typed="")
            for line in lines[first : opening.first]
        ]
        hidden = set(unsaid(own))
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
            break  # nothing marks the end of the history, so it is all the rest
    return "\n".join(kept)
