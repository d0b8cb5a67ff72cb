"""Tells quoted history from what a writer chose to quote, such as a clause of a contract.

Mail programs mark both alike, so what decides is where a quotation stands and what leads into it.
"""

import re
from itertools import groupby

from nutgraf_plugins.readers.text.mail.answers import is_announcement
from nutgraf_plugins.readers.text.mail.courtesies import is_greeting
from nutgraf_plugins.readers.text.mail.lines import Line, Wording
from nutgraf_plugins.readers.text.mail.openings import is_attribution

#: These lead into words of the message that is answered.
_REFERS_BACK = re.compile(
    r"(?i)\byou (?:\w+ )?(?:wrote|said|asked|say|write|ask|mentioned)\b"
    r"|\byour (?:\w+ )?(?:question|point|comment|mail|e-mail|email|message)"
    r"|^(?:re|regarding|about|as for|on th(?:is|at))\b|[你您](?:说|问|提到|的问题)|^关于"
)


def is_lead_in(words: str) -> bool:
    """True of "The lease says:", and not of "Hi Bo:", "You asked:" or "My answers below:"."""
    return words.endswith((":", "：")) and not (
        is_greeting(words)
        or is_attribution(words)
        or is_announcement(words)
        or _REFERS_BACK.search(words)
    )


def without_history(
    lines: list[Line], depth: int, earlier: Wording, is_above_history: bool
) -> list[Line]:
    """Blanks the history among lines that are themselves quoted `depth` times.

    `earlier` has the words of the earlier messages. Whatever is quoted above the place where the
    history opens was put there by hand, and is history only if it was copied from there.
    """
    history: set[Line] = set()
    above: list[Line] = []
    filled = (line for line in lines if line.words)
    for is_quoted, group in groupby(filled, lambda line: line.depth > depth):
        run = list(group)
        if not is_quoted:
            above = run[-1:]
            continue
        is_chosen = is_above_history or any(is_lead_in(line.words) for line in above)
        if not is_chosen or earlier.has(" ".join(line.words for line in run[:3])):
            history.update(run, (line for line in above if is_attribution(line.words)))
    return [line._replace(words="", typed="") if line in history else line for line in lines]
