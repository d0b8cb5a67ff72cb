"""The default focuser, which applies `query` and `known` for a ranker that takes neither."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

import nutgraf
from nutgraf import Corpus, Ranking, Request
from nutgraf.arrays import Floats
from nutgraf_plugins.common.weights import dot_with, unit_tfidf
from nutgraf_plugins.focusers.meetings import asks_for_discussion, is_transcript, relevance_in_talk
from nutgraf_plugins.focusers.questions.model import FocusModel, shipped_model
from nutgraf_plugins.focusers.selection import with_antecedents

#: What an answer refers to may be no answer itself, but it is not irrelevant.
_BARELY_RELEVANT = 1e-4


class Focuser:
    """Multiplies a ranker's scores by the sentences' relevance and by their novelty."""

    @nutgraf.hookimpl
    def focus(
        self, corpus: Corpus, ranking: Ranking, request: Request | None, known: Corpus | None
    ) -> Floats:
        scores = np.ones(len(corpus))
        if request is not None:
            scores = with_antecedents(corpus, self.relevance(corpus, request), _BARELY_RELEVANT)
        # What answers a question need not be what a summary of the whole text would say.
        needs_ranker = (
            request is None or not ranking.is_default or asks_for_discussion(corpus, request)
        )
        if needs_ranker and scores.any() and (top := ranking.scores.max()):
            # Even what the ranker gave nothing may be the answer.
            scores *= ranking.scores + 0.01 * top
        if known is not None:
            scores *= (0.03 + novelty(corpus, known)) ** 2
        return scores

    def relevance(self, corpus: Corpus, request: Request) -> Floats:
        """1 for the sentence most likely to answer, less for others, and 0 for irrelevant ones."""
        as_answers = self.as_answers(corpus, request)
        return (
            relevance_in_talk(corpus, request, as_answers) if is_transcript(corpus) else as_answers
        )

    def as_answers(self, corpus: Corpus, request: Request) -> Floats:
        """The same, without regard to who speaks or how long a subject is discussed."""
        return self.focus_model.judge(corpus, request).relevance

    @property
    def focus_model(self) -> FocusModel:
        return shipped_model()


@dataclass(frozen=True)
class DefaultFocuser(Focuser):
    """Favours the sentences likely to answer the query, and those with words not yet known."""

    model: str | None = nutgraf.option(None, "a model's file; none is the shipped one")

    @cached_property
    def focus_model(self) -> FocusModel:
        return shipped_model() if self.model is None else FocusModel.load(self.model)


def novelty(corpus: Corpus, known: Corpus) -> Floats:
    """The share of each sentence's tf-idf weight that lies in terms which `known` lacks."""
    is_new = corpus.frequencies_in(known) == 0
    return dot_with(corpus, np.square(unit_tfidf(corpus)), is_new.astype(float))
