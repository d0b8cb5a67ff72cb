"""Single-pass clustering, as in MEAD (Radev, Jing, Styś & Tam 2004)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

import nutgraf
from nutgraf import Cluster, Corpus, Keyword, Pipeline
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.analysis.centroids import Centroids

DEFAULT_THRESHOLD = 0.25


@dataclass(frozen=True)
class TopicClusterer:
    """Each document joins the group whose centroid is most like it, or else starts a group."""

    keywords: int = nutgraf.option(5, "the most keywords for each group", minimum=0)
    # With raw counts, one much-repeated name pulls different stories together.
    sublinear: bool = nutgraf.option(True, "take 1 + log tf for the paper's raw tf")

    @nutgraf.hookimpl
    def cluster(self, corpus: Corpus, threshold: float | None, pipeline: Pipeline) -> list[Cluster]:
        threshold = DEFAULT_THRESHOLD if threshold is None else threshold
        centroids = Centroids(corpus.vocabulary_size, len(corpus.documents))
        groups: list[list[int]] = []
        for document, (terms, weights) in enumerate(_vectors(corpus.with_headings, self.sublinear)):
            nearest, cosine = centroids.nearest(terms, weights)
            if not groups or cosine < threshold - 1e-6:
                nearest, cosine = len(groups), 0.0
                groups.append([])
            groups[nearest].append(document)
            centroids.add(nearest, terms, weights, cosine)
        return [Cluster(group, self._keywords(corpus, group, pipeline)) for group in groups]

    def _keywords(self, corpus: Corpus, group: list[int], pipeline: Pipeline) -> list[Keyword]:
        if not self.keywords:
            return []
        # A subset would carry the whole collection's vocabulary, and make the total quadratic.
        documents = [corpus.documents[number] for number in group]
        # English and Chinese are often filed together, so each group's own is worked out.
        language = None if corpus.language in ("en", "zh") else corpus.language
        reading: dict[str, Any] = {"language": language, "background": corpus.given_background}
        return [
            replace(keyword, spans=[s._replace(document=group[s.document]) for s in keyword.spans])
            for keyword in pipeline.keywords(documents, count=self.keywords, **reading)
        ]


def _vectors(corpus: Corpus, sublinear: bool) -> Iterator[tuple[Ints, Floats]]:
    """Each document's content terms, and their tf-idf."""
    rows = corpus.document_numbers.searchsorted(np.arange(len(corpus.documents) + 1))
    for start, end in pairwise(corpus.offsets[rows].tolist()):
        content = corpus.terms[start:end][~corpus.stop[start:end]]
        terms, counts = np.unique(content, return_counts=True)
        yield terms, (1 + np.log(counts) if sublinear else counts) * corpus.idf[terms]
