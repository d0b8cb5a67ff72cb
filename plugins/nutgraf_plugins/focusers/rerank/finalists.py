"""The candidates that a cross-encoder reads, each twice: alone, and after its topic."""

from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Floats, Ints, best_first
from nutgraf_plugins.embeddings.cross_encoder import CrossEncoder, Text
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.model import Verdict
from nutgraf_plugins.focusers.questions.surroundings import Around

_TOPIC_SOURCES = [Around.ITSELF, Around.HEADING, Around.PARAGRAPH_OPENING, Around.FIRST_SENTENCE]


class Finalists(NamedTuple):
    """The last axis of each array has a cell for each finalist."""

    match: Match
    #: Their places among the match's candidates.
    places: Ints
    #: The default focuser's.
    log_chances: Floats
    #: The cross-encoder's, for one reading and then for the other.
    logits: Floats
    vectors: Floats

    @property
    def sentences(self) -> Ints:
        return self.match.candidates[self.places]


def read_finalists(verdict: Verdict, encoder: CrossEncoder, most_tokens: int) -> Finalists:
    """The likeliest candidates, as many as can be read within about so many tokens."""
    match, places = verdict.match, best_first(verdict.log_chances)
    question = match.question.request.text
    texts = [_after_its_topic(match, place) for place in places.tolist()]
    in_context = encoder.read(question, texts, most_tokens / 2)
    count = len(in_context.logits)
    alone = encoder.read(question, [Text("", each.text) for each in texts[:count]])
    return Finalists(
        match,
        places[:count],
        verdict.log_chances[places[:count]],
        np.array([alone.logits, in_context.logits]),
        np.concatenate([alone.vectors.T, in_context.vectors.T]),
    )


def _after_its_topic(match: Match, place: int) -> Text:
    """A sentence seldom names its subject: "It has two moons". Its heading does, or what opens its
    paragraph, or else the first sentence of its document."""
    row, heading, opening, first = match.surroundings[_TOPIC_SOURCES, place].tolist()
    sources = [each for each in (heading, opening) if 0 <= each < row]
    if not sources and first < row:
        sources = [first]
    return Text(" ".join(map(match.corpus.text_at, sources)), match.corpus.text_at(row))
