"""Fits the default extractor's model on texts with keywords, or failing those, with summaries."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit

from nutgraf import Pipeline
from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto.cascade import (
    USUAL_COUNT,
    Cascade,
    Scorer,
    shortlist_sizes,
    sifted,
)
from nutgraf_plugins.extractors.auto.model import save_model
from nutgraf_plugins.extractors.auto.signals import SIGNALS
from nutgraf_plugins.extractors.auto.training.examples import Example, Labels, examples_of
from nutgraf_plugins.extractors.auto.training.words import fit_experience
from nutgraf_plugins.learning.examples import held_out
from nutgraf_plugins.learning.listwise import fit_listwise
from nutgraf_plugins.learning.records import Record

_OF_THE_SIEVE = """
    repeats relative_repeats times_whole share_of_first_word share_of_last_word
    words characters share_capitalized share_small share_nouns words_before times_in_headings
    word_rarities text_length text_is_chinese
""".split()
#: What the judge sees of the text alone.
_OF_THE_TEXT = """
    repeats relative_repeats times_whole share_of_first_word share_of_last_word
    tags_before tags_after quoted marks_around share_alone company
    words_before in_first_sentence in_title times_in_headings whole_heading
    share_in_links share_in_code emphasized
    one_word words characters share_capitalized share_all_capitalized ends_on_acronym
    latin_words single_characters last_tags first_tag endings ends_like_code signs share_small
    word_rarities kinds_of_words
    text_length text_is_chinese text_has_headings
""".split()
#: What it sees of the word tables.
_OF_EXPERIENCE = "wording times_seen times_chosen words_seen longer_rivals shorter_rivals".split()
#: English tags lean this far from what readers accept to what writers choose.
_TOWARDS_WRITERS = 0.25


def train_extractor(records: Sequence[Record], pipeline: Pipeline, output: Path) -> None:
    save_model(output, _fit_cascade(examples_of(records, pipeline)))


def _fit_cascade(examples: list[Example]) -> Cascade:
    """The word tables learn where a judge errs that sees only the text. The next sees both."""
    sieve = _fit(examples, _OF_THE_SIEVE, units=16, members=1, epochs=6)
    examples = [_shortlisted(each, sieve) for each in examples]
    first_judge = _fit(examples, _OF_THE_TEXT, units=24, members=1, epochs=10)
    families: dict[str, list[tuple[Example, Floats]]] = {}
    for example in examples:
        expected = expit(first_judge(example.candidates).clip(-8, 8))
        families.setdefault(example.family, []).append((example, expected))
    groups = list(families.values())
    for group, experience in zip(groups, held_out(groups, fit_experience), strict=True):
        for example, _ in group:
            example.candidates.learned = experience(example.candidates)
    judge = _fit(examples, [*_OF_THE_TEXT, *_OF_EXPERIENCE], units=20, members=3, epochs=14)
    return Cascade(sieve, fit_experience(groups), judge)


def _shortlisted(example: Example, sieve: Scorer) -> Example:
    """The judge does better for having learned from a longer shortlist than it will get."""
    candidates = example.candidates
    sizes = shortlist_sizes(candidates, 2 * USUAL_COUNT)
    return example.only(candidates.likeliest(sifted(sieve, candidates), sizes))


def _fit(examples: Sequence[Example], names: list[str], **sizes: int) -> Scorer:
    """A network for the log odds that a candidate is wanted."""
    signals, inputs = SIGNALS.named(names), []
    for example, hints in zip(examples, _hints(examples), strict=True):
        size = len(example.candidates)
        own = signals(example.candidates, size)
        inputs.append(np.concatenate([own, hints[:, None].repeat(size, axis=1)]))
    targets = [each.wanted[None] for each in examples]
    weights = [each.weight for each in examples]
    network = fit_listwise(inputs, targets, weights, mix=np.ones(1), decay=0.1, **sizes)
    return Scorer(signals, network._replace(hidden=network.hidden[:, : signals.rows]))


def _hints(examples: Sequence[Example]) -> Floats:
    """For each example, whether it has only keywords, and whether only a summary.

    A writer's keywords are just a few of the tags that would do, and the network must know that
    while it learns. Afterwards the hints are 0, as for the texts with the fullest labels.
    """
    labels = np.array([each.labels for each in examples])[:, None]
    is_partial = (labels == [Labels.KEYWORDS, Labels.SUMMARY]) & (labels < labels.max())
    hints = is_partial.astype(np.float32)
    if is_partial[:, 0].any():
        hints[[each.candidates.corpus.language == "en" for each in examples], 0] -= _TOWARDS_WRITERS
    return hints
