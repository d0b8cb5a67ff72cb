"""How a text may spell a word of the question otherwise: closed up, apart, or without its typo."""

from collections.abc import Iterator
from string import ascii_lowercase

from nutgraf import Corpus
from nutgraf_plugins.focusers.questions.question import Question

#: One letter's difference makes another word of a shorter one.
_SHORTEST, _LONGEST = 5, 30
_SHORTEST_PART = 3
_JOINERS = "-._"
#: Any other change of a letter is as likely to be meant: "Marta" for "Maria".
_MISTAKEN_FOR = {letter: group for group in ("aeiouy", "cksz") for letter in group}


def other_spellings(question: Question, corpus: Corpus) -> Iterator[tuple[int, list[str]]]:
    """The number of one of the question's terms, and terms of the text that together spell it."""
    ids, places = corpus.tokens.term_ids, list(question.terms.values())
    for owner, term in enumerate(question.terms):
        if owner and places[owner - 1] == places[owner] - 1:
            closed_up = question.request.words[places[owner - 1]].lower() + term
            if closed_up in ids:  # "dataset" for "data set"
                yield from ((owner - 1, [closed_up]), (owner, [closed_up]))
        is_misspellable = _SHORTEST <= len(term) <= _LONGEST and term.isascii()
        if term not in ids and is_misspellable and (terms := _respelt(term, corpus)):
            yield owner, terms


def _respelt(term: str, corpus: Corpus) -> list[str]:
    ids = corpus.tokens.term_ids
    if not term.isalnum():  # "email" for "e-mail"
        closed_up = "".join(filter(str.isalnum, term))
        return [closed_up] if closed_up in ids and closed_up[0].isalpha() else []
    if not term.isalpha():
        return []
    for cut in range(1, len(term)):
        head, tail = term[:cut], term[cut:]
        for joiner in _JOINERS:
            if head + joiner + tail in ids:
                return [head + joiner + tail]  # "e-mail" for "email"
        are_words = head in ids and tail in ids and min(cut, len(tail)) >= _SHORTEST_PART
        if are_words and _stand_side_by_side(corpus, ids[head], ids[tail]):
            return [head, tail]  # "web site" for "website"
    if corpus.background is not None and corpus.background.counts([term])[0]:
        return []  # a word of the language is no typo
    return [other for other in _one_slip_away(term) if other in ids][:1]


def _stand_side_by_side(corpus: Corpus, first: int, second: int) -> bool:
    return bool(((corpus.terms[:-1] == first) & (corpus.terms[1:] == second)).any())


def _one_slip_away(term: str) -> Iterator[str]:
    """With two letters swapped, or one dropped, mistaken or added. The first is seldom wrong."""
    for cut in range(1, len(term)):
        head, letter, tail = term[:cut], term[cut], term[cut + 1 :]
        yield head + tail[:1] + letter + tail[1:]
        yield head + tail
        yield from (head + other + tail for other in _MISTAKEN_FOR.get(letter, ""))
        yield from (head + other + letter + tail for other in ascii_lowercase)
