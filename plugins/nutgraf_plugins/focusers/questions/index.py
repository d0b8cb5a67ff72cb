"""What every question needs to know of a text, worked out once for each corpus."""

from weakref import WeakKeyDictionary

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Flags, Floats, Ints, ranges
from nutgraf_plugins.focusers.questions.keys import KEY_BITS, Pieces
from nutgraf_plugins.focusers.questions.kinds import Kind, clue_flags
from nutgraf_plugins.focusers.questions.question import RARE_IDF
from nutgraf_plugins.language.referring_back import link_back

_ROW_BITS = 63 - KEY_BITS
#: A Chinese character is about this much of a word.
_CHARACTER_LENGTH = 0.6

_INDEXES: "WeakKeyDictionary[Corpus, TextIndex]" = WeakKeyDictionary()


def index_of(corpus: Corpus) -> "TextIndex":
    if (index := _INDEXES.get(corpus)) is None:
        index = _INDEXES[corpus] = TextIndex(corpus.with_headings)
    return index


class TextIndex:
    """Its *rows* are the sentences and the headings. It must not hold the corpus, its weak key."""

    def __init__(self, corpus: Corpus) -> None:
        self.size = len(corpus)
        rows = np.arange(self.size)
        #: The rows that are not headings.
        self.sentences = (~corpus.is_heading).nonzero()[0]

        pieces = Pieces.of(corpus)
        piece_rows = corpus.token_sentences[pieces.tokens]
        in_one_row = piece_rows[1:] == piece_rows[:-1]
        keys = np.concatenate([corpus.terms, pieces.keys, pieces.pairs()[in_one_row]])
        key_rows = np.concatenate([corpus.token_sentences, piece_rows, piece_rows[1:][in_one_row]])
        self._postings = keys << _ROW_BITS | key_rows
        self._postings.sort()
        piece_length = _CHARACTER_LENGTH if corpus.language == "zh" else 1
        self.lengths = np.bincount(piece_rows, minlength=self.size) * piece_length

        opens_paragraph = np.ones(self.size, bool)
        opens_paragraph[1:] = corpus.blocks[1:] != corpus.blocks[:-1]
        #: The first row of each paragraph, and the paragraph of each row.
        self.paragraph_starts = opens_paragraph.nonzero()[0]
        self.paragraphs = opens_paragraph.cumsum() - 1
        self.paragraph_firsts = self.paragraph_starts[self.paragraphs]

        #: For each row, the last heading up to it in its document, or -1.
        self.headings = np.maximum.accumulate(np.where(corpus.is_heading, rows, -1))
        self.headings[self.headings < rows - corpus.positions] = -1
        #: Likewise the two headings above that one, short of the title. None without headings.
        self.outer_headings = _outer_headings(corpus) if corpus.is_heading.any() else None

        links = map(link_back, corpus.texts)
        self.opens_on_pronoun = np.array([link in ("pronoun", "demonstrative") for link in links])
        leans_back = self.opens_on_pronoun & (corpus.positions > 0) & ~corpus.is_heading
        #: The sentences just before one that opens on a pronoun, counted without the headings.
        self.antecedents = leans_back[self.sentences[:-1] + 1].nonzero()[0]
        #: A row for each kind of answer, which says whether each token is a clue to it.
        self.clues: Flags = clue_flags(corpus).T.take(corpus.forms, axis=1)
        # Any sentence starts with a capital.
        self.clues[Kind.PERSON, corpus.offsets[:-1][corpus.lengths > 0]] = False

        #: For each term: about 1 for a rare word, a third for a common one, 0 for a stop word.
        self.rarity = corpus.idf / RARE_IDF * ~corpus.tokens.stop_terms
        self.rarity_by_row = corpus.sum_by_sentence(self.rarity[corpus.terms])

        blocks = corpus.prose.blocks
        #: The share of the blocks that are turns of named speakers.
        self.spoken_share = sum(bool(block.speaker) for block in blocks) / (len(blocks) or 1)

        #: The values of the signals that are the same for every question.
        self.signals: dict[str, Floats] = {}

    def holders(self, keys: Ints) -> Floats:
        """For each key, 1 in the rows that hold it and 0 in the others."""
        starts = self._postings.searchsorted(keys << _ROW_BITS)
        counts = self._postings.searchsorted((keys << _ROW_BITS) + self.size) - starts
        rows = self._postings[ranges(starts, counts)] & ((1 << _ROW_BITS) - 1)
        found = np.zeros((len(keys), self.size), np.float32)
        found[np.arange(len(keys)).repeat(counts), rows] = 1
        return found

    def with_dependents(self, rows: Flags) -> Flags:
        """These rows, those that they head, and those that follow them and open on a pronoun."""
        found = rows.copy()
        found[1:] |= rows[:-1] & self.opens_on_pronoun[1:]
        if self.outer_headings is not None:
            padded = np.append(rows, False)
            found |= padded[self.headings] | padded[self.outer_headings].any(0)
        return found


def _outer_headings(corpus: Corpus) -> Ints:
    # Each array has a last cell of -1, which is what "no section" looks up.
    sections, numbers = corpus.sections, corpus.section_numbers
    parents = np.array([*(-1 if each.parent is None else each.parent for each in sections), -1])
    rows = np.full(len(sections) + 1, -1)
    rows[numbers[corpus.is_heading]] = corpus.is_heading.nonzero()[0]
    rows[rows == 0] = -1
    return rows[np.array([parents[numbers], parents[parents[numbers]]])]
