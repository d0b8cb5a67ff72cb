"""A cross-encoder reorders the sentences that the default focuser likes best."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Request, UsageError
from nutgraf.arrays import Floats, best_first
from nutgraf_plugins.embeddings.cross_encoder import load_cross_encoder
from nutgraf_plugins.focusers.auto import Focuser

ENGLISH_CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"

_MOST_CANDIDATES = 200
#: The weight of the default focuser's logarithm, beside 1 for the cross-encoder's logit.
_OWN_WEIGHT = 1.1
#: Stands in for the default focuser's 0.
_UNLIKELY = 0.01
#: So many of the best are read again after the sentence before them, which has this weight.
_READ_AGAIN = 3
_CONTEXT_WEIGHT = 0.3
_CONTEXT_CHARACTERS = 180
#: Below this logit, a text has nothing to do with a question.
_UNRELATED = -9.0
#: A sentence is relevant if it is within this many logits of the best.
_MARGIN = 8.0


@dataclass(frozen=True)
class Rerank(Focuser):
    """A cross-encoder reads the query together with each of the likeliest sentences."""

    model: str = nutgraf.option("", "a Hugging Face model's name, or a folder; required")
    tokens: int = nutgraf.option(2000, "about how many tokens of candidates it reads", minimum=1)

    def __post_init__(self) -> None:
        if not self.model:
            raise UsageError(f"rerank needs a model: rerank:model={ENGLISH_CROSS_ENCODER}")

    def relevance(self, corpus: Corpus, request: Request) -> Floats:
        encoder, question = load_cross_encoder(self.model), request.text
        by_words = super().relevance(corpus, request)
        rows = best_first(by_words, _MOST_CANDIDATES)
        texts = [_under_heading(corpus, row) for row in rows.tolist()]
        logits = encoder.logits(question, texts, self.tokens)
        rows = rows[: len(logits)]
        scores = logits + _OWN_WEIGHT * np.log(np.maximum(by_words[rows], _UNLIKELY))

        best = best_first(scores, _READ_AGAIN)
        again = [_after_previous(corpus, row) for row in rows[best].tolist()]
        gains = _CONTEXT_WEIGHT * (encoder.logits(question, again) - logits[best])
        # Context mostly raises a logit, so it only reorders these few among themselves.
        scores[best] += gains - gains.min()

        scores -= scores.max()
        is_relevant = (logits > _UNRELATED) & (scores > -_MARGIN) | (by_words[rows] == 1)
        # What was not read keeps its order, behind all that was.
        relevance = by_words * np.exp(-_MARGIN)
        relevance[rows] = np.where(is_relevant, np.exp(scores), relevance[rows])
        return relevance


def _under_heading(corpus: Corpus, row: int) -> str:
    number, text = corpus.section_numbers.item(row), corpus.text_at(row)
    return text if number < 0 else f"{corpus.sections[number].title}: {text}"


def _after_previous(corpus: Corpus, row: int) -> str:
    if not corpus.positions[row]:
        return _under_heading(corpus, row)
    return f"{_under_heading(corpus, row - 1)[:_CONTEXT_CHARACTERS]} {corpus.text_at(row)}"
