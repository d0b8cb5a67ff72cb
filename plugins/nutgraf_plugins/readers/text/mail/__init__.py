"""Tells what the writers of e-mail said from their headers, signatures, footers and quotations.

`masked_thread` is for a thread that was pasted as plain text, and `latest.latest_message` for the
body of a message in a mail file.
"""

from nutgraf import Block
from nutgraf_plugins.readers.text.mail.courtesies import is_one_message, unsaid
from nutgraf_plugins.readers.text.mail.lines import lines_of
from nutgraf_plugins.readers.text.mail.openings import Opening, openings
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
