"""Sections that stand beside a document's subject, as their headings show."""

import re

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Flags
from nutgraf_plugins.rankers.auto.facts import Facts

_SET_ASIDE = re.compile(
    r"[\d. ]*(?:(?:other |considered )?alternatives(?: considered)?|non-?goals?|out of scope"
    r"|(?:rejected|discarded|abandoned|alternative) (?:idea|option|alternative|approache|design)s"
    r"|(?:considered|other) options|options considered|pros and cons of the options"
    r"|(?:备选|備選|替代|(?:被?否[决決]|放[弃棄]|未[采採]用)的?)方案|非目[标標])[:：]?\n",
    re.IGNORECASE,
)
_HOUSEKEEPING = re.compile(
    r"\W*+(?:install(?:ation|ing)?|contribut(?:ing|e|ors|ions?)|licen[sc]e|credits"
    r"|acknowledge?ments?|(?:如何)?安[装裝]|(?:如何|[参參][与與])?[贡貢][献獻]者?|[许許]可[证證]?"
    r"|[致鸣鳴][谢謝])[:：]?\n",
    re.IGNORECASE,
)
_GUIDE_TO_HOUSEKEEPING = re.compile(
    "install|set(?:ting)? ?up|start|deploy|contribut|licen[sc]|安[装裝]|部署|入[门門]|[贡貢][献獻]",
    re.IGNORECASE,
)


def set_aside(text: Facts) -> Flags:
    """The rows under "Alternatives" or "Non-goals"."""
    return _rows_under(text.corpus, _headings_like(text.corpus, _SET_ASIDE))


def housekeeping(text: Facts) -> Flags:
    """The rows under "Installation" or "Contributing", unless the title is about such things."""
    headings = _headings_like(text.corpus, _HOUSEKEEPING)
    return _rows_under(text.corpus, [row for row in headings if not _is_the_subject(text, row)])


def _is_the_subject(text: Facts, heading: int) -> bool:
    title = text.layout.document_starts.item(heading)
    if not text.corpus.is_heading[title]:
        return False
    return title == heading or bool(_GUIDE_TO_HOUSEKEEPING.search(text.corpus.text_at(title)))


def _headings_like(corpus: Corpus, pattern: re.Pattern[str]) -> list[int]:
    headings = corpus.is_heading.nonzero()[0]
    places = zip(headings.tolist(), corpus.prose_starts[headings].tolist(), strict=True)
    return [row for row, start in places if pattern.match(corpus.prose.text, start)]


def _rows_under(corpus: Corpus, headings: list[int]) -> Flags:
    """Those of their subsections too."""
    if not headings:
        return np.zeros(len(corpus), bool)
    numbers = set(corpus.section_numbers[headings].tolist())
    for number, section in enumerate(corpus.sections):
        if section.parent in numbers:
            numbers.add(number)
    # The last cell is for -1, the number of what stands before any heading.
    is_chosen = np.zeros(len(corpus.sections) + 1, bool)
    is_chosen[list(numbers)] = True
    return is_chosen[corpus.section_numbers]
