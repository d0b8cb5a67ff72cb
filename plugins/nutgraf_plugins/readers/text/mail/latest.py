"""What the writer of one message said, with what they pass on but without the history."""

import re

from nutgraf_plugins.readers.text.mail.answers import inline_answers, is_announcement
from nutgraf_plugins.readers.text.mail.courtesies import greeting_length, is_signed, said_in
from nutgraf_plugins.readers.text.mail.envelope import Envelope, names_of
from nutgraf_plugins.readers.text.mail.lines import Line, Wording, lines_of
from nutgraf_plugins.readers.text.mail.openings import Opening, depth_above, depth_below, openings
from nutgraf_plugins.readers.text.mail.quotations import is_lead_in, without_history
from nutgraf_plugins.readers.text.mail.resuming import resumed_words

_POINTS_TO_A_MESSAGE = re.compile(
    r"(?i)\b(?:fyi|forward(?:ed|ing)|past(?:ed|ing)|copied|sent me|wrote"
    r"|(?:['’]s|this|his|her|their) (?:e?-?mail|message|note|reply|answer))\b"
    r"|转发|[来來]信|的[邮郵]件"
)
_POINTS_DOWN = re.compile(r"(?i)\bbelow\b|如下|见下|以下|下面")


def latest_message(body: str, envelope: Envelope) -> str:
    """The body, whose lines end in line feeds, is read from one earlier message to the next.

    A message that is forwarded or pasted is read like the writer's own words. History is skipped
    if it is quoted. If it is not, nothing marks its end, and all the rest is only searched for
    what the writer typed into it.
    """
    lines = lines_of(body)
    found = list(openings(lines))
    parent = Wording([envelope.parent_body])
    subjects = {number: each.subject.words for number, each in enumerate(found) if each.subject}
    last_of_thread = max((n for n in subjects if envelope.has_topic(subjects[n])), default=0)
    kept: list[str] = []
    # `depth` is how deeply the message that is being read is itself quoted.
    first = depth = 0
    awaits_forward = envelope.is_forward
    names = envelope.names
    for number, opening in enumerate(found):
        level = min(depth, depth_above(lines, opening.first))
        if _is_inside_quotation(lines, opening, level):
            continue
        is_top = first == 0
        earlier = Wording(line.words for line in lines[opening.end :]) if is_top else parent
        own = without_history(lines[first : opening.first], depth, earlier, is_above_history=is_top)
        kept += _texts(own, names, depth)
        first, depth = opening.end, level
        is_passed_on = awaits_forward or opening.is_forward
        if is_passed_on or _is_pasted(opening, own, envelope, number < last_of_thread):
            depth, awaits_forward = depth_below(lines, first), False
            names = [*envelope.names, *names_of(opening.sender)]
        elif depth_below(lines, first) <= depth:
            end = found[number + 1].first if number + 1 < len(found) else len(lines)
            passages = inline_answers(own, lines[first:end], opening.sender, envelope)
            passages = passages or resumed_words(own, lines, found[number:], envelope)
            return "\n\n".join(["\n".join(kept), *passages])
    own = lines[first:]
    if envelope.is_reply or found:
        own = without_history(own, depth, parent, is_above_history=False)
    return "\n".join(kept + _texts(own, names, depth))


def _texts(lines: list[Line], names: list[str], depth: int) -> list[str]:
    """Each line as it is to be read, and a blank one for each that is not."""
    said = said_in(lines, names)
    texts = {line: line.words if depth else line.typed for line in said}
    if said and (length := greeting_length(said[0].words)):
        texts[said[0]] = texts[said[0]].replace(said[0].words[:length], "", 1)
    return [texts.get(line, "") for line in lines]


def _is_inside_quotation(lines: list[Line], opening: Opening, depth: int) -> bool:
    """Apple Mail and Foxmail put an opening in the quotation that it opens. Others precede it."""
    own_depth = lines[opening.first].depth
    above, below = depth_above(lines, opening.first), depth_below(lines, opening.end)
    opens_quotation = above <= depth and own_depth == below == depth + 1
    return own_depth > depth and not opens_quotation


def _is_pasted(
    opening: Opening, above: list[Line], envelope: Envelope, is_above_history: bool
) -> bool:
    """Whether the writer put this message here to be read. History has the thread's subject."""
    said = [line.words for line in said_in(above, envelope.names)]
    is_led_into = bool(said) and is_lead_in(said[-1])
    if not opening.is_header:
        return is_led_into and not envelope.is_reply
    if opening.subject and envelope.has_topic(opening.subject.words):
        # A memo has a header of its own, with next to nothing above it.
        return not envelope.is_reply and len("".join(said).encode(errors="replace")) < 10
    if any(map(is_announcement, said)):
        return False
    if not (envelope.is_reply or envelope.is_forward or is_signed(above, envelope.names)):
        return True
    # Somebody may have changed the subject on the way, so the writer must point to the message.
    last_words = " ".join(said[-3:])
    if envelope.is_reply and is_signed(above, envelope.names):
        return bool(opening.subject and _POINTS_TO_A_MESSAGE.search(last_words))
    is_pointed_to = _POINTS_TO_A_MESSAGE.search(last_words) or _POINTS_DOWN.search(last_words)
    can_tell = opening.subject or not envelope.is_reply
    return bool(can_tell and (is_led_into or is_pointed_to or is_above_history))
