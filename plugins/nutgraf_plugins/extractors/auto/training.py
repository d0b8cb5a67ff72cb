"""Fits the default extractor's model on texts with keywords, or failing those, with summaries."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from nutgraf import Corpus, NutgrafError, Pipeline
from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.extractors.auto.candidates import PLACES, Candidates
from nutgraf_plugins.extractors.auto.model import (
    FIRST_SIGNALS,
    ExtractorModel,
    Wording,
    wording_columns,
)
from nutgraf_plugins.extractors.auto.signals import SIGNALS
from nutgraf_plugins.extractors.phrases import maximal_runs
from nutgraf_plugins.language.tagging import MOST_CLASSES, Tag
from nutgraf_plugins.learning.evaluation import keyword_key
from nutgraf_plugins.learning.examples import balance, held_out, require_enough, sample_weights
from nutgraf_plugins.learning.network import fit_network
from nutgraf_plugins.learning.records import Record, source_of
from nutgraf_plugins.learning.table import WordTable

#: Labels that are worked out from a summary count for less than a person's own keywords.
_WEIGHT_OF_SUMMARIES = 0.5


class _Example(NamedTuple):
    candidates: Candidates
    labels: Flags
    weights: Floats
    has_keywords: bool


def fit_extractor(records: Sequence[Record], pipeline: Pipeline) -> ExtractorModel:
    examples = _examples(records, pipeline)
    signals = SIGNALS.named(FIRST_SIGNALS)
    for example, wording in zip(examples, held_out(examples, _fit_wording), strict=True):
        example.candidates.wording = wording(example.candidates)
    phrases = fit_network(
        [signals(example.candidates, len(example.candidates)) for example in examples],
        [example.labels.astype(float) for example in examples],
        [example.weights for example in examples],
        units=24,
        members=4,
        penalty=0.3,
        epochs=16,
    )
    return ExtractorModel(_fit_wording(examples), signals, phrases)


def _examples(records: Sequence[Record], pipeline: Pipeline) -> list[_Example]:
    random, examples = np.random.default_rng(0), []
    for record, weight in zip(records, balance([r.get("set", "") for r in records]), strict=True):
        corpus = pipeline.tokenize(source_of(record)).with_headings
        if not corpus.frequencies.any():
            continue
        candidates = Candidates(corpus)
        phrases, has_keywords = candidates.phrases, bool(record.get("keywords"))
        if has_keywords:
            wanted = set(map(keyword_key, record["keywords"]))
            labels = np.array([keyword_key(phrases.text(n)) in wanted for n in range(len(phrases))])
        else:
            summary = pipeline.tokenize(record["references"], language=corpus.language)
            labels, weight = _in_summary(candidates, summary), weight * _WEIGHT_OF_SUMMARIES
        if labels.any():
            sampled = sample_weights(labels | (phrases.counts > 2), 80, random)
            weights = sampled * weight / (labels.sum() + 3)
            examples.append(_Example(candidates, labels, weights, has_keywords))
    require_enough(examples, "texts in which some of their keywords occur")
    return examples


def _in_summary(candidates: Candidates, summary: Corpus) -> Flags:
    """The whole names that a summary mentions, and the nouns and repeated phrases it uses."""
    corpus, phrases = candidates.corpus, candidates.phrases
    used = phrases.sum_over_terms(corpus.frequencies_in(summary) > 0)
    firsts, lengths = maximal_runs(candidates.tags == Tag.NAME, corpus.joined)
    name_lengths = np.zeros(len(corpus.terms), np.intp)
    name_lengths[firsts] = lengths
    is_whole_name = name_lengths[phrases.firsts] == phrases.lengths
    is_common = phrases.sum_over_words(candidates.tags == Tag.NAME) == 0
    labels = is_whole_name & (used > 0) & (phrases.lengths <= 3)
    for phrase in (is_common & (used == phrases.lengths)).nonzero()[0].tolist():
        repeated = phrases.counts[phrase] > 1 and summary.find(phrases.text(phrase))
        labels[phrase] = phrases.lengths[phrase] == 1 or bool(repeated)
    return labels


def _fit_wording(examples: Sequence[_Example]) -> Wording:
    """Logistic regression on the terms and classes in and around each phrase."""
    examples = [example for example in examples if example.has_keywords] or examples
    terms = WordTable.of_common_terms((example.candidates.corpus for example in examples), 4)
    width = len(terms.terms) + 1 + MOST_CLASSES
    starts = np.arange(len(PLACES))[:, None] * width
    columns, labels, weights = [], [], []
    for candidates, wanted, weight, _ in examples:
        words, classes = wording_columns(terms, candidates)
        both = np.concatenate([starts + words, starts + len(terms.terms) + 1 + classes])
        columns.append(both.T[weight > 0])
        labels.append(wanted[weight > 0])
        weights.append(weight[weight > 0])
    cells, target, weight = np.concatenate(columns), np.concatenate(labels), np.concatenate(weights)
    if target.all():
        raise NutgrafError("every phrase of the texts is a keyword, so there is nothing to learn")
    # A term that the table lacks has no weight.
    present = (cells % width != len(terms.terms)).ravel().astype(float)
    pointers = np.arange(0, cells.size + 1, cells.shape[1])
    features = sparse.csr_array(
        (present, cells.ravel(), pointers), (len(cells), width * len(PLACES))
    )
    model = LogisticRegression(C=0.25, solver="newton-cg", tol=1e-3)
    model.fit(features, target, np.sqrt(weight / np.median(weight)).clip(0, 1.5))
    table = model.coef_.reshape(len(PLACES), width)
    telling = np.abs(table[:, : len(terms.terms)]).max(axis=0, initial=0) > 0.03
    kept_words = WordTable(
        [term for term, kept in zip(terms.terms, telling, strict=True) if kept],
        table[:, : len(terms.terms)][:, telling],
    )
    return Wording(kept_words, table[:, -MOST_CLASSES:].astype(np.float32))
