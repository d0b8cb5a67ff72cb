"""The classic statistical features of a sentence. Each gives one raw value for each sentence."""

import re
from collections.abc import Callable

import numpy as np

from nutgraf import Corpus, WordColumn
from nutgraf.arrays import Flags, Floats, Ints, divide
from nutgraf_plugins.common.weights import dot_with, unit_tfidf
from nutgraf_plugins.language.tagging import Tag, capitals, tag_tokens

_NUMERAL = re.compile(
    r"[\d.,:]*\d|第?[〇零一二两三四五六七八九十百千万亿]{2,}|[〇零二三四五六七八九十百千万亿]"
)
_IS_NUMERAL = WordColumn(lambda terms: [bool(_NUMERAL.fullmatch(term)) for term in terms], bool)


def position(corpus: Corpus) -> Floats:
    """(n − i + 1) / n within the sentence's document."""
    return 1 - corpus.positions / np.bincount(corpus.document_numbers)[corpus.document_numbers]


def tf(corpus: Corpus) -> Floats:
    """The mean count, in the whole text, of its content words."""
    return _mean_over_content(corpus, corpus.frequencies)


def tfidf(corpus: Corpus) -> Floats:
    return _mean_over_content(corpus, corpus.frequencies * corpus.idf)


def resemblance(corpus: Corpus) -> Floats:
    """The tf-idf cosine with its document's title, or else its first sentence."""
    outline = corpus.with_headings
    return resemblance_to_opening(outline, unit_tfidf(outline))[~outline.is_heading]


def resemblance_to_opening(corpus: Corpus, unit_weights: Floats) -> Floats:
    """Each row's dot product with the first row of its own document."""
    sentences, terms, _ = corpus.entries
    if len(corpus.documents) > 1:
        keys = corpus.document_numbers[sentences] * corpus.vocabulary_size + terms
        terms = np.unique(keys, return_inverse=True)[1]
    opening = np.bincount(terms, unit_weights * (corpus.positions == 0)[sentences])
    return np.bincount(sentences, unit_weights * opening[terms], len(corpus))


def length(corpus: Corpus) -> Floats:
    """Its tokens, as a share of the longest sentence's."""
    return divide(corpus.lengths, corpus.lengths.max())


def numerals(corpus: Corpus) -> Floats:
    """The share of its tokens that are numbers, Chinese numerals included."""
    is_numeral = corpus.of_terms(_IS_NUMERAL)
    return divide(corpus.sum_by_sentence(is_numeral[corpus.terms]), corpus.lengths)


def entities(corpus: Corpus) -> Floats:
    """The share of its tokens that are names: capitalized and not first, or tagged in Chinese."""
    names = inner_capitals(corpus)
    if corpus.language == "zh":
        names |= tag_tokens(corpus) == Tag.NAME
    return divide(corpus.sum_by_sentence(names), corpus.lengths)


def inner_capitals(corpus: Corpus) -> Flags:
    """Content words that have a capital and do not open their sentence."""
    inner = np.append(capitals(corpus)[0] & ~corpus.stop, False)
    inner[corpus.offsets] = False
    return inner[:-1]


def information_gain(corpus: Corpus) -> Floats:
    """The mean, over its distinct content words, of what the word's presence says of the class."""
    table = _ClassTable(corpus)
    present, total = table.holding, table.total

    # With f(x) = x·log x, and counts for probabilities, N·H(c | X) = Σ f(n_x) − Σ f(n_xc).
    def f(counts: Floats) -> Floats:
        return counts * np.log(np.maximum(counts, 1))

    sizes = table.sizes[table.cell_classes]
    changes = f(table.cell_counts) + f(sizes - table.cell_counts) - f(sizes)
    gains = np.bincount(table.cell_terms, changes, len(present))
    gains = (gains + f(total) - f(present) - f(total - present)) / total
    return _mean_over_entries(corpus, np.maximum(gains, 0)[corpus.entries.terms])


def mutual_information(corpus: Corpus) -> Floats:
    """The mean positive PMI of its distinct content words with its class; 0 if seen once."""
    table = _ClassTable(corpus)
    holding = table.holding[table.cell_terms]
    ratios = divide(table.cell_counts * table.total, holding * table.sizes[table.cell_classes])
    pmi = np.log(np.maximum(ratios, 1)) * (holding > 1)
    return _mean_over_entries(corpus, pmi[table.entry_cells])


class _ClassTable:
    """How many sentences of each class hold each term.

    The classes are the source and the user's background, whose documents count as its sentences;
    or else the documents; or else the paragraphs.
    """

    def __init__(self, corpus: Corpus) -> None:
        sentences, terms, _ = corpus.entries
        background = corpus.given_background
        classes = corpus.document_numbers if len(corpus.documents) > 1 else corpus.blocks
        classes = classes if background is None else np.zeros_like(classes)
        width = corpus.vocabulary_size
        cells, self.entry_cells, self.cell_counts = np.unique(
            classes[sentences] * width + terms, return_inverse=True, return_counts=True
        )
        self.sizes: Ints = np.bincount(classes)
        if background is not None:
            cells = np.concatenate([cells, width + np.arange(width)])
            elsewhere = background.document_counts(corpus.vocabulary)
            self.cell_counts = np.concatenate([self.cell_counts, elsewhere])
            self.sizes = np.append(self.sizes, background.documents)
        self.cell_classes, self.cell_terms = np.divmod(cells, max(width, 1))
        self.holding = np.bincount(self.cell_terms, self.cell_counts, width)
        self.total = self.sizes.sum()


def _mean_over_content(corpus: Corpus, term_values: Floats) -> Floats:
    return divide(dot_with(corpus, corpus.entries.counts, term_values), corpus.content_lengths)


def _mean_over_entries(corpus: Corpus, values: Floats) -> Floats:
    sentences, size = corpus.entries.sentences, len(corpus)
    return divide(np.bincount(sentences, values, size), np.bincount(sentences, minlength=size))


FEATURES: dict[str, Callable[[Corpus], Floats]] = {
    feature.__name__: feature
    for feature in (
        *(position, tf, tfidf, resemblance, length, numerals, entities),
        *(information_gain, mutual_information),
    )
}
