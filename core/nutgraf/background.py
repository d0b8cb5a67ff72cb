"""Word counts from a collection of documents: the source of IDF, or what a reader knows."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from nutgraf.arrays import Floats, Ints, frozen
from nutgraf.stored import load_file, save_file
from nutgraf.text.words import WordList, WordSet

if TYPE_CHECKING:
    from nutgraf.corpus import Corpus

_VERSION = 1


def smoothed_idf(documents: int | Ints, document_counts: Ints) -> Floats:
    """log((1 + N) / (1 + df)) + 1: finite for unseen terms, and positive for universal ones."""
    return np.log((1 + documents) / (1.0 + document_counts)) + 1


class Background:
    """For each term of a collection: how many of its documents hold it, and how often it occurs."""

    def __init__(
        self,
        documents: int,
        terms: Sequence[str],
        document_counts: Sequence[int],
        counts: Sequence[int],
    ) -> None:
        self.documents = int(documents)
        self.terms = list(terms)
        # One more row, of zeros, stands for every term that the collection lacks.
        self._document_counts = frozen(np.array([*document_counts, 0], np.int64))
        self._counts = frozen(np.array([*counts, 0], np.int64))
        self._list = WordList(self.terms)
        if not len(self.terms) == len(document_counts) == len(counts) or self._counts.min() < 0:
            raise ValueError("every term needs two counts, neither negative")
        if self._document_counts.min() < 0 or self._document_counts.max() > self.documents:
            raise ValueError("a term cannot be in more documents than there are")

    @classmethod
    def count(cls, corpora: Iterable["Corpus"], min_documents: int = 1) -> "Background":
        """Count the content terms of a collection. Each corpus is one document of it."""
        holding: Counter[str] = Counter()
        occurring: Counter[str] = Counter()
        documents = 0
        for corpus in corpora:
            frequencies = corpus.with_headings.frequencies.tolist()
            present = {t: n for t, n in zip(corpus.vocabulary, frequencies, strict=True) if n}
            holding.update(present.keys())
            occurring.update(present)
            documents += 1
        terms = sorted(term for term, count in holding.items() if count >= min_documents)
        return cls(documents, terms, [holding[t] for t in terms], [occurring[t] for t in terms])

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Background":
        def build(fields: dict[str, Any]) -> "Background":
            return cls(
                fields["documents"], fields["terms"], fields["document_counts"], fields["counts"]
            )

        return load_file(path, "background", _VERSION, build)

    def save(self, path: str | os.PathLike[str]) -> None:
        fields = {
            "documents": self.documents,
            "terms": self.terms,
            "document_counts": self._document_counts[:-1].tolist(),
            "counts": self._counts[:-1].tolist(),
        }
        save_file(path, "background", _VERSION, fields)

    @property
    def total(self) -> int:
        """The number of content words in the collection."""
        return int(self._counts.sum())

    def document_counts(self, terms: Sequence[str]) -> Ints:
        return self._document_counts[self._find(terms)]

    def counts(self, terms: Sequence[str]) -> Ints:
        return self._counts[self._find(terms)]

    def idf(self, terms: Sequence[str]) -> Floats:
        return self._idf[self._find(terms)]

    def idf_column(self, terms: WordSet) -> Floats:
        """As `idf`, for `Corpus.of_terms`."""
        if type(self).idf is not Background.idf:
            return self.idf(terms.strings())  # a subclass has its own formula
        return self._idf.take(self._list(terms))

    @cached_property
    def _idf(self) -> Floats:
        return smoothed_idf(self.documents, self._document_counts)

    def _find(self, terms: Sequence[str]) -> Ints:
        return self._list(WordSet.of(terms))
