"""Fits the default ranker's model on texts with reference summaries."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from nutgraf import Corpus, Pipeline
from nutgraf.arrays import Floats
from nutgraf_plugins.learning.examples import balance, held_out, require_enough, sample_weights
from nutgraf_plugins.learning.network import fit_network
from nutgraf_plugins.learning.records import Record, source_of
from nutgraf_plugins.learning.table import WordTable
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.model import RankerModel, term_chances
from nutgraf_plugins.rankers.auto.signals import SENTENCE_SIGNALS, TERM_SIGNALS
from nutgraf_plugins.rankers.auto.targets import usefulness


class _Example(NamedTuple):
    corpus: Corpus
    usefulness: Floats
    #: For each term, the share of the references that use it.
    kept: Floats
    weight: float


def fit_ranker(records: Sequence[Record], pipeline: Pipeline) -> RankerModel:
    examples = _examples(records, pipeline)
    random = np.random.default_rng(0)
    term_signals = TERM_SIGNALS.named(TERM_SIGNALS.names)
    sentence_signals = SENTENCE_SIGNALS.named(SENTENCE_SIGNALS.names)
    texts = [
        Facts(example.corpus, words(example.corpus))
        for example, words in zip(examples, held_out(examples, _fit_words), strict=True)
    ]
    terms = fit_network(
        [term_signals(text, text.corpus.vocabulary_size) for text in texts],
        [example.kept for example in examples],
        [_term_weights(example, random) for example in examples],
        units=12,
        epochs=6,
    )
    for text in texts:
        text.term_chances = term_chances(text, term_signals, terms)
    sentences = fit_network(
        [sentence_signals(text, text.size) for text in texts],
        [example.usefulness for example in examples],
        [
            # Titles often match references best of all, but are no sentences.
            ~each.is_label * sample_weights(useful > 2, 150, random) * weight / len(useful)
            for each, (_, useful, _, weight) in zip(texts, examples, strict=True)
        ],
        units=24,
        members=6,
        penalty=0.6,
        epochs=20,
    )
    return RankerModel(_fit_words(examples), term_signals, terms, sentence_signals, sentences)


def _examples(records: Sequence[Record], pipeline: Pipeline) -> list[_Example]:
    found, sets = [], []
    for number, record in enumerate(_merge_queries(records)):
        source = source_of(record)
        if number % 2 and isinstance(source, str) and record.get("title"):
            source = f"{record['title']}\n\n{source}"  # people's texts come with and without
        corpus = pipeline.tokenize(source).with_headings
        if len(corpus) < 2 or not corpus.frequencies.any():
            continue
        references = [
            pipeline.tokenize(text, language=corpus.language, format="text")
            for text in record["references"]
        ]
        kept = np.mean([each.term_ids(corpus.vocabulary) >= 0 for each in references], axis=0)
        length = float(np.mean([len(each.terms) for each in references]))
        found.append((corpus, usefulness(corpus, record["references"], length), kept))
        sets.append(record.get("set", ""))
    require_enough(found, "texts of two or more sentences with references")
    return [_Example(*each, weight) for each, weight in zip(found, balance(sets), strict=True)]


def _merge_queries(records: Sequence[Record]) -> Iterator[Record]:
    """The answers to all the queries on one text are together a summary of it."""
    answers: dict[str, list[Record]] = {}
    for record in records:
        if record.get("references") and record.get("query"):
            answers.setdefault(str(source_of(record)), []).append(record)
        elif record.get("references"):
            yield record
    for group in answers.values():
        yield {**group[0], "references": [" ".join(each["references"][0] for each in group)]}


def _term_weights(example: _Example, random: np.random.Generator) -> Floats:
    frequencies = example.corpus.frequencies
    sampled = sample_weights(frequencies > 3, 100, random)
    return (frequencies > 0) * sampled * example.weight / len(frequencies)


def _fit_words(examples: Sequence[_Example]) -> WordTable:
    table = WordTable.of_common_terms((e.corpus for e in examples), min(8, len(examples)))
    if not table.terms:
        return WordTable([], [[], [], []])
    return WordTable(table.terms, [_keeping_odds(table, examples), *_cue_weights(table, examples)])


def _keeping_odds(table: WordTable, examples: Sequence[_Example]) -> Floats:
    """The log of how much oftener references use a term than others as frequent in the text."""
    actual, expected = np.full((2, len(table.terms) + 1), 3.0)
    for corpus, _, kept, weight in examples:
        counts = np.bincount(corpus.terms, minlength=len(kept))
        bands = np.log2(np.maximum(counts, 1)).astype(int)
        rates = (np.bincount(bands, kept) + 0.5 * kept.mean()) / (np.bincount(bands) + 0.5)
        np.add.at(actual, table.columns(corpus), kept * weight**0.5)
        np.add.at(expected, table.columns(corpus), rates[bands] * weight**0.5)
    return np.log(actual / expected)[:-1]


def _cue_weights(table: WordTable, examples: Sequence[_Example]) -> Floats:
    """Ridge regression of a sentence's usefulness on its words, and on its first word."""
    blocks, targets, weights = [], [], []
    for corpus, useful, _, weight in examples:
        columns, rows = table.columns(corpus)[corpus.terms], corpus.token_sentences
        shape = len(corpus), len(table.terms) + 1
        anywhere = sparse.csr_array((corpus.lengths[rows] ** -0.5, (rows, columns)), shape)
        firsts = corpus.offsets[:-1][corpus.lengths > 0]
        first = sparse.csr_array(
            (np.full(len(firsts), 0.5), (rows[firsts], columns[firsts])), shape
        )
        blocks.append(sparse.hstack([anywhere[:, :-1], first[:, :-1]]))
        target = np.log(useful + 0.3)
        targets.append((target - target.mean()) / (target.std() + 1e-9))
        weights.append(np.full(len(corpus), weight / len(corpus) ** 0.7))
    ridge = Ridge(alpha=3, solver="sparse_cg", tol=1e-3)
    ridge.fit(sparse.vstack(blocks).tocsr(), np.concatenate(targets), np.concatenate(weights))
    return ridge.coef_.reshape(2, -1)
