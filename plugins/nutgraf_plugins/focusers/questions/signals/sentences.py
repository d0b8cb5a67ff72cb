"""A sentence by itself, whatever the question."""

import math

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Floats, numbered_by_appearance
from nutgraf_plugins.focusers.questions.index import TextIndex
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals.shared import SIGNALS
from nutgraf_plugins.focusers.questions.surroundings import Around

# A block of code or a book may be far longer than anything that the model has seen.
_LONGEST_SENTENCE, _LONGEST_PARAGRAPH, _LONGEST_TEXT = 80, 30, 200

#: A statement, a question, or a colon. After a closing mark, a statement is the likeliest.
_ENDINGS = {".": 0, "。": 0, "?": 1, "？": 1, ":": 2, "：": 2} | dict.fromkeys('"”」』', 0)
_ENDING_NUMBERS = np.arange(3)[:, None]


@SIGNALS.add(rows=13)
def sentence_itself(match: Match) -> Floats:
    corpus, index = match.corpus, match.index
    if (values := index.kept.get(sentence_itself)) is None:
        lines = *_sizes(corpus, index), *_places(index), *_endings(corpus, index)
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


def _endings(corpus: Corpus, index: TextIndex) -> Floats:
    """A table's row and a block of code count as statements."""
    text = corpus.prose.text
    ends = corpus.prose_ends[index.sentences].tolist()
    endings = np.array([_ENDINGS.get(text[end - 1], -1) for end in ends])
    if not corpus.prose.kinds.isdisjoint(("table_row", "code")):
        endings[[bool(corpus.kind_at(row)) for row in index.sentences.tolist()]] = 0
    return endings == _ENDING_NUMBERS


def _share_of_new_words(corpus: Corpus) -> Floats:
    _, is_new = numbered_by_appearance(corpus.terms, corpus.vocabulary_size)
    return corpus.sum_by_sentence(is_new > corpus.stop) / (corpus.content_lengths + 1)
