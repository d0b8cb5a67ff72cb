"""Orders the best phrases so that each is whole, and none says again what an earlier one said."""

import heapq
from collections.abc import Iterator

from nutgraf.arrays import Floats, best_first
from nutgraf_plugins.extractors.phrases import Phrases

_INSIDE_A_PICK = 0.25
_AROUND_A_PICK = 0.8
#: A phrase gives way to a longer one that has this share of its occurrences and of its score.
_MOSTLY_INSIDE = 0.7
_NEARLY_AS_GOOD = 0.5


def distinct_order(phrases: Phrases, scores: Floats, count: int) -> Iterator[int]:
    """Yields phrases, best first, and lowers `scores` to what each was worth when it was picked."""
    shortlist = best_first(scores, 3 * count + 10).tolist()
    texts = {phrase: set(phrases.terms(phrase)) for phrase in shortlist}
    holders: dict[int, list[int]] = {}
    for phrase, terms in texts.items():
        for term in terms:
            holders.setdefault(term, []).append(phrase)
    worth = dict(zip(shortlist, scores[shortlist].tolist(), strict=True))
    counts = dict(zip(shortlist, phrases.counts[shortlist].tolist(), strict=True))
    queue = [(-value, phrase) for phrase, value in worth.items()]
    heapq.heapify(queue)
    while queue:
        value, phrase = heapq.heappop(queue)
        if phrase not in worth:
            continue
        if worth[phrase] < -value:
            heapq.heappush(queue, (-worth[phrase], phrase))
            continue
        for longer in holders[min(texts[phrase])]:
            if (
                texts[phrase] < texts[longer]
                and counts[longer] >= max(2, _MOSTLY_INSIDE * counts[phrase])
                and worth.get(longer, -1) >= _NEARLY_AS_GOOD * -value
            ):
                del worth[phrase]
                phrase = longer
        del worth[phrase]
        scores[phrase] = -value
        yield phrase
        terms = texts[phrase]
        for other in {other for term in terms for other in holders[term] if other in worth}:
            if texts[other] <= terms:
                worth[other] *= _INSIDE_A_PICK if counts[other] > counts[phrase] else 0
            elif texts[other] > terms:
                worth[other] *= _AROUND_A_PICK
