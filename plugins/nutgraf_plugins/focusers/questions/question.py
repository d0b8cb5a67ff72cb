"""A query, taken apart into what is looked for in a text."""

import re

import numpy as np

from nutgraf import Corpus, fold
from nutgraf_plugins.focusers.questions.keys import Pieces, is_chinese
from nutgraf_plugins.focusers.questions.kinds import kind_of

# A whole page may be given as a query, so only this much of one is looked for.
_MOST_TERMS = 32
_MOST_PIECES = 96
#: About the IDF of a rare word.
RARE_IDF = 8

# These say how the question is put, and seldom stand in its answer.
_FRAMING_TERMS = frozenset(
    """
    type kind sort name call exampl term thing happen mean use main known refer consid make
    summar summaris summari explain describ tell pleas
    叫 名字 类型 种 哪种 哪些 哪一 哪位 哪年 何时 地方 时间 主要 分别 原因 意思 一共 为何 哪儿
    怎样 什么样 哪一年 何处 何人 何种 总结 概括 请 请问
    """.split()
)
_FRAMING_WEIGHT = 0.3
_QUESTION_WORD = re.compile("what|which|whom?|when|where|how|why|.*(?:什么|哪|谁|多少|几|何).*")


class Question:
    """`terms` are its distinct content terms, in order; the arrays have a value for each."""

    def __init__(self, query: Corpus) -> None:
        self.corpus = query = query.with_headings
        spellings, vocabulary = query.spellings, query.vocabulary
        written = [spellings[form] for form in query.forms.tolist()]
        words, token_terms = fold(written), query.terms.tolist()
        self.kind = kind_of(("" if any(map(is_chinese, words)) else " ").join(words))

        places = _first_places(query, written)
        self.terms = [vocabulary[token_terms[place]] for place in places]
        self.weights = np.array(
            [_FRAMING_WEIGHT if term in _FRAMING_TERMS else 1 for term in self.terms], np.float32
        )
        term_ids = query.terms[places]
        #: About 1 for a rare word, and a third of that for a common one.
        self.rarity = query.idf[term_ids] / RARE_IDF
        self.is_name = np.array([_is_name(written[place], place) for place in places])
        asking = next((n for n, word in enumerate(words) if _QUESTION_WORD.fullmatch(word)), None)
        #: How near each term is to the word that asks, from 0 to 1.
        self.nearness = np.array(
            [1.0 if asking is None else 1 / (abs(place - asking) or 1) for place in places]
        )

        self.pieces = _pieces_to_look_for(query, places)
        self.piece_is_stop = query.stop[self.pieces.tokens]
        #: A row for each term, which says which of the pieces are its own.
        self.own_pieces = query.terms[self.pieces.tokens] == term_ids[:, None]


def _first_places(query: Corpus, written: list[str]) -> list[int]:
    """The token at which each term to look for first stands."""
    terms, stop = query.terms.tolist(), query.stop.tolist()
    shouts = query.prose.text.isupper()
    firsts: dict[int, int] = {}
    for place, word in enumerate(written):
        if not stop[place] or (len(word) > 1 and word.isupper() and not shouts):  # "the WHO"
            firsts.setdefault(terms[place], place)
    places = list(firsts.values()) or list(range(len(written)))
    if len(places) > _MOST_TERMS:
        places = sorted(sorted(places, key=lambda place: -query.idf[terms[place]])[:_MOST_TERMS])
    return places


def _pieces_to_look_for(query: Corpus, places: list[int]) -> Pieces:
    """All of them, but in a long query only those of the tokens at these places."""
    pieces = Pieces.of(query)
    if len(pieces.keys) <= _MOST_PIECES:
        return pieces
    is_kept = np.isin(pieces.tokens, places)
    return Pieces(*(column[is_kept][:_MOST_PIECES] for column in pieces))


def _is_name(word: str, place: int) -> bool:
    return word[0].isdigit() or (place > 0 and word[0].isupper())
