"""A cross-encoder reorders the sentences that the default focuser likes best."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Request, UsageError
from nutgraf.arrays import Floats, Ints, best_first
from nutgraf_plugins.embeddings.cross_encoder import Readings, Text, load_cross_encoder
from nutgraf_plugins.focusers.auto import Focuser
from nutgraf_plugins.focusers.rerank.head import Head, head_for

ENGLISH_CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"

_MOST_CANDIDATES = 200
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
    tokens: int = nutgraf.option(2200, "about how many tokens it reads", minimum=1)

    def __post_init__(self) -> None:
        if not self.model:
            raise UsageError(f"rerank needs a model: rerank:model={ENGLISH_CROSS_ENCODER}")

    def relevance(self, corpus: Corpus, request: Request) -> Floats:
        by_words = super().relevance(corpus, request)
        rows, readings = self.read_best(corpus, request, by_words)
        scores = self.head.scores(by_words[rows], readings)
        chances = np.exp(scores - scores.max())
        by_meaning = (readings.logits.max(axis=1) > _UNRELATED) & (chances >= _LEAST_CHANCE)
        relevance = by_words * _UNREAD
        relevance[rows] = np.maximum(chances, _UNREAD) * (by_meaning | (by_words[rows] > 0))
        return relevance / (relevance.max() or 1)

    def read_best(
        self, corpus: Corpus, request: Request, by_words: Floats
    ) -> tuple[Ints, Readings]:
        """The sentences that were read, and what the cross-encoder made of each of them: alone,
        and after its topic."""
        encoder, rows = load_cross_encoder(self.model), best_first(by_words, _MOST_CANDIDATES)
        texts = (Text(_topic_of(corpus, row), corpus.text_at(row)) for row in rows.tolist())
        in_context = encoder.read(request.text, texts, self.tokens / 2)
        rows = rows[: len(in_context.logits)]
        alone = encoder.read(request.text, (Text("", corpus.text_at(row)) for row in rows.tolist()))
        return rows, Readings(*map(np.column_stack, zip(alone, in_context, strict=True)))

    @property
    def head(self) -> Head:
        return head_for(load_cross_encoder(self.model))


def _topic_of(corpus: Corpus, row: int) -> str:
    """A sentence seldom names its subject: "It has two moons". What opens its paragraph does, or
    else its heading, or the first sentence of its document."""
    opening = int(corpus.blocks.searchsorted(corpus.blocks[row]))
    topic = corpus.text_at(opening) if opening < row else ""
    if (section := corpus.section_numbers.item(row)) >= 0:
        return f"{corpus.sections[section].title} {topic}"
    position = corpus.positions.item(row)
    return corpus.text_at(row - position) if position and not topic else topic
