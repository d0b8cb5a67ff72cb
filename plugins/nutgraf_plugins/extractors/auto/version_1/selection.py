"""Orders the best phrases so that each is whole, and none says again what an earlier one said."""

import heapq
from collections.abc import Iterator

from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.extractors.phrases import Phrases

#: The factor for a phrase that lies inside an earlier pick, and for one that holds one.
_INSIDE_A_PICK, _AROUND_A_PICK = 0.25, 0.8
#: A phrase gives way to a longer one that has this share of its occurrences and of its score.
_MOSTLY_INSIDE, _NEARLY_AS_GOOD = 0.7, 0.5


def distinct_order(phrases: Phrases, shortlist: Ints, scores: Floats) -> Iterator[int]:
    """Yields phrases, best first, and lowers `scores` to what each was worth when it was picked.

    A phrase that never stands outside an earlier pick is worth nothing, and is left out.
    """
    numbers = shortlist.tolist()
    counts = dict(zip(numbers, phrases.counts[shortlist].tolist(), strict=True))
    waiting: dict[int, float] = dict(zip(numbers, scores[shortlist].tolist(), strict=True))
    # For each term, the picks that hold it, and the repeated longer phrases that do.
    picks: dict[int, list[int]] = {}
    compounds: dict[int, list[int]] = {}
    terms: dict[int, set[int]] = {}
    for phrase, length in zip(numbers, phrases.lengths[shortlist].tolist(), strict=True):
        if length > 1 and counts[phrase] > 1:
            terms[phrase] = set(phrases.terms(phrase))
            for term in terms[phrase]:
                compounds.setdefault(term, []).append(phrase)

    def worth(phrase: int) -> float:
        value, own = waiting[phrase], terms[phrase]
        if picks.keys().isdisjoint(own):
            return value
        for pick in sorted({pick for term in own for pick in picks.get(term, ())}):
            if own <= terms[pick]:
                value *= _INSIDE_A_PICK if counts[phrase] > counts[pick] else 0
            elif own > terms[pick]:
                value *= _AROUND_A_PICK
        return value

    queue = [(-value, phrase) for phrase, value in waiting.items()]
    heapq.heapify(queue)
    while queue:
        key, phrase = heapq.heappop(queue)
        if phrase not in waiting:
            continue
        if phrase not in terms:
            terms[phrase] = set(phrases.terms(phrase))
        if not (value := worth(phrase)):
            continue
        if value < -key:
            heapq.heappush(queue, (-value, phrase))
            continue
        for longer in compounds.get(min(terms[phrase]), ()):
            if (
                longer in waiting
                and terms[phrase] < terms[longer]
                and counts[longer] >= _MOSTLY_INSIDE * counts[phrase]
                and worth(longer) >= _NEARLY_AS_GOOD * value
            ):
                del waiting[phrase]
                phrase = longer
        del waiting[phrase]
        scores[phrase] = value
        yield phrase
        for term in terms[phrase]:
            picks.setdefault(term, []).append(phrase)
