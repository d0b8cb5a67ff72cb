"""A query, taken apart: which of its words count, and what kind of answer it asks for."""

import re
from collections.abc import Sequence

import numpy as np

from nutgraf import Corpus, Request
from nutgraf_plugins.focusers.questions.kinds import kind_of

#: A whole page may be given as a query, so only so many of its words are looked for.
_MOST_WORDS = 48

#: These say how the question is put, and seldom stand in its answer.
FRAMING_TERMS = frozenset(
    """
    type kind sort name call exampl term thing happen mean use main known refer consid make
    summar summaris summari explain describ tell pleas section
    叫 名字 类型 种 哪种 哪些 哪一 哪位 哪年 何时 地方 时间 主要 分别 原因 意思 一共 为何 哪儿
    怎样 什么样 哪一年 何处 何人 何种 总结 概括 请 请问
    """.split()
)
_FRAMING_WEIGHT = 0.3
_QUESTION_WORD = re.compile("what|which|whom?|when|where|how|why|.*(?:什么|哪|谁|多少|几|何).*")


class Question:
    """A *place* is the number of one of the query's words."""

    def __init__(self, request: Request, corpus: Corpus) -> None:
        self.request = request
        self.kind = kind_of(request.wording)
        #: The places that are looked at: all, unless the query is very long.
        self.places = _places_to_read(request, corpus)
        terms = request.terms
        #: The place of "what", "when" or the like.
        self.asking = next((n for n in self.places if _QUESTION_WORD.fullmatch(terms[n])), None)
        #: The distinct terms that say what it is about, each with its first place.
        self.terms = _first_places(request, self.places)

        #: For each term: its weight, how near it is to the word that asks, and if it is a name.
        self.weights, self.nearness, self.is_name = np.array(
            [
                [_FRAMING_WEIGHT if term in FRAMING_TERMS else 1 for term in self.terms],
                [abs(self.side_of(place)) for place in self.terms.values()],
                [_is_name(request.words[place], place) for place in self.terms.values()],
            ],
            np.float32,
        )

    def side_of(self, place: int) -> float:
        """1 just after the word that asks and -1 just before it. Further off, it tends to 0."""
        return 1 if self.asking is None else 1 / (place - self.asking or 1)


def _places_to_read(request: Request, corpus: Corpus) -> Sequence[int]:
    """Of a long query, one place for each of the rarest terms that the text has too."""
    terms = request.terms
    if len(terms) <= _MOST_WORDS:
        return range(len(terms))
    ids = corpus.term_ids(terms)
    rarity = np.append(corpus.idf, 0)[ids] * np.logical_not(request.is_stop)
    places = np.array(sorted({term: place for place, term in enumerate(terms)}.values()))
    rarest = places[np.argsort(-rarity[places], kind="stable")[:_MOST_WORDS]]
    # The words that the text lacks would make every sentence seem to miss the point alike.
    return sorted(rarest[rarity[rarest] > 0].tolist() or rarest.tolist())


def _first_places(request: Request, places: Sequence[int]) -> dict[str, int]:
    shouts = request.text.isupper()
    firsts: dict[str, int] = {}
    for place in places:
        word = request.words[place]
        is_acronym = word.isupper() and len(word) > 1 and not shouts  # "the WHO"
        if is_acronym or not request.is_stop[place]:
            firsts.setdefault(request.terms[place], place)
    return firsts or {request.terms[places[0]]: places[0]}


def _is_name(word: str, place: int) -> bool:
    return word[0].isdigit() or (place > 0 and word[0].isupper())
