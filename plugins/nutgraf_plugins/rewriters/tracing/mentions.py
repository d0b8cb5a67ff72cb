"""Whether a number, date or name stands where the sources have it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from nutgraf.characters import HAN_RANGES
from nutgraf_plugins.rewriters.tracing.wording import Mention, Wording

#: So many matching neighbours show that two mentions stand in the same place.
_SAME_PLACE = 2
_PRONOUNS = frozenset(
    "i my we our he his him she her it its they their them 我 他 她 它 其 该".split()
)


def takes_anothers_place(
    mention: Mention, written: Wording, sources: Sequence[Wording], is_known: bool
) -> bool:
    """Whether the sources have another number or name between the same words.

    It `is_known` if the passage has its words together anywhere: "Ben" and "Okafor" may both be
    there, but never as one name.
    """
    theirs = [each for source in sources for each in source.mentions]
    rivals = [each for each in theirs if _is_rival(mention, each)]
    own_fits = [_fit(mention, each) for each in theirs if _agree(mention, each)]
    if not mention.is_certain:
        return any(_fit(mention, each) >= max([1, *own_fits]) + _SAME_PLACE for each in rivals)

    is_absent = not any(mention.core & source.keys for source in sources)
    for rival in rivals:
        fit, is_left_out = _fit(mention, rival), not rival.core <= written.keys
        if is_left_out and fit and not is_known:
            return True
        if is_left_out and is_absent and (fit or mention.near & rival.near):
            return True
        if own_fits and _may_end_an_aside(rival, mention):
            continue
        # A rival that is written too may only have moved, so it must fit better still.
        margin = _SAME_PLACE if is_left_out else _SAME_PLACE + 1
        if fit >= max(own_fits, default=0) + margin:
            return True
    return False


def swaps_a_chinese_name(written: Wording, source: Wording) -> bool:
    """Whether other characters stand just where the source has a name.

    No capital marks them as a name, and jieba misses many that it has not seen.
    """
    text, own = ("".join(word.key for word in each.words) for each in (written, source))
    for name in source.mentions:
        if name.kind == "name" and not name.core <= written.keys:
            before, after = "".join(reversed(name.before[:2])), "".join(name.after[:2])
            start = re.escape(before) if before else "^"
            between = re.search(f"{start}([{HAN_RANGES}]{{2,4}}){re.escape(after) or '$'}", text)
            if between and between[1] not in own and not set(between[1]) & (name.keys | _PRONOUNS):
                return True
    return False


def is_used_alike(mention: Mention, other: Mention) -> bool:
    """Whether it is the same number or name, among the same words."""
    shares_a_word = mention.kind == "name" and bool(mention.near & other.near)
    return _agree(mention, other) and (shares_a_word or _fit(mention, other) >= _SAME_PLACE)


def leaves_someone_unnamed(source: Wording, written: Wording) -> bool:
    """Whether a name from an earlier sentence could be meant, rather than one of its own."""
    names = (each for each in source.mentions if each.kind == "name" and each.is_certain)
    left_out = {key for each in names if not each.core & written.keys for key in each.core}
    first = next((word.key for word in source.words if word.key in left_out | _PRONOUNS), None)
    return first not in left_out


def _may_end_an_aside(rival: Mention, mention: Mention) -> bool:
    """In "Okafor, the mayor of Harwick, said", it is not Harwick that spoke."""
    return rival.ends_clause and not mention.ends_clause and rival.before[0] != mention.before[0]


def _is_rival(one: Mention, other: Mention) -> bool:
    """Whether they differ, and are of a kind to be mistaken for each other."""
    is_alike = (one.kind == "number") == (other.kind == "number")
    return is_alike and (one.is_certain or other.is_certain) and not _agree(one, other)


def _agree(one: Mention, other: Mention) -> bool:
    """The name "Ada Okafor" agrees with "Okafor", but not with "Ben Okafor"."""
    return one.core <= other.keys or other.core <= one.keys


def _fit(one: Mention, other: Mention) -> int:
    """How many of their neighbours match, counted outwards on both sides."""
    sides = zip(one.before, other.before, strict=False), zip(one.after, other.after, strict=False)
    return sum(len(list(takewhile(lambda pair: pair[0] == pair[1], side))) for side in sides)
