"""Fits a scorer on documents whose key points are marked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from sklearn.linear_model import Ridge

from nutgraf import Corpus, Pipeline
from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.learning.evaluation import MAIN_POINTS, holds
from nutgraf_plugins.learning.examples import held_out, require_enough
from nutgraf_plugins.learning.listwise import fit_listwise
from nutgraf_plugins.learning.network import Network
from nutgraf_plugins.learning.records import Record, family_of
from nutgraf_plugins.learning.signals import SignalList
from nutgraf_plugins.learning.table import WordTable
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.rules import RULES
from nutgraf_plugins.rankers.auto.scorer import Judge, Scorer, Words, term_chances
from nutgraf_plugins.rankers.auto.signals import SENTENCE_SIGNALS, TERM_SIGNALS
from nutgraf_plugins.rankers.auto.signals.cues import EVIDENCE
from nutgraf_plugins.rankers.auto.training.words import Example, evidence_matrix, keeping_odds

_TERM_SIGNALS = """
    frequency earliest_place rows_in_text spread last_use rarity keeping_odds in_title in_headings
""".split()
_SENTENCE_SIGNALS = """
    salience salience_per_token relative_salience relative_salience_per_token new_terms
    new_terms_taken_up relative_centrality commonness likeness_to_opening rare_terms
    relative_main_terms main_terms main_term_as_subject new_main_terms title_terms heading_terms
    own_heading_terms section_centrality cue_words first_word opening_words words_near_the_start
    heading_words heading_words_right_above kinds_of_cue_words kinds_of_opening_words
    kinds_of_heading nearness_to_start sentences_before is_second share_still_to_come
    nearness_to_end full_sentences_before is_first_full_sentence paragraphs_before opens_paragraph
    place_in_paragraph ends_paragraph paragraph_length nearness_to_label follows_question
    opens_section place_in_section ends_section section_length in_first_paragraph_of_section
    first_full_sentence_of_section sections_before in_first_section in_subsection is_list_item
    is_nested_item is_block_quotation place_in_list list_length list_has_lead_in follows_lead_in
    markup usual_length usual_commonness share_of_questions share_of_list_items share_of_headings
    usual_kinds_of_cue_words has_title is_chinese text_length numbers is_question is_quotation
    unfinished marks opens_on_number word_length length_before length content_density
""".split()
_RULES = "formula_factors placeholder_factors topic_factors".split()
#: One document in so many is also learned from as plain text, for users who paste theirs.
_ALSO_PLAIN = 3
_FEWEST_FAMILIES = 4
_RIDGE_PENALTY = 10
#: The network's two outputs, a score and the odds of the main point, as mixes of the four grades.
#: The score's weights add up to more than 1, which makes it steeper: this scorer has learned of
#: most flaws already, so the selection's factors for them should weigh less against it.
_MIX = np.array([[0.2, 0.55, 0.55, 0.55], [0.75, 0.25, 0, 0]])


def examples_of(records: Sequence[Record], pipeline: Pipeline) -> list[Example]:
    sizes, examples = Counter(map(family_of, records)), []
    for number, record in enumerate(records):
        corpus = pipeline.tokenize(record["text"], format=record.get("format")).with_headings
        marked = [*record["points"], record.get("fine", [])]
        labels = np.array([holds(corpus.starts, corpus.ends, spans) for spans in marked])
        versions = [(corpus, labels)]
        if number % _ALSO_PLAIN == 0 and record.get("format", "text") != "text":
            versions.append(_as_plain_text(corpus, labels, pipeline))
        family = family_of(record)
        tags = "\n\n".join(record.get("keywords", []))
        keywords = pipeline.tokenize(tags, format="text", language=corpus.language).vocabulary
        examples += [
            _example(corpus, labels, keywords, sizes[family] ** -0.25, family)
            for corpus, labels in versions
            if np.count_nonzero(~corpus.is_heading) > 1 and corpus.frequencies.any()
        ]
    require_enough(examples, "texts of two or more sentences with points")
    return examples


def _as_plain_text(corpus: Corpus, labels: Flags, pipeline: Pipeline) -> tuple[Corpus, Flags]:
    """The same prose without its markup, and its labels."""
    source = corpus.prose.text.replace("\n", "\n\n")
    plain = pipeline.tokenize(source, format="text", language=corpus.language).with_headings
    # Every block follows one line break, and each of those is now doubled.
    spans = np.column_stack([corpus.prose_starts, corpus.prose_ends]) + corpus.blocks[:, None] + 1
    return plain, np.array([holds(plain.starts, plain.ends, spans[rows]) for rows in labels])


def _example(
    corpus: Corpus, labels: Flags, keywords: Sequence[str], weight: float, family: str
) -> Example:
    """`labels` has a row for each point, and a last for the sentences that are fine."""
    text, points = Facts(corpus), labels[:-1]
    grades = [points[:1], points[:MAIN_POINTS], points, labels]
    targets = np.array([grade.any(axis=0) for grade in grades], np.float32)
    kept = (text.rows_with_term(targets[1]) > 0).astype(float)
    if keywords:
        kept = (kept + np.isin(corpus.vocabulary, keywords)) / 2
    return Example(text, targets, kept, weight, family)


def fit_scorer(examples: Sequence[Example]) -> Scorer:
    tables = held_out(examples, _fit_words, [example.family for example in examples])
    texts = [
        example.text.with_word_weights(words(example.text.corpus))
        for example, words in zip(examples, tables, strict=True)
    ]
    fit = partial(fit_listwise, weights=[example.weight for example in examples])
    terms = _fit_judge(
        TERM_SIGNALS.named(_TERM_SIGNALS),
        texts,
        [example.kept[None] for example in examples],
        [text.corpus.frequencies > 0 for text in texts],
        partial(fit, mix=np.ones(1), units=12, members=1, epochs=4, decay=0.1),
    )
    for text in texts:
        text.term_chances = term_chances(terms, text)
    sentences = _fit_judge(
        SENTENCE_SIGNALS.named(_SENTENCE_SIGNALS),
        texts,
        [example.targets for example in examples],
        [~text.corpus.is_heading for text in texts],
        partial(fit, mix=_MIX, units=24, members=3, epochs=30, decay=1.2),
    )
    sentences = _scaled_to_average_one(sentences, texts)
    return Scorer(_fit_words(examples), terms, sentences, RULES.named(_RULES))


def _scaled_to_average_one(judge: Judge, texts: Sequence[Facts]) -> Judge:
    """The selection expects an average sentence to score 1."""
    network = judge.network
    logs = [network(judge.inputs(text, text.size))[0, ~text.corpus.is_heading] for text in texts]
    offset = network.offset - np.log(np.exp(np.concatenate(logs)).mean())
    return judge._replace(network=network._replace(offset=offset))


def _fit_judge(
    signals: SignalList[Facts],
    texts: Sequence[Facts],
    targets: Sequence[Floats],
    counted: Sequence[Flags],
    fit: Callable[[Sequence[Floats], Sequence[Floats]], Network],
) -> Judge:
    """Only the items that are `counted` take part."""
    inputs = [signals(text, len(each))[:, each] for text, each in zip(texts, counted, strict=True)]
    targets = [target[:, each] for target, each in zip(targets, counted, strict=True)]
    joined = np.concatenate(inputs, axis=1)
    limits = np.array([joined.min(axis=1, keepdims=True), joined.max(axis=1, keepdims=True)])
    return Judge(signals, fit(inputs, targets), limits)


def _fit_words(examples: Sequence[Example]) -> Words:
    """Each learned signal gets a ridge regression of its own, on how a row beats its text."""
    signals = [name for name in _SENTENCE_SIGNALS if name in EVIDENCE]
    names = ["keeping_odds", *signals]
    table = WordTable(_widespread_terms(examples))
    if not table.terms:
        return Words(WordTable([], [[]] * len(names)), names)
    is_sentence = np.concatenate([~example.text.corpus.is_heading for example in examples])
    goodness = [example.targets.mean(axis=0) for example in examples]
    means = [
        good[~example.text.corpus.is_heading].mean()
        for good, example in zip(goodness, examples, strict=True)
    ]
    sizes = list(map(len, goodness))
    targets = np.concatenate(goodness) - np.repeat(means, sizes)
    weights = np.repeat([example.weight for example in examples], sizes) * is_sentence
    ridge = Ridge(alpha=_RIDGE_PENALTY, solver="sparse_cg", tol=1e-3, fit_intercept=False)
    # Ten times the weights, so that the three decimals of a model file are enough.
    rows = [
        ridge.fit(evidence_matrix(name, table, examples), 10 * targets, weights).coef_
        for name in signals
    ]
    return Words(WordTable(table.terms, [keeping_odds(table, examples), *rows]), names)


def _widespread_terms(examples: Sequence[Example]) -> list[str]:
    """The terms of several families, so that no site's template or product is learned."""
    vocabularies = defaultdict[str, set[str]](set)
    for example in examples:
        vocabularies[example.family].update(example.text.corpus.vocabulary)
    families = Counter(term for vocabulary in vocabularies.values() for term in vocabulary)
    fewest = min(_FEWEST_FAMILIES, len(vocabularies))
    return sorted(term for term, count in families.items() if count >= fewest)
