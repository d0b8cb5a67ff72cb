"""Raises the one sentence that says a thing best, for the runners-up mostly say it again."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.rankers.auto.facts import Facts

_MAIN_POINT_LEAD = 3
#: How far each kind of section's best sentence stands ahead of the document's second best. A
#: decision is often a lead-in with a list, and must win a place even if only a part of that fits.
_LEADS = {"decision": 12, "summary": 1.5, "cause": 1.5, "fix": 1.25}
_FEWEST_WORDS = 4
#: A heading or label under which a writer sums up, or gives a cause, a fix or a decision.
_KEY_CAPTION = re.compile(
    r"(?:\w{1,2}[、.)] ?)?\W*+(?:"
    r"(?P<summary>(?:executive )?summary|tl;?dr|abstract|摘要|概要)"
    r"|(?P<cause>(?:the )?(?:root )?causes?(?: analysis| and trigger)?|(?:five|5) whys"
    r"|why (?:did )?(?:it|this) happen(?:ed)?"
    r"|(?:事故|事件|故障|[问問][题題]|根本|直接)?(?:原因|根因)(?:分析|定位)?)"
    r"|(?P<fix>resolution|remediation|(?:the )?(?:fix|solution)|corrective (?:action|measure)s?"
    r"|(?:解[决決]|改[进進善]|整改|修[复復])(?:方案|[办辦方]法|措施)?)"
    r"|(?P<decision>(?:the |our )?decisions?(?: outcome| made)?"
    r"|(?:[会會][议議])?[决決](?:[议議]|定|策)(?:事[项項])?)"
    r")[:：?？]?\n",
    re.IGNORECASE,
)


def with_main_point_first(text: Facts, scores: Floats, main_point_odds: Floats) -> Floats:
    """Puts each document's likeliest statement of its main point ahead of its other sentences."""
    both = np.array([scores, main_point_odds]) * ~text.corpus.is_heading
    best_score, best_odds = text.layout.highest_in_document(both)
    return np.where((both[1] == best_odds) & (best_odds > 0), best_score * _MAIN_POINT_LEAD, scores)


def with_key_sections_heard(text: Facts, scores: Floats) -> Floats:
    """Gives a place to the best sentence under a caption such as "Root cause" or "Decision"."""
    starts, raised = text.layout.document_starts, scores.copy()
    for kind, rows in _key_sections(text):
        document = slice(starts[rows.start], starts.searchsorted(starts[rows.start], "right"))
        second_best = np.sort(scores[document] * ~text.corpus.is_heading[document])[-2]
        best = rows.start + (scores[rows] * (text.lengths[rows] >= _FEWEST_WORDS)).argmax()
        raised[best] = max(scores[best], second_best * _LEADS[kind])
    return raised


def _key_sections(text: Facts) -> Iterator[tuple[str, slice]]:
    """The kind and the rows of each, unless its document has another of that kind."""
    corpus, layout = text.corpus, text.layout
    captions = layout.is_caption.nonzero()[0]
    found = defaultdict[tuple[int, str], list[int]](list)
    for row, start in zip(captions.tolist(), corpus.prose_starts[captions].tolist(), strict=True):
        if (caption := _KEY_CAPTION.match(corpus.prose.text, start)) and caption.lastgroup:
            found[layout.document_starts.item(row), caption.lastgroup].append(row)
    for (document, kind), (row, *others) in found.items():
        openers = layout.section_starts if corpus.is_heading[row] else layout.captions
        end = openers.searchsorted(row, "right")
        # A fix is a main point only where there was a cause to find.
        if not others and row + 1 < end and (kind != "fix" or (document, "cause") in found):
            yield kind, slice(row + 1, end)
