"""All that is looked for in a text on behalf of one question."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import chain

import numpy as np

from nutgraf import Corpus
from nutgraf_plugins.focusers.questions.keys import is_chinese, pair_of, pieces_of
from nutgraf_plugins.focusers.questions.question import FRAMING_TERMS, Question
from nutgraf_plugins.focusers.questions.related import hints_of, relatives_of
from nutgraf_plugins.focusers.questions.spellings import other_spellings

#: A term counts for this much in a row that has all its pieces, but not the term itself.
_ALL_PIECES = 0.8
#: A relative counts for nothing at this likeness, and for a whole term at 1.
_UNLIKE = 0.4
#: A relative this alike shows that a text speaks of the term.
_SYNONYM = 0.75
_HINT_STRENGTH = 0.3
_LONG_WORD = 9
_WITH_ENGLISH_STEMS = "en", "zh", "ja", "ko"

#: Most words of a question come again: "what", "the".
_pieces_of = lru_cache(maxsize=4096)(pieces_of)


class Role(IntEnum):
    """What a key is to the question."""

    WORD = 0
    PIECE = 1
    STOP_PIECE = 2
    PAIR = 3
    PAIR_WITH_A_STOP_WORD = 4
    PAIR_OF_STOP_WORDS = 5
    RELATIVE = 6
    HINT = 7


#: A key, its role, its owner, its strength, its proof and its side. `Sought` explains them.
_Entry = tuple[int, int, int, float, float, float]


class Sought:
    """Arrays with a value for each key. The first keys are the question's terms, in order."""

    def __init__(self, question: Question, corpus: Corpus) -> None:
        # How a question is put shows nothing, unless that is all there is to it.
        telling = question.terms.keys() - FRAMING_TERMS or set(question.terms)
        entries = chain(
            _words(question, telling, corpus.tokens.term_ids),
            _pieces_and_pairs(question, telling),
            _other_spellings(question, telling, corpus),
            _other_words(question, telling, corpus),
        )
        table = np.fromiter(chain.from_iterable(entries), float).reshape(-1, 6).T
        #: A key's *owner* is the number of the question's term that it stands for.
        self.keys, self.roles, self.owners = table[:3].astype(np.intp)
        #: Its *strength* is how far it stands for that term, from 0 to 1. A row speaks of the
        #: question's subject if its keys' *proofs* add up to 1. For *side*, see `side_of`.
        self.strengths, self.proofs, self.sides = table[3:].astype(np.float32)


def _words(question: Question, telling: set[str], ids: dict[str, int]) -> Iterator[_Entry]:
    for owner, term in enumerate(question.terms):
        yield ids.get(term, -1), Role.WORD, owner, 1, term in telling, 0


def _pieces_and_pairs(question: Question, telling: set[str]) -> Iterator[_Entry]:
    owners = {place: owner for owner, place in enumerate(question.terms.values())}
    previous, follows_stop_word = 0, False
    for place in question.places:
        term, side = question.request.terms[place], question.side_of(place)
        pieces, is_stop_word = _pieces_of(term), term not in question.terms
        share = _share_of_a_piece(term, len(pieces)) if place in owners else 0
        owner, proof = owners.get(place, 0), share * (term in telling)
        # A Chinese word may have been cut in another place, but its characters stay side by side.
        goes_by_pairs = len(pieces) > 1 and is_chinese(term)
        for number, piece in enumerate(pieces):
            piece_proof = 0 if goes_by_pairs else proof
            yield piece, Role.PIECE + is_stop_word, owner, _ALL_PIECES * share, piece_proof, 0
            if previous:
                role = Role.PAIR + is_stop_word + follows_stop_word
                pair_proof = goes_by_pairs and number > 0 and proof > 0
                yield pair_of(previous, piece), role, owner, 0, pair_proof, side
            previous, follows_stop_word = piece, is_stop_word


def _share_of_a_piece(term: str, piece_count: int) -> float:
    """A piece is too little of a long word to stand for it: "python" of "pythonpath"."""
    return 0.5 if piece_count == 1 and len(term) >= _LONG_WORD else 1 / piece_count


def _other_spellings(question: Question, telling: set[str], corpus: Corpus) -> Iterator[_Entry]:
    for owner, others in other_spellings(question, corpus):
        share, is_telling = 1 / len(others), list(question.terms)[owner] in telling
        for other in others:
            yield corpus.tokens.term_ids[other], Role.RELATIVE, owner, share, share * is_telling, 0


def _other_words(question: Question, telling: set[str], corpus: Corpus) -> Iterator[_Entry]:
    """The relatives and hints that the text has."""
    if corpus.language not in _WITH_ENGLISH_STEMS:
        return
    ids = corpus.tokens.term_ids
    for owner, term in enumerate(question.terms):
        for other, likeness in relatives_of(term):
            if other in ids:
                strength = (likeness - _UNLIKE) / (1 - _UNLIKE)
                proof = likeness >= _SYNONYM and term in telling and term not in FRAMING_TERMS
                yield ids[other], Role.RELATIVE, owner, strength, proof, 0
        for other in hints_of(term):
            if other in ids:
                yield ids[other], Role.HINT, owner, _HINT_STRENGTH, 0, 0
