"""Where a writer goes on below an earlier message whose end nothing marks, as in Outlook."""

import re

from nutgraf_plugins.readers.text.mail.answers import added_to, passages_of, without_corrected
from nutgraf_plugins.readers.text.mail.corrections import is_correction
from nutgraf_plugins.readers.text.mail.courtesies import is_signed, said_in, unsaid
from nutgraf_plugins.readers.text.mail.envelope import Envelope, names_of
from nutgraf_plugins.readers.text.mail.lines import OPENING_LENGTH, Line, Wording
from nutgraf_plugins.readers.text.mail.openings import Opening
from nutgraf_plugins.readers.text.mail.signatures import below_signature, is_afterthought, is_name

_PRESENTS_A_MESSAGE = re.compile(
    r"(?i)(?:\b(?:wrote|sent|said|told|got|received|e?-?mail|message|note|reply|header|this)\b"
    r"|[邮郵]件|[来來]信|[说說写寫]).{0,80}[:：]$"
)
#: "Register now" corrects nothing.
_SLOGAN = re.compile(r"(?!It |We |They )(?:\w+ (?:up |in )?now|Now)\b")


def resumed_words(
    above: list[Line], lines: list[Line], openings: list[Opening], envelope: Envelope
) -> list[str]:
    """The writer's own passages below the first of the `openings`. They wrote the lines `above`."""
    if is_signed(above, envelope.names):
        return []
    said = said_in(above, envelope.names)
    ends = [*(opening.first for opening in openings[1:]), len(lines)]
    messages = [lines[opening.end : end] for opening, end in zip(openings, ends, strict=True)]
    for opening, message in zip(openings, messages, strict=True):
        if _is_signed_by_writer(message, opening, envelope):
            older = lines[ends[0] :] if opening is openings[0] else []
            return _own_part(message, opening, older, envelope)
    if said and _PRESENTS_A_MESSAGE.search(said[-1].words):
        return _own_part(messages[0], openings[0], lines[ends[0] :], envelope)
    subject = openings[0].subject
    if subject and not envelope.has_topic(subject.words):
        return _below_signature(messages[0], openings[0], envelope)
    if not said:
        return _below_signature(messages[-1], openings[-1], envelope)
    below = _below_signature(messages[0], openings[0], envelope)
    return below if below and _is_comment(below[0], openings[0], envelope) else []


def _is_comment(passage: str, opening: Opening, envelope: Envelope) -> bool:
    """Whether what follows a signature is about that message, and no postscript or slogan of it."""
    if passage.endswith((":", "：")):
        return False  # it may open an older message
    if envelope.parent_body:
        return not Wording([envelope.parent_body]).has(passage[:OPENING_LENGTH])
    if not passage.endswith((".", "。")) or is_afterthought(passage) or _SLOGAN.match(passage):
        return False
    # A surname is as often that of the firm.
    first_name = names_of(opening.sender)[1:2]
    return is_correction(passage) or any(
        word in first_name for word in re.findall(r"[^\W\d_]+", passage.casefold())
    )


def _is_signed_by_writer(message: list[Line], opening: Opening, envelope: Envelope) -> bool:
    """Whether somebody else's message ends in the writer's name."""
    sender = set(re.findall(r"[^\W\d_]+", opening.sender.casefold()))
    if not sender or not sender.isdisjoint(envelope.names):
        return False
    return any(
        is_name(line, envelope.names) and not line.depth for line in unsaid(message, envelope.names)
    )


def _own_part(
    message: list[Line], opening: Opening, older: list[Line], envelope: Envelope
) -> list[str]:
    """The writer goes on somewhere in these lines. If nothing shows where, all of them are kept."""
    passages = passages_of(message, envelope.names)
    original = Wording([envelope.parent_body, *(line.words for line in older)])
    return (
        _below_signature(message, opening, envelope)
        or added_to(passages, original)
        or without_corrected(passages)
    )


def _below_signature(message: list[Line], opening: Opening, envelope: Envelope) -> list[str]:
    return passages_of(below_signature(message, names_of(opening.sender)), envelope.names)
