"""From labelled records to candidates with labels and weights."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from nutgraf import Corpus, NutgrafError, Pipeline
from nutgraf.arrays import Flags
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.cascade import USUAL_COUNT, fewest_occurrences
from nutgraf_plugins.extractors.auto.stretches import names_and_terms
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.extractors.phrases import maximal_runs
from nutgraf_plugins.language.tagging import Tag
from nutgraf_plugins.learning.evaluation import keyword_key
from nutgraf_plugins.learning.examples import balance, require_enough
from nutgraf_plugins.learning.records import Record, family_of, source_of


class Labels(IntEnum):
    """What a record has, from the least telling to the most."""

    SUMMARY = 0
    KEYWORDS = 1
    ACCEPTED = 2


_TEXT_WEIGHTS = {Labels.SUMMARY: 0.1, Labels.KEYWORDS: 0.3, Labels.ACCEPTED: 1.0}
_FEWEST_FAMILIES = 4


class Example(NamedTuple):
    candidates: Candidates
    #: Whether each candidate would do as a keyword, and whether it is one of the best.
    wanted: Flags
    best: Flags
    labels: Labels
    weight: float
    family: str

    def only(self, kept: Flags) -> "Example":
        candidates = self.candidates.only(kept)
        return self._replace(candidates=candidates, wanted=self.wanted[kept], best=self.best[kept])


def examples_of(records: Sequence[Record], pipeline: Pipeline) -> list[Example]:
    examples = []
    for record, weight in zip(records, balance([r.get("set", "") for r in records]), strict=True):
        corpus = pipeline.tokenize(source_of(record), format=record.get("format")).with_headings
        if corpus.stop.all():
            continue
        words = Words(corpus)
        fewest = fewest_occurrences(corpus.token_groups.sizes, USUAL_COUNT)
        candidates = Candidates(words, names_and_terms(words, fewest))
        labels, wanted, best = _labelled(record, candidates, pipeline)
        if wanted.any():
            its_weight = weight * _TEXT_WEIGHTS[labels]
            examples.append(
                Example(candidates, wanted, best, labels, its_weight, family_of(record))
            )
    require_enough(examples, "texts in which some of their keywords occur")
    if all(example.wanted.all() for example in examples):
        raise NutgrafError("every phrase of the texts is a keyword, so there is nothing to learn")
    if len({example.family for example in examples}) < _FEWEST_FAMILIES:
        # With too few families to hold any out, each text is its own.
        return [each._replace(family=str(number)) for number, each in enumerate(examples)]
    return examples


def _labelled(
    record: Record, candidates: Candidates, pipeline: Pipeline
) -> tuple[Labels, Flags, Flags]:
    """The record's most telling labels, the candidates that they want, and the best of those."""
    keywords = set(map(keyword_key, record.get("keywords", [])))
    accepted = {keyword_key(text) for tag in record.get("accepted", []) for text in tag}
    if not (keywords or accepted):
        language = candidates.corpus.language
        summary = pipeline.tokenize(record.get("references", []), language=language)
        in_summary = _in_summary(candidates, summary)
        return Labels.SUMMARY, in_summary, in_summary
    keys = list(map(keyword_key, candidates.phrases.texts()))
    best = np.array([key in (keywords or accepted) for key in keys], bool)
    if not accepted:
        return Labels.KEYWORDS, best, best
    return Labels.ACCEPTED, best | np.array([key in accepted for key in keys], bool), best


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
