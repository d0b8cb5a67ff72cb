"""Answers that a writer typed into the earlier message, where no quotation marks set them apart."""

import re

from nutgraf_plugins.readers.text.mail.courtesies import unsaid
from nutgraf_plugins.readers.text.mail.lines import Line

_POINTS_DOWN = re.compile(
    r"(?i)\b(?:answers?|answered|comments?|responses?|replies|notes)\b.{0,30}"
    r"\b(?:in-?line|in (?:red|blue|green|bold|caps))\b"
    r"|\bsee (?:below,? )?(?:in-?line|in (?:red|blue|green))\b"
    r"|(?:\b(?:my|our) |^)(?:answers|comments|responses|replies)(?: are)? below"
    r"|(?:回复|答复|意见|回覆)(?:详?见下|如下)|见.{0,4}[红蓝绿]色?字"
)


def inline_answers(said: list[str], earlier: list[Line], writer: str) -> list[str]:
    """The writer's own lines among the `earlier` ones. `said` is what they wrote above."""
    last_words = [line for line in said if line.strip()][-3:]
    is_announced = any(map(_POINTS_DOWN.search, last_words))
    tag = _tag_of(writer, is_announced)
    answers: list[str] = []
    in_answer = False
    for line in earlier:
        if tagged := tag.search(line.words):
            answers += "", line.words[tagged.end() :]
            in_answer = True
        elif in_answer := in_answer and line.words[:1].islower():  # a wrapped line
            answers.append(line.words)
    if answers or not is_announced:
        return answers
    # Only their colour told them apart, and it is better to keep too much than to lose them.
    hidden = set(unsaid(earlier))
    return ["", *("" if line in hidden or line.depth else line.typed for line in earlier)]


def _tag_of(writer: str, is_announced: bool) -> re.Pattern[str]:
    """Matches "[Ann]" or "[AL]". A bare "Ann:" may as well be somebody addressing her."""
    parts = re.findall(r"[^\W\d]+", writer)[:4]
    initials = "".join(part[0] for part in parts)
    forms = [" ".join(parts), *parts, initials, initials[::-1]]
    name = "|".join(form for form in forms if len(form) > 1) or "(?!)"
    bare = rf"|^(?:{name}) ?[:：>]++" if is_announced else ""
    return re.compile(rf"(?:[\[【](?:{name})[:：]?[\]】][:：]?{bare})\s*+(?=\S)", re.IGNORECASE)
