"""What every question needs to know of a text, worked out once for each corpus."""

from weakref import WeakKeyDictionary

import numpy as np

from nutgraf import Corpus, WordColumn
from nutgraf.arrays import Flags, Floats, Ints, edges_of_equals, ranges
from nutgraf_plugins.focusers.questions.keys import KEY_BITS, pair_of, pieces_in
from nutgraf_plugins.focusers.questions.kinds import Kind, clue_bits
from nutgraf_plugins.focusers.questions.labels import endings_of, label_flags
from nutgraf_plugins.focusers.questions.surroundings import Around, surroundings_of
from nutgraf_plugins.language.referring_back import link_back

_ROW_BITS = 63 - KEY_BITS
_LAST_ROW = (1 << _ROW_BITS) - 1
_FIRST_AND_LAST_ROW = np.array([[0], [_LAST_ROW]])
#: The order of words counts in so many of a sentence's first words.
GRID_WIDTH = 48
_GRID_PLACES = np.arange(GRID_WIDTH)
#: About the IDF of a rare word.
_RARE_IDF = 8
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
        self.row_count = len(corpus)
        #: The row of each sentence.
        self.sentences = rows = (~corpus.is_heading).nonzero()[0]
        endings = endings_of(corpus)
        is_label = label_flags(corpus, endings)
        self.endings, self.is_label = endings[rows], is_label[rows]
        self.has_headings = len(rows) < self.row_count or bool(is_label.any())
        #: Breaks ties in favour of the earlier sentence.
        self.earliness = 0.02 / (1 + rows)
        self.surroundings = surroundings_of(corpus, rows, is_label)
        self.paragraph_of_row = corpus.blocks + self.row_count
        #: Enough for the rows, the paragraphs, and a last cell that "none" looks up.
        self.table_size = self.row_count + len(corpus.prose.blocks) + 1

        pieces, piece_rows = pieces_in(corpus)
        in_one_row = piece_rows[1:] == piece_rows[:-1]
        pairs = pair_of(pieces[:-1], pieces[1:]).compress(in_one_row)
        keys = np.concatenate([corpus.terms, pieces, pairs])
        pair_rows = piece_rows[1:].compress(in_one_row)
        key_rows = np.concatenate([corpus.token_sentences, piece_rows, pair_rows])
        self._postings = _distinct(keys << _ROW_BITS | key_rows)
        piece_length = _CHARACTER_LENGTH if corpus.language == "zh" else 1
        self.lengths = np.bincount(piece_rows, minlength=self.row_count)[rows] * piece_length
        #: What BM25 divides a match by, for each sentence's length.
        self.saturations = 1.3 + self.lengths * (0.9 * len(rows) / (self.lengths.sum() or 1))
        #: BM25's weight for a key that 0, 1, 2... rows hold. An absent one is as the rarest are.
        holder_counts = np.maximum(np.arange(self.row_count + 1), 0.7)
        self.idf = np.log((self.row_count + 1) / (holder_counts + 0.5)).astype(np.float32)

        # A *grid* has a line for each sentence, with a cell for each of its first tokens.
        tokens = corpus.offsets[rows, None] + _GRID_PLACES
        np.putmask(tokens, tokens >= corpus.offsets[rows + 1, None], -1)
        #: Past the end of a sentence it has -1, so a table for terms needs one cell more.
        self.term_grid = _padded(corpus.terms, -1).take(tokens)
        #: Bit n says that the token is a clue to an answer of kind n.
        self.clue_grid = _padded(clue_bits(corpus).take(corpus.forms), 0).take(tokens)
        # Any sentence starts with a capital.
        self.clue_grid[:, 0] &= ~(1 << Kind.PERSON)

        #: For each term: about 1 for a rare word, a third for a common one, 0 for a stop word.
        self.rarity = _padded(corpus.idf / _RARE_IDF * ~corpus.tokens.stop_terms, 0)
        self.opens_on_pronoun = self._opens_on_pronoun(corpus)
        before = self.surroundings[Around.BEFORE]
        leans_back = self.opens_on_pronoun & (before >= 0) & ~corpus.is_heading[before]
        #: The sentences just before one that opens on a pronoun.
        self.antecedents = leans_back.nonzero()[0] - 1

        blocks = corpus.prose.blocks
        #: The share of the blocks that are turns of named speakers.
        self.spoken_share = sum(bool(block.speaker) for block in blocks) / (len(blocks) or 1)

        #: What has been worked out for one question, and is the same for any other.
        self.kept: dict[object, Floats] = {}

    def holders(self, keys: Ints) -> tuple[Ints, Ints]:
        """The rows that hold each key, one key's after another's, and how many each key has."""
        starts, ends = self._postings.searchsorted(keys << _ROW_BITS | _FIRST_AND_LAST_ROW)
        counts = ends - starts
        return self._postings[ranges(starts, counts)] & _LAST_ROW, counts

    def _opens_on_pronoun(self, corpus: Corpus) -> Flags:
        is_pronoun = _padded(corpus.of_terms(_IS_PRONOUN), False)
        found: Flags = np.logical_or.reduce(is_pronoun[self.term_grid[:, :3]], axis=1)
        for sentence in found.nonzero()[0].tolist():
            found[sentence] = _refers_back(corpus.text_at(self.sentences.item(sentence)))
        return found


def _refers_back(text: str) -> bool:
    return link_back(text) in ("pronoun", "demonstrative")


_IS_PRONOUN = WordColumn(lambda terms: list(map(_refers_back, terms)), bool)


def _padded(values: Floats, last: float) -> Floats:
    padded = np.empty(len(values) + 1, values.dtype)
    padded[:-1], padded[-1] = values, last
    return padded


def _distinct(values: Ints) -> Ints:
    """Sorted. `np.unique` takes several times as long."""
    values.sort()
    return values[edges_of_equals(values)[:-1]]
