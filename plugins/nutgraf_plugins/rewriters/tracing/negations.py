"""Whether a sentence affirms what its sources deny, or the reverse."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from nutgraf_plugins.rewriters.tracing.wording import Word, Wording

#: A negation bears on so many of the next words, stop words aside, unless one of these ends it.
_REACH = 4
_ENDS_A_NEGATION = frozenset(
    "and but because while although though when after until unless if 但 而 却".split()
)


def flips_a_negation(written: Wording, sources: Sequence[Wording]) -> bool:
    return any(_only_affirmed(key, sources) for key in _denied(written, sources)) or any(
        _only_affirmed(key, [written]) and not _is_also_affirmed(key, sources, written)
        for source in sources
        for key in _denied(source, [written])
    )


def _denied(wording: Wording, others: Sequence[Wording]) -> Iterator[str]:
    """For each negation, the first word that it bears on and that the others have too."""
    for place, word in enumerate(wording.words):
        # One that the others have in the same place is kept, whatever words follow it.
        pair = wording.words[place - 1].key, word.key
        if word.kind == "negation" and not any(pair in other.pairs for other in others):
            scope = [wording.words[each] for each in _scope(wording.words, place)]
            telling = [each for each in scope if each.kind not in ("stop", "negation")]
            # The second word stands in for a first that is spelt otherwise, as "win" and "won".
            keys = [
                each.key for each in telling[:2] if each is telling[0] or each.kind == "content"
            ]
            # "It is not." and "They were not there." deny a word that is no content word.
            keys = keys or [each.key for each in (*scope, wording.words[place - 1])]
            yield from [key for key in keys if any(key in other.keys for other in others)][:1]


def _scope(words: list[Word], negation: int) -> list[int]:
    places, reach = [], _REACH
    for place in range(negation + 1, len(words)):
        word = words[place]
        if not reach or word.clause != words[negation].clause or word.key in _ENDS_A_NEGATION:
            break
        places.append(place)
        reach -= word.kind != "stop"
    return places


def _negated_places(wording: Wording) -> set[int]:
    words = wording.words
    negations = [at for at, word in enumerate(words) if word.kind in ("negation", "implied")]
    return {place for at in negations for place in _scope(words, at) or [at - 1]}


def _only_affirmed(key: str, wordings: Sequence[Wording]) -> bool:
    return not any(
        wording.words[place].key == key
        for wording in wordings
        for place in _negated_places(wording)
    )


def _is_also_affirmed(key: str, sources: Sequence[Wording], written: Wording) -> bool:
    """Whether the sources also have the word un-negated, beside a word that it has here."""
    for source in sources:
        negated = _negated_places(source)
        for place, (word, following) in enumerate(pairwise(source.words)):
            pair = word.key, following.key
            if key in pair and pair in written.pairs and place + pair.index(key) not in negated:
                return True
    return False
