"""A cross-encoder reorders the sentences that the default focuser likes best."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Request, UsageError
from nutgraf.arrays import Floats
from nutgraf_plugins.embeddings.cross_encoder import load_cross_encoder
from nutgraf_plugins.focusers.auto import Focuser
from nutgraf_plugins.focusers.rerank.finalists import read_finalists
from nutgraf_plugins.focusers.rerank.head import Head, head_for

ENGLISH_CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"

#: Below this logit, a text has nothing to do with a question.
_UNRELATED = -9.0
#: How likely a sentence must be, beside the likeliest, to be relevant by its meaning alone.
_LEAST_CHANCE = 0.05
#: Puts what was not read behind what was.
_UNREAD = 1e-4


@dataclass(frozen=True)
class Rerank(Focuser):
    """A cross-encoder reads the query together with each of the likeliest sentences."""

    model: str = nutgraf.option("", "a Hugging Face model's name, or a folder; required")
    tokens: int = nutgraf.option(3000, "about how many tokens it reads", minimum=1)

    def __post_init__(self) -> None:
        if not self.model:
            raise UsageError(f"rerank needs a model: rerank:model={ENGLISH_CROSS_ENCODER}")

    def as_answers(self, corpus: Corpus, request: Request) -> Floats:
        verdict = self.focus_model.judge(corpus, request)
        finalists = read_finalists(verdict, load_cross_encoder(self.model), self.tokens)
        scores = self.head.scores(finalists)
        chances = np.exp(scores - scores.max())
        by_meaning = (finalists.logits.max(axis=0) > _UNRELATED) & (chances >= _LEAST_CHANCE)
        by_words = verdict.relevance[finalists.sentences] > 0
        relevance = verdict.relevance * _UNREAD
        relevance[finalists.sentences] = np.maximum(chances, _UNREAD) * (by_meaning | by_words)
        return relevance / (relevance.max() or 1)

    @property
    def head(self) -> Head:
        return head_for(load_cross_encoder(self.model))
