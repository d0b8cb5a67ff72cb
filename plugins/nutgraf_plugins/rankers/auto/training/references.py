"""Fits a scorer on texts with reference summaries."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from nutgraf import Pipeline
from nutgraf.arrays import Floats
from nutgraf_plugins.learning.examples import balance, held_out, require_enough, sample_weights
from nutgraf_plugins.learning.network import fit_network
from nutgraf_plugins.learning.records import Record, family_of, source_of
from nutgraf_plugins.learning.table import WordTable
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.rules import RULES
from nutgraf_plugins.rankers.auto.scorer import Judge, Scorer, Words, term_chances
from nutgraf_plugins.rankers.auto.signals import SENTENCE_SIGNALS, TERM_SIGNALS
from nutgraf_plugins.rankers.auto.training.extracts import usefulness
from nutgraf_plugins.rankers.auto.training.words import Example, evidence_matrix

_WORD_WEIGHTS = ["keeping_odds", "cue_words", "first_word"]
_TERM_SIGNALS = TERM_SIGNALS.named(
    "frequency earliest_place rows_in_text spread last_use rarity keeping_odds".split()
)
_SENTENCE_SIGNALS = SENTENCE_SIGNALS.named(
    """
    salience salience_per_token relative_salience relative_salience_per_token new_terms
    relative_centrality commonness repeated_phrases relative_repeated_phrases
    kept_words cue_words first_word numbers is_question is_quotation
    nearness_to_start sentences_before is_second share_still_to_come nearness_to_end
    opens_paragraph paragraph_length nearness_to_label length content_density
    usual_length usual_kept_words usual_commonness share_of_questions share_of_quotations
    is_chinese text_length
    """.split()
)
# ROUGE cannot tell a sentence from a scrap with the right words, so a rule must judge its form.
_RULES = RULES.named("form_factors formula_factors placeholder_factors topic_factors".split())


def fit_scorer(examples: Sequence[Example]) -> Scorer:
    random = np.random.default_rng(0)
    texts = [
        example.text.with_word_weights(words(example.text.corpus))
        for example, words in zip(examples, held_out(examples, _fit_words), strict=True)
    ]
    of_terms = fit_network(
        [_TERM_SIGNALS(text, text.corpus.vocabulary_size) for text in texts],
        [example.kept for example in examples],
        [_term_weights(example, random) for example in examples],
        units=12,
        epochs=6,
    )
    terms = Judge(_TERM_SIGNALS, of_terms)
    for text in texts:
        text.term_chances = term_chances(terms, text)
    of_sentences = fit_network(
        [_SENTENCE_SIGNALS(text, text.size) for text in texts],
        [example.targets for example in examples],
        [_row_weights(example, random) for example in examples],
        units=24,
        members=3,
        penalty=0.6,
        epochs=20,
    )
    return Scorer(_fit_words(examples), terms, Judge(_SENTENCE_SIGNALS, of_sentences), _RULES)


def examples_of(records: Sequence[Record], pipeline: Pipeline) -> list[Example]:
    found, sets = [], []
    for number, record in enumerate(_merge_queries(records)):
        source = source_of(record)
        if number % 2 and isinstance(source, str) and record.get("title"):
            source = f"{record['title']}\n\n{source}"  # people's texts come with and without
        corpus = pipeline.tokenize(source, format=record.get("format")).with_headings
        if len(corpus) < 2 or not corpus.frequencies.any():
            continue
        references = [
            pipeline.tokenize(text, language=corpus.language, format="text")
            for text in record["references"]
        ]
        kept = np.mean([each.term_ids(corpus.vocabulary) >= 0 for each in references], axis=0)
        length = float(np.mean([len(each.terms) for each in references]))
        useful = usefulness(corpus, record["references"], length)
        found.append(Example(Facts(corpus), useful, 1.0, family_of(record), kept))
        sets.append(record.get("set", ""))
    require_enough(found, "texts of two or more sentences with references")
    return [each._replace(weight=weight) for each, weight in zip(found, balance(sets), strict=True)]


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


def _term_weights(example: Example, random: np.random.Generator) -> Floats:
    frequencies = example.text.corpus.frequencies
    sampled = sample_weights(frequencies > 3, 100, random)
    return (frequencies > 0) * sampled * example.weight / len(frequencies)


def _row_weights(example: Example, random: np.random.Generator) -> Floats:
    sampled = sample_weights(example.targets > 2, 150, random)
    # Titles often match references best of all, but are no sentences.
    return ~example.text.is_label * sampled * example.weight / example.text.size


def _fit_words(examples: Sequence[Example]) -> Words:
    corpora = (example.text.corpus for example in examples)
    table = WordTable.of_common_terms(corpora, min(8, len(examples)))
    rows = (
        [_keeping_odds(table, examples), *_cue_weights(table, examples)]
        if table.terms
        else [[]] * 3
    )
    return Words(WordTable(table.terms, rows), _WORD_WEIGHTS)


def _keeping_odds(table: WordTable, examples: Sequence[Example]) -> Floats:
    """The log of how much oftener summaries use a term than others as frequent in the text."""
    actual, expected = np.full((2, len(table.terms) + 1), 3.0)
    for text, _, weight, _, kept in examples:
        counts = np.bincount(text.corpus.terms, minlength=len(kept))
        bands = np.log2(np.maximum(counts, 1)).astype(int)
        rates = (np.bincount(bands, kept) + 0.5 * kept.mean()) / (np.bincount(bands) + 0.5)
        columns = table.columns(text.corpus)
        np.add.at(actual, columns, kept * weight**0.5)
        np.add.at(expected, columns, rates[bands] * weight**0.5)
    return np.log(actual / expected)[:-1]


def _cue_weights(table: WordTable, examples: Sequence[Example]) -> Floats:
    """Ridge regression of a sentence's usefulness on its words, and on its first word."""
    anywhere = evidence_matrix("cue_words", table, examples)
    first = 0.5 * evidence_matrix("first_word", table, examples)
    logs = [np.log(example.targets + 0.3) for example in examples]
    targets = [(each - each.mean()) / (each.std() + 1e-9) for each in logs]
    weights = [np.full(each.text.size, each.weight / each.text.size**0.7) for each in examples]
    ridge = Ridge(alpha=3, solver="sparse_cg", tol=1e-3)
    ridge.fit(sparse.hstack([anywhere, first]).tocsr(), *map(np.concatenate, (targets, weights)))
    return ridge.coef_.reshape(2, -1)
