"""Fits the default extractor's model on texts with keywords, or failing those, with summaries."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit

from nutgraf import Pipeline
from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.cascade import (
    Cascade,
    Scorer,
    judges_inputs,
    likeliest,
    shortlist_sizes,
    sift,
)
from nutgraf_plugins.extractors.auto.model import save_model
from nutgraf_plugins.extractors.auto.shortlist import Shortlist
from nutgraf_plugins.extractors.auto.signals.judge import JUDGE_SIGNALS
from nutgraf_plugins.extractors.auto.signals.sieve import SIEVE_SIGNALS
from nutgraf_plugins.extractors.auto.training.examples import Example, Labels, examples_of
from nutgraf_plugins.extractors.auto.training.words import fit_experience
from nutgraf_plugins.learning.examples import held_out
from nutgraf_plugins.learning.listwise import fit_listwise
from nutgraf_plugins.learning.network import Network
from nutgraf_plugins.learning.records import Record

#: English tags lean this far from what readers accept to what writers choose.
_TOWARDS_WRITERS = 0.25
#: How much it counts that a phrase would do, and that it is one of the best.
_OF_GRADES = np.array([0.8, 0.2])
#: The judge does better for having learned from a longer shortlist than it will get.
_DEPTH = 24


def train_extractor(records: Sequence[Record], pipeline: Pipeline, output: Path) -> None:
    save_model(output, _fit_cascade(examples_of(records, pipeline)))


def _fit_cascade(examples: Sequence[Example[Candidates]]) -> Cascade:
    """The word tables learn where a judge errs that sees only the text. The next sees both."""
    signals = SIEVE_SIGNALS.named(SIEVE_SIGNALS.names)
    inputs = [signals(each.candidates, len(each.candidates)) for each in examples]
    sieve = Scorer(signals, _fit(examples, inputs, units=12, members=1, epochs=10))
    shortlists = [_shortlisted(each, sieve) for each in examples]
    of_the_text = [name for name in JUDGE_SIGNALS.names if name != "learned"]
    first_judge = _fit_judge(shortlists, of_the_text, units=24, members=1, epochs=10)
    families: dict[str, list[tuple[Example[Shortlist], Floats]]] = {}
    for example in shortlists:
        log_odds = first_judge.network(judges_inputs(first_judge.signals, example.candidates))
        families.setdefault(example.family, []).append((example, expit(log_odds.clip(-8, 8))))
    groups = list(families.values())
    for group, experience in zip(groups, held_out(groups, fit_experience), strict=True):
        for example, _ in group:
            example.candidates.learned = experience(example.candidates)
    judge = _fit_judge(
        shortlists, JUDGE_SIGNALS.names, units=32, members=5, epochs=20, condense_to=40
    )
    return Cascade(sieve, fit_experience(groups), judge)


def _shortlisted(example: Example[Candidates], sieve: Scorer[Candidates]) -> Example[Shortlist]:
    candidates = example.candidates
    sifted = sift(sieve, candidates)
    kept, _ = likeliest(candidates, sifted.chances, shortlist_sizes(candidates, _DEPTH))
    shortlist, grades = Shortlist(candidates, sifted, kept), example.grades[:, kept]
    return Example(shortlist, grades, example.labels, example.weight, example.family)


def _fit_judge(
    examples: Sequence[Example[Shortlist]], names: list[str], **sizes: int
) -> Scorer[Shortlist]:
    signals = JUDGE_SIGNALS.named(names)
    inputs = [judges_inputs(signals, each.candidates) for each in examples]
    return Scorer(signals, _fit(examples, inputs, **sizes))


def _fit(examples: Sequence[Example[Candidates]], inputs: list[Floats], **sizes: int) -> Network:
    """A network for the log odds that a candidate is wanted."""
    hinted = [
        np.concatenate([own, hints[:, None].repeat(own.shape[1], axis=1)])
        for own, hints in zip(inputs, _hints(examples), strict=True)
    ]
    targets = [each.grades for each in examples]
    weights = [each.weight for each in examples]
    network = fit_listwise(hinted, targets, weights, mix=_OF_GRADES, decay=0.1, **sizes)
    return network._replace(hidden=network.hidden[:, : len(inputs[0])])


def _hints(examples: Sequence[Example[Candidates]]) -> Floats:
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
