"""What is known of a message apart from its body."""

import re
from dataclasses import dataclass
from functools import cached_property

from nutgraf_plugins.readers.text.mail.lines import letters_of

_PREFIX = re.compile(
    r"(?:\[[^\]]{1,40}\]\s*+)?"  # the tag of a mailing list or a mail filter
    r"(?:re|aw|sv|antw|odp|回复|答复|回覆|(?P<forward>fwd?|wg|tr|rv|enc|转发|轉寄|転送))"
    r"(?:\[\d++\])?\s*+[:：]\s*+",
    re.IGNORECASE,
)
_PREFIXES = re.compile(f"^(?:{_PREFIX.pattern})+", re.IGNORECASE)
_TAG = re.compile(r"\[[^\[\]]*+\]")


def topic_of(subject: str) -> str:
    """A subject without its "Re:" and "Fwd:"."""
    return _PREFIXES.sub("", subject)


@dataclass
class Envelope:
    subject: str
    #: As in the header: "Ann Ross <ann@example.com>".
    sender: str
    #: Whether the header names a message that this one answers.
    has_parent: bool = False
    #: The body of that message, if the same mailbox holds it.
    parent_body: str = ""
    #: The HTML version of the body, if it has one.
    page: str = ""

    @cached_property
    def is_forward(self) -> bool:
        """Only the first prefix counts: in "Re: Fwd:", what was forwarded is history by now."""
        prefix = _PREFIX.match(self.subject)
        return bool(prefix and prefix["forward"])

    @cached_property
    def is_reply(self) -> bool:
        return not self.is_forward and (self.has_parent or bool(_PREFIX.match(self.subject)))

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.sender)

    def has_topic(self, subject: str) -> bool:
        """Whether another message's subject is that of this thread, give or take an addition."""
        ours, theirs = (letters_of(_TAG.sub("", topic_of(it))) for it in (self.subject, subject))
        return ours == theirs or bool(ours and theirs and (ours in theirs or theirs in ours))


def names_of(sender: str) -> list[str]:
    """What somebody may sign with, in lower case: the whole name, and then each of its parts."""
    name = re.split("[<[(]", sender)[0].strip(' "') or sender
    parts = re.findall(r"[^\W\d_]+", name.partition("@")[0].casefold())[:4]
    if "," in name:
        parts.reverse()  # "Ross, Ann"
    return list(dict.fromkeys([" ".join(parts), *parts])) if parts else []
