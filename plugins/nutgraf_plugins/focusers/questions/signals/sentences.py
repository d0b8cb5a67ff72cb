"""A sentence by itself, whatever the question."""

import math

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Floats, numbered_by_appearance
from nutgraf_plugins.focusers.questions.index import TextIndex
from nutgraf_plugins.focusers.questions.labels import Ending
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals.shared import SIGNALS
from nutgraf_plugins.focusers.questions.surroundings import Around

# A block of code or a book may be far longer than anything that the model has seen.
_LONGEST_SENTENCE, _LONGEST_PARAGRAPH, _LONGEST_TEXT = 80, 30, 200

_ENDINGS = np.array([[Ending.STATEMENT], [Ending.QUESTION], [Ending.COLON]])


@SIGNALS.add(rows=14)
def sentence_itself(match: Match) -> Floats:
    corpus, index = match.corpus, match.index
    if (values := index.kept.get(sentence_itself)) is None:
        lines = (
            *_sizes(corpus, index),
            *_places(index),
            *(index.endings == _ENDINGS),
            index.is_label,
        )
        lines += index.opens_on_pronoun, _share_of_new_words(corpus)[index.sentences]
        values = index.kept[sentence_itself] = np.array(lines, np.float32)
    return values.take(match.candidates, axis=1)


def _sizes(corpus: Corpus, index: TextIndex) -> list[Floats]:
    """Of the sentence, of its paragraph and of the text; and whether the text is Chinese."""
    paragraph_sizes = np.bincount(corpus.blocks)[corpus.blocks[index.sentences]]
    ones = np.ones(len(index.sentences))
    return [
        np.log1p(np.minimum(index.lengths, _LONGEST_SENTENCE)),
        np.log(np.minimum(paragraph_sizes, _LONGEST_PARAGRAPH)),
        ones * math.log(min(len(ones), _LONGEST_TEXT)),
        ones * (corpus.language == "zh"),
    ]


def _places(index: TextIndex) -> list[Floats]:
    """How near it is to the start of its document, its paragraph and its section; and how far
    through the text."""
    rows, around = index.sentences, index.surroundings
    return [
        1 / (1 + rows - around[Around.FIRST_SENTENCE]),
        1 / (1 + rows - around[Around.PARAGRAPH_OPENING]),
        (around[Around.HEADING] >= 0) / (rows - around[Around.HEADING]),
        rows / index.row_count,
    ]


def _share_of_new_words(corpus: Corpus) -> Floats:
    _, is_new = numbered_by_appearance(corpus.terms, corpus.vocabulary_size)
    return corpus.sum_by_sentence(is_new > corpus.stop) / (corpus.content_lengths + 1)
