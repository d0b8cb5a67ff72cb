"""From labelled records to candidates with labels and weights."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Generic, TypeVar

import numpy as np

from nutgraf import Corpus, NutgrafError, Pipeline
from nutgraf.arrays import Flags
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.cascade import FIRST_ROUND, fewest_occurrences
from nutgraf_plugins.extractors.auto.endings import Ending
from nutgraf_plugins.extractors.auto.stretches import names_and_terms
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.extractors.phrases import maximal_runs
from nutgraf_plugins.language.tagging import Tag
from nutgraf_plugins.learning.evaluation import keyword_key
from nutgraf_plugins.learning.examples import balance, require_enough
from nutgraf_plugins.learning.records import Record, family_of, source_of

_Phrases = TypeVar("_Phrases", bound=Candidates, covariant=True)


class Labels(IntEnum):
    """What a record has, from the least telling to the most."""

    SUMMARY = 0
    KEYWORDS = 1
    ACCEPTED = 2


_TEXT_WEIGHTS = {Labels.SUMMARY: 0.1, Labels.KEYWORDS: 0.2, Labels.ACCEPTED: 1.0}
#: Past so many texts, more of one site teach less and less.
_LARGE_FAMILY = 20
_FEWEST_FAMILIES = 4


@dataclass(frozen=True)
class Example(Generic[_Phrases]):
    candidates: _Phrases
    #: Two rows: whether each candidate would do as a keyword, and whether it is one of the best.
    grades: Flags
    labels: Labels
    weight: float
    family: str

    @property
    def wanted(self) -> Flags:
        wanted: Flags = self.grades[0]
        return wanted


def examples_of(records: Sequence[Record], pipeline: Pipeline) -> list[Example[Candidates]]:
    examples, family_sizes = [], Counter(map(family_of, records))
    for record, weight in zip(records, balance([r.get("set", "") for r in records]), strict=True):
        corpus = pipeline.tokenize(source_of(record), format=record.get("format")).with_headings
        if corpus.stop.all():
            continue
        candidates = names_and_terms(Words(corpus, fewest_occurrences(corpus, FIRST_ROUND)))
        if not len(candidates):
            continue
        labels, grades = _labelled(record, candidates, pipeline)
        if grades.any():
            family = family_of(record)
            damping = min(1, _LARGE_FAMILY / family_sizes[family]) ** 0.5
            its_weight = weight * damping * _TEXT_WEIGHTS[labels]
            examples.append(Example(candidates, grades, labels, its_weight, family))
    require_enough(examples, "texts in which some of their keywords occur")
    if all(example.wanted.all() for example in examples):
        raise NutgrafError("every phrase of the texts is a keyword, so there is nothing to learn")
    if len({example.family for example in examples}) < _FEWEST_FAMILIES:
        # With too few families to hold any out, each text is its own.
        return [replace(each, family=str(number)) for number, each in enumerate(examples)]
    return examples


def _labelled(record: Record, candidates: Candidates, pipeline: Pipeline) -> tuple[Labels, Flags]:
    """The record's most telling labels, and the `grades` that they give the candidates."""
    accepted = {keyword_key(text) for tag in record.get("accepted", []) for text in tag}
    best = set(map(keyword_key, record.get("keywords", [])))
    if not accepted and not best:
        language = candidates.corpus.language
        summary = pipeline.tokenize(record.get("references", []), language=language)
        return Labels.SUMMARY, np.array([_in_summary(candidates, summary)] * 2)
    keys = list(map(keyword_key, _texts(candidates)))
    grades = [[key in grade for key in keys] for grade in (accepted | best, best or accepted)]
    return Labels.ACCEPTED if accepted else Labels.KEYWORDS, np.array(grades)


def _texts(candidates: Candidates) -> list[str]:
    """Each phrase's first occurrence, without any possessive."""
    corpus, last = candidates.corpus, candidates.last
    starts, ends = corpus.token_starts[candidates.first], corpus.token_ends[last]
    ends = ends - len("'s") * (candidates.words.endings[last] == Ending.POSSESSIVE)
    return [corpus.prose.text[start:end] for start, end in zip(starts, ends, strict=True)]


def _in_summary(candidates: Candidates, summary: Corpus) -> Flags:
    """The whole names that a summary mentions, and the nouns and repeated phrases it uses."""
    corpus, lengths, texts = candidates.corpus, candidates.lengths, _texts(candidates)
    is_name = candidates.words.tags == Tag.NAME
    used = candidates.sum_over_terms(corpus.frequencies_in(summary) > 0)
    name_firsts, its_lengths = maximal_runs(is_name, corpus.joined)
    name_lengths = np.zeros(len(corpus.terms), np.intp)
    name_lengths[name_firsts] = its_lengths
    labels = (name_lengths[candidates.first] == lengths) & (used > 0) & (lengths <= 3)
    has_name = np.maximum.reduceat(is_name[candidates.tokens], candidates.token_offsets)
    is_common = ~has_name & candidates.words.noun[candidates.last]
    for phrase in (is_common & (used == lengths)).nonzero()[0].tolist():
        repeated = candidates.counts[phrase] > 1 and summary.find(texts[phrase])
        labels[phrase] = lengths[phrase] == 1 or bool(repeated)
    return labels
