"""Answers that a writer typed into the earlier message, where no quotation marks set them apart."""

import re
from collections.abc import Sequence
from itertools import pairwise

from nutgraf_plugins.readers.text.lines import is_closed
from nutgraf_plugins.readers.text.mail.corrections import (
    is_corrected,
    is_correction,
    is_redated,
    is_verdict,
    may_be_superseded,
)
from nutgraf_plugins.readers.text.mail.courtesies import said_in
from nutgraf_plugins.readers.text.mail.envelope import Envelope, names_of
from nutgraf_plugins.readers.text.mail.lines import OPENING_LENGTH, Line, Wording

_COLOUR = "(?:red|blue|green|purple|orange|yellow|colou?r|bold|caps|capitals|italics)"
#: What may stand between "answers" and "inline".
_BETWEEN = (
    "(?:are|is|below|added|given|marked|highlighted|written|inserted|embedded|shown|provided"
    "|to|on|all|each|of|the|your|them|those|these|questions?|points?|e?-?mail|see|have|been)"
)
_ANNOUNCEMENT = re.compile(
    r"(?i)\b(?:answer(?:s|ed|ing)?|comment(?:s|ed)?|respon(?:ses?|ded|ding)|repl(?:y|ies|ied|ying)"
    rf"|notes|thoughts|feedback)(?:[ ,:(–—-]++{_BETWEEN}\b){{0,6}}[ ,:(–—-]++"
    rf"(?:in[- ]?line(?! with (?!your))|in {_COLOUR})\b"
    rf"|\bsee (?:below,? )?(?:in[- ]?line|in {_COLOUR})\b|^in-?line\b(?: below)?\W*$"
    r"|(?:\b(?:my|our|see) |^)(?:answers|comments|responses|replies)(?: are)? below"
    r"|(?:回复|答复|意见|回覆)(?:详?[见見]下|如下)|[见見].{0,4}[红蓝绿紅藍綠]色?字|[红蓝绿紅藍綠]色?字体?部分"
)
#: This may as well point at the history itself, so it takes more to show that there are answers.
_HINT = re.compile(r"(?i)\bbelow\b|[见見]下")
_ONLY_A_HINT = re.compile(r"(?i)(?:(?:please |pls )?see below|[请請]?[见見]下文?)\W*")
_ANSWER_MARK = r"-{1,3}>|={1,2}>|[→⇒]|(?:A|Ans|Answer|Reply|Response|答|答复|回复|回覆) ?[:：]"
_ITEM = re.compile(r"[-*•·] |\(?\d{1,2}[.)、）](?!\d)|Q\d* ?[:：]")
_QUESTION_AND_ANSWER = re.compile(r"(?<=\?) ++(?=[^?]*+$)|(?<=？)(?=[^？]++$)")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s++|(?<=[。？！])")
#: The lengths of a line that a mail program has wrapped.
_FULL_LINE = range(62, 80)
#: Of the sentences above the message.
_MOST_COMPARED = 10


def is_announcement(words: str) -> bool:
    """True of "My answers are inline." and the like."""
    return bool(_ANNOUNCEMENT.search(words))


def inline_answers(
    above: list[Line], answered: list[Line], sender: str, envelope: Envelope
) -> list[str]:
    """The writer's own passages in `sender`'s message, below the lines that they wrote.

    The surest sign that finds any answers decides.
    """
    own_lines = [line.words for line in said_in(above, envelope.names)]
    own_words = " ".join(own_lines)
    says_no_more = _ONLY_A_HINT.fullmatch(own_words)
    is_announced = bool(says_no_more) or any(map(is_announcement, [own_words, *own_lines]))
    may_have_answers = is_announced or not own_words or _HINT.search(own_words)
    passages = passages_of(answered, names_of(sender))
    original = Wording([envelope.parent_body])
    added = added_to(passages, original)
    if added and (may_have_answers or _any_responds(added, passages)):
        return added
    if tagged := _tagged(passages, envelope.names, is_announced):
        return tagged
    if may_have_answers and (coloured := _in_colour(passages, envelope.page, "bold" in own_words)):
        return coloured
    if is_announced:
        return _likely_answers(passages, own_words)
    # The sender may have answered a question of their own, with what the writer now supersedes.
    return [
        answer
        for answer in _unannounced_answers(passages, envelope)
        if not original.has(answer) and not may_be_superseded(answer, own_words)
    ]


def passages_of(message: list[Line], names: Sequence[str] = ()) -> list[str]:
    """What a message says, with each wrapped line joined to the one above it."""
    passages: list[list[str]] = []
    said = set(said_in(message, names))
    above = ""
    is_answering = False
    for line in message:
        # Some people put ">" before their answer to a question. Any other quotation is history.
        if line.words:
            follows_question = bool(passages) and _is_question(passages[-1][-1])
            is_answering = line.depth > 0 and (is_answering or follows_question)
        words = line.words if line in said and (is_answering or not line.depth) else ""
        if words and above and _goes_on(above, words):
            passages[-1].append(words)
        elif words:
            passages.append([words])
        above = words
    return ["\n".join(lines) for lines in passages]


def added_to(passages: list[str], original: Wording) -> list[str]:
    """The sentences that the original lacks, if the passages are a copy of it at all."""
    sentences = _sentences_of(passages)
    added = [sentence for sentence in sentences if not original.has(sentence)]
    return added if len(added) < len(sentences) else []


def without_corrected(passages: list[str]) -> list[str]:
    """Leaves out each date or figure that the next passage corrects."""
    return [
        passage
        for passage, following in zip(passages, [*passages[1:], ""], strict=False)
        if not is_corrected(passage, following)
    ]


def _sentences_of(passages: list[str]) -> list[str]:
    return [each for passage in passages for each in _SENTENCE_END.split(passage) if each]


def _any_responds(suspects: list[str], passages: list[str]) -> bool:
    """Whether one of them follows a question, or corrects what it follows.

    A copy also differs from its original where a mail program has spelt out a link.
    """
    wording = Wording(suspects)
    return any(
        (_is_question(above) or is_corrected(above, sentence))
        and wording.has(sentence)
        and not wording.has(above)
        for above, sentence in pairwise(_sentences_of(passages))
    )


def _unannounced_answers(passages: list[str], envelope: Envelope) -> list[str]:
    """What answers a question in another colour, or after yes, no or the writer's initials."""
    if not any(map(_is_question, _sentences_of(passages))):
        return []
    coloured = _in_colour(passages, envelope.page, counts_bold=False)
    if _any_responds(coloured, passages):
        return coloured
    initials = _initials(envelope.names).upper()
    tag = f"{initials}: " if len(initials) > 1 else ""
    return [
        passage.removeprefix(tag)
        for above, passage in pairwise(passages)
        if _is_question(above)
        if is_verdict(passage) or (tag and passage.startswith(tag) and not _is_question(passage))
    ]


def _initials(names: list[str]) -> str:
    return "".join(name[0] for name in names[1:])


def _goes_on(above: str, words: str) -> bool:
    if words[0].islower():
        return True
    is_new = _ITEM.match(words) or words[0] in "[【" or re.match(_ANSWER_MARK, words)
    return len(above) in _FULL_LINE and not is_new and not is_closed(above)


def _tagged(passages: list[str], names: list[str], is_announced: bool) -> list[str]:
    """What follows "[Ann]" or "[AR]". Unannounced, "Ann:" may be somebody addressing her."""
    initials = _initials(names)
    forms = [form for form in (*names, initials, initials[::-1]) if len(form) > 1]
    name = "|".join(forms) or "(?!)"
    bare = rf"|^(?:(?:{name}) ?[:：>]++|{_ANSWER_MARK})" if is_announced else ""
    tag = re.compile(rf"(?im)(?:[\[【](?:{name})[:：]?[\]】][:：]?{bare})\s*+(?=\S)")
    if not any(map(tag.search, passages)):
        return []
    answers: list[str] = []
    runs_on = False
    for above, passage in pairwise(["", *passages]):
        found = tag.search(passage)
        is_untagged_answer = is_announced and _is_question(above) and is_correction(passage)
        is_rest = runs_on and not (_ITEM.match(passage) or _is_question(passage))
        is_own = bool(found or is_untagged_answer or is_rest)
        if is_own:
            answers.append(passage[found.end() if found else 0 :])
        # A wrapped line may happen to end where a sentence does.
        runs_on = is_own and len(passage.rpartition("\n")[2]) in _FULL_LINE
    return answers


def _in_colour(passages: list[str], page: str, counts_bold: bool) -> list[str]:
    """What the HTML version shows in another colour than the message's first words."""
    if not (page and passages):
        return []
    from nutgraf_plugins.readers.text.mail.colours import coloured_runs

    message, start = Wording(passages), Wording(passages[:1])
    runs = [run for run in coloured_runs(page, counts_bold) if message.has(run.text)]
    usual = next((run.colour for run in runs if start.has(run.text)), "")
    # One that is followed by more of its sentence was stressed by the first writer.
    coloured = [run.text for run in runs if run.colour != usual and run.ends_sentence]
    # If no question is answered in colour, the colours are the first writer's too.
    replies = [passage for above, passage in pairwise(passages) if _is_question(above)]
    in_colour = Wording(coloured)
    are_answers = not replies or any(in_colour.has(reply[:OPENING_LENGTH]) for reply in replies)
    return coloured if are_answers else []


def _likely_answers(passages: list[str], own_words: str) -> list[str]:
    """Nothing tells the two writers apart, so only what is surely the other's is left out.

    That is the message's opening, each question that gets an answer, and what is corrected.
    """
    parts = [part for passage in passages for part in _QUESTION_AND_ANSWER.split(passage)]
    if len(parts) == 1:
        parts = _SENTENCE_END.split(parts[0], maxsplit=1)
    own_sentences = _SENTENCE_END.split(own_words)[:_MOST_COMPARED]
    answers = []
    for above, part, following in zip(parts, parts[1:], [*parts[2:], ""], strict=False):
        if _is_question(part):
            is_theirs = bool(following) and not _is_question(following)
        else:
            is_theirs = not _is_question(above) and (
                is_corrected(part, following) or any(is_redated(part, it) for it in own_sentences)
            )
        if not is_theirs:
            answers.append(part)
    return answers


def _is_question(passage: str) -> bool:
    return passage.endswith(("?", "？"))
