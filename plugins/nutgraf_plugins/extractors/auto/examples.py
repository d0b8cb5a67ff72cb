"""From labelled records to candidates with labels and weights."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from nutgraf import Corpus, NutgrafError, Pipeline
from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.rules import Rules
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.extractors.phrases import maximal_runs
from nutgraf_plugins.language.tagging import Tag
from nutgraf_plugins.learning.evaluation import keyword_key
from nutgraf_plugins.learning.examples import balance, require_enough, sample_weights
from nutgraf_plugins.learning.records import Record, family_of, source_of


class Labels(IntEnum):
    """What a record has, from the least telling to the most."""

    SUMMARY = 0
    KEYWORDS = 1
    ACCEPTED = 2


_TEXT_WEIGHTS = {Labels.SUMMARY: 0.05, Labels.KEYWORDS: 0.13, Labels.ACCEPTED: 1.0}
#: What one of the best tags counts for, beside one that is merely accepted.
_WEIGHT_OF_THE_BEST = 1.5
#: A writer names a few of the tags that would do. They stand for about this many in a long text.
_ACCEPTABLE_TAGS = 20
_TOKENS_FOR_A_TAG = 40
#: Of a text's phrases that are rare and no keywords, about this many stand for the rest.
_SAMPLED = 60
_TOKENS_FOR_A_REPEAT = 1000
_FEWEST_FAMILIES = 4


class Example(NamedTuple):
    candidates: Candidates
    wanted: Flags
    #: What each candidate counts for; 0 if it was not sampled.
    weights: Floats
    labels: Labels
    family: str


def examples_of(records: Sequence[Record], pipeline: Pipeline, rules: Rules) -> list[Example]:
    random, examples = np.random.default_rng(0), []
    for record, weight in zip(records, balance([r.get("set", "") for r in records]), strict=True):
        corpus = pipeline.tokenize(source_of(record), format=record.get("format")).with_headings
        if corpus.stop.all():
            continue
        words = Words(corpus)
        candidates = Candidates(words, rules.find_phrases(words))
        labels, merits = _merits(record, candidates, pipeline)
        if merits.any():
            wanted = merits > 0
            frequent = candidates.counts > 1 + len(words) / _TOKENS_FOR_A_REPEAT
            weights = sample_weights(wanted | frequent, _SAMPLED, random) * np.maximum(merits, 1)
            weights *= weight * _TEXT_WEIGHTS[labels]
            examples.append(Example(candidates, wanted, weights, labels, family_of(record)))
    require_enough(examples, "texts in which some of their keywords occur")
    if all(example.wanted[example.weights > 0].all() for example in examples):
        raise NutgrafError("every phrase of the texts is a keyword, so there is nothing to learn")
    if len({example.family for example in examples}) < _FEWEST_FAMILIES:
        # With too few families to hold any out, each text is its own.
        return [each._replace(family=str(number)) for number, each in enumerate(examples)]
    return examples


def _merits(record: Record, candidates: Candidates, pipeline: Pipeline) -> tuple[Labels, Floats]:
    """The record's best labels, and what they make each candidate count for; 0 if no keyword."""
    keywords = set(map(keyword_key, record.get("keywords", [])))
    accepted = {keyword_key(text) for tag in record.get("accepted", []) for text in tag}
    if not (keywords or accepted):
        language = candidates.corpus.language
        summary = pipeline.tokenize(record.get("references", []), language=language)
        return Labels.SUMMARY, _in_summary(candidates, summary).astype(float)
    keys = list(map(keyword_key, candidates.phrases.texts()))
    is_best = np.array([key in keywords for key in keys], bool)
    if accepted:
        is_accepted = np.array([key in accepted for key in keys], bool)
        return Labels.ACCEPTED, np.where(is_best, _WEIGHT_OF_THE_BEST, is_accepted)
    acceptable = min(_ACCEPTABLE_TAGS, len(candidates.words) / _TOKENS_FOR_A_TAG)
    return Labels.KEYWORDS, is_best * max(1, acceptable / len(keywords))


def _in_summary(candidates: Candidates, summary: Corpus) -> Flags:
    """The whole names that a summary mentions, and the nouns and repeated phrases it uses."""
    corpus, phrases = candidates.corpus, candidates.phrases
    is_name = candidates.words.tags == Tag.NAME
    used = phrases.sum_over_terms(corpus.frequencies_in(summary) > 0)
    firsts, lengths = maximal_runs(is_name, corpus.joined)
    name_lengths = np.zeros(len(corpus.terms), np.intp)
    name_lengths[firsts] = lengths
    is_whole_name = name_lengths[phrases.firsts] == phrases.lengths
    labels = is_whole_name & (used > 0) & (phrases.lengths <= 3)
    is_common = (phrases.sum_over_words(is_name) == 0) & candidates.words.noun[candidates.last]
    for phrase in (is_common & (used == phrases.lengths)).nonzero()[0].tolist():
        repeated = phrases.counts[phrase] > 1 and summary.find(phrases.text(phrase))
        labels[phrase] = phrases.lengths[phrase] == 1 or bool(repeated)
    return labels
