"""What the user asked for, and where the text has the words of the query and the known text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nutgraf import Analysis, Keyword, Span

# A whole page may be given as a query.
_MOST_QUERY_WORDS = 40
_LONGEST_QUOTATION = 300


@dataclass(frozen=True)
class Request:
    """The query as it was typed, and the names by which the page calls the files."""

    names: Sequence[str]
    query: str | None = None
    known_names: Sequence[str] = ()


def query_data(request: Request, analysis: Analysis) -> dict[str, Any] | None:
    if not request.query:
        return None
    is_cut = len(request.query) > _LONGEST_QUOTATION
    text = request.query[:_LONGEST_QUOTATION] + ("…" if is_cut else "")
    return {"text": text, "isUsed": analysis.query is not None}


def query_words(analysis: Analysis) -> list[Keyword]:
    """The query's main words that the text has, in any form with the same stem."""
    if analysis.query is None:
        return []
    query, text = analysis.query.with_headings, analysis.corpus.with_headings
    words: dict[str, str] = {}
    for form, term, is_stop in zip(query.forms, query.terms, query.stop, strict=True):
        word = query.spellings[form]
        # In capitals a stop word is meant, as in "the WHO".
        if not is_stop or query.stop.all() or (len(word) > 1 and word.isupper()):
            words.setdefault(query.vocabulary[term], word)
    spellings = list(words.values())
    found = []
    for word, term, spans in zip(
        spellings, text.term_ids(list(words)), text.find_keywords(spellings), strict=True
    ):
        tokens = text.terms == term
        with_stem = text.spans(text.token_starts[tokens], text.token_ends[tokens])
        by_start: dict[tuple[int, int], Span] = {span[:2]: span for span in (*with_stem, *spans)}
        if by_start:
            found.append(Keyword(word, 0, sorted(by_start.values())))
    return sorted(found, key=lambda word: len(word.spans))[:_MOST_QUERY_WORDS]


def known_data(request: Request, analysis: Analysis) -> dict[str, Any] | None:
    """For each sentence, how many distinct content terms it has, and how many are known."""
    if analysis.known is None:
        return None
    corpus = analysis.corpus
    rows, terms, _ = corpus.entries
    is_known = corpus.frequencies_in(analysis.known)[terms] > 0
    return {
        "names": list(request.known_names),
        "allWords": np.bincount(rows, minlength=len(corpus)).tolist(),
        "knownWords": np.bincount(rows[is_known], minlength=len(corpus)).tolist(),
    }
