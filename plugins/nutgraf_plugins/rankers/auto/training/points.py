"""Fits a scorer on documents whose key points are marked."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import Ridge

from nutgraf import Corpus, Pipeline
from nutgraf.arrays import Flags
from nutgraf_plugins.learning.evaluation import MAIN_POINTS, holds
from nutgraf_plugins.learning.examples import held_out, require_enough
from nutgraf_plugins.learning.listwise import fit_listwise
from nutgraf_plugins.learning.records import Record, family_of
from nutgraf_plugins.learning.table import WordTable
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.rules import RULES
from nutgraf_plugins.rankers.auto.scorer import Judge, Scorer, Words
from nutgraf_plugins.rankers.auto.signals import SENTENCE_SIGNALS
from nutgraf_plugins.rankers.auto.signals.cues import EVIDENCE
from nutgraf_plugins.rankers.auto.training.words import Example, evidence_matrix

_SIGNALS = """
    topicality topicality_per_token best_topicality_before topicality_before topicality_after
    terms_of_neighbours share_of_title more_of_title_than_before relative_share_of_title
    title_terms_in_heading heading_terms headings_covered own_heading_terms new_terms
    new_terms_taken_up relative_centrality likeness_to_opening repeated_phrases cue_words first_word
    heading_words heading_words_right_above kinds_of_cue_words kinds_of_opening_words links_back
    kinds_of_heading nearness_to_start sentences_before is_second share_still_to_come
    nearness_to_end full_sentences_before is_first_full_sentence opens_paragraph place_in_paragraph
    ends_paragraph paragraph_length place_in_section ends_section section_length
    in_first_paragraph_of_section sections_before in_subsection in_numbered_section is_list_item
    is_block_quotation place_in_list list_has_lead_in markup usual_length usual_commonness
    usual_kinds_of_cue_words kinds_of_headings title_length is_chinese text_length numbers
    is_question is_quotation unfinished marks length_after length shortness
""".split()
_RULES = """
    formula_factors placeholder_factors set_aside_factors housekeeping_factors old_release_factors
    tagline_factors topic_factors
""".split()
#: One document in so many is also learned from as plain text, for users who paste theirs.
_ALSO_PLAIN = 3
_FEWEST_FAMILIES = 4
_RIDGE_PENALTY = 10
#: One sentence in ten scores more than this, which is the scale that the selection expects.
_TOP_TENTH = 1.5
#: The network's two outputs, a score and the odds of the main point, as mixes of the four grades.
#: The score's weights add up to more than 1, which makes it steeper: this scorer has learned of
#: most flaws already, so the selection's factors for them should weigh less against it.
_MIX = np.array([[0.5, 0.35, 0.3, 1.15], [0.75, 0.25, 0, 0]])


def examples_of(records: Sequence[Record], pipeline: Pipeline) -> list[Example]:
    """Records with the same text are several readers' labels, and make one example."""
    readings = defaultdict[str, list[Record]](list)
    for record in records:
        readings[record["text"]].append(record)
    sizes, examples = Counter(family_of(own[0]) for own in readings.values()), []
    for number, (text, own) in enumerate(readings.items()):
        family, format = family_of(own[0]), own[0].get("format")
        corpus = pipeline.tokenize(text, format=format).with_headings
        grades = np.array([_grades(corpus, record) for record in own])
        versions = [(corpus, grades)]
        if number % _ALSO_PLAIN == 0 and format not in (None, "text"):
            versions.append(_as_plain_text(corpus, grades, pipeline))
        examples += [
            Example(Facts(corpus), grades.mean(axis=0, dtype="f4"), sizes[family] ** -0.25, family)
            for corpus, grades in versions
            if np.count_nonzero(~corpus.is_heading) > 1 and corpus.frequencies.any()
        ]
    require_enough(examples, "texts of two or more sentences with points")
    return examples


def _grades(corpus: Corpus, record: Record) -> Flags:
    """Which rows state the first point, which a main one, which any, and which are of any use."""
    marked = [*record["points"], record.get("fine", [])]
    labels = np.array([holds(corpus.starts, corpus.ends, spans) for spans in marked])
    points = labels[:-1]
    return np.array(
        [each.any(axis=0) for each in (points[:1], points[:MAIN_POINTS], points, labels)]
    )


def _as_plain_text(corpus: Corpus, grades: Flags, pipeline: Pipeline) -> tuple[Corpus, Flags]:
    """The same prose without its markup, and each reader's grades for it."""
    source = corpus.prose.text.replace("\n", "\n\n")
    plain = pipeline.tokenize(source, format="text", language=corpus.language).with_headings
    # Every block follows one line break, and each of those is now doubled.
    spans = np.column_stack([corpus.prose_starts, corpus.prose_ends]) + corpus.blocks[:, None] + 1
    moved = [[holds(plain.starts, plain.ends, spans[rows]) for rows in own] for own in grades]
    return plain, np.array(moved)


def fit_scorer(examples: Sequence[Example]) -> Scorer:
    tables = held_out(examples, _fit_words, [example.family for example in examples])
    signals, inputs, targets = SENTENCE_SIGNALS.named(_SIGNALS), [], []
    for example, words in zip(examples, tables, strict=True):
        text = example.text.with_word_weights(words(example.text.corpus))
        is_sentence = ~text.corpus.is_heading
        inputs.append(signals(text, text.size)[:, is_sentence])
        targets.append(example.targets[:, is_sentence])
    weights = [example.weight for example in examples]
    network = fit_listwise(
        inputs, targets, weights, mix=_MIX, units=32, members=8, epochs=16, decay=1, condense_to=24
    )
    joined = np.concatenate(inputs, axis=1)
    offset = network.offset + np.log(_TOP_TENTH) - np.quantile(network(joined)[0], 0.9)
    limits = np.array([joined.min(axis=1, keepdims=True), joined.max(axis=1, keepdims=True)])
    judge = Judge(signals, network._replace(offset=offset), limits)
    return Scorer(_fit_words(examples), None, judge, RULES.named(_RULES))


def _fit_words(examples: Sequence[Example]) -> Words:
    """Each learned signal gets a ridge regression of its own, on how a row beats its text."""
    names = [name for name in _SIGNALS if name in EVIDENCE]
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
        for name in names
    ]
    return Words(WordTable(table.terms, rows), names)


def _widespread_terms(examples: Sequence[Example]) -> list[str]:
    """The terms of several families, so that no site's template or product is learned."""
    vocabularies = defaultdict[str, set[str]](set)
    for example in examples:
        vocabularies[example.family].update(example.text.corpus.vocabulary)
    families = Counter(term for vocabulary in vocabularies.values() for term in vocabulary)
    fewest = min(_FEWEST_FAMILIES, len(vocabularies))
    return sorted(term for term, count in families.items() if count >= fewest)
