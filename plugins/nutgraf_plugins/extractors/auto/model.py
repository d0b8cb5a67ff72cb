"""The learned part of the default extractor, and its file."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nutgraf import stored
from nutgraf.arrays import Floats
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.experience import Experience
from nutgraf_plugins.extractors.auto.rules import RULES, Rules
from nutgraf_plugins.extractors.auto.signals import SIGNALS
from nutgraf_plugins.extractors.auto.wording import Wording
from nutgraf_plugins.learning.network import Network
from nutgraf_plugins.learning.signals import SignalList

SHIPPED_MODEL = Path(__file__).with_name("model.json.gz")
# The word tables are keyed by stems and by the tagger's classes, so neither of those may change.
_VERSION = 2
#: A file of version 1 lists no signals: it has these.
_FIRST_SIGNALS = """
    tags_before tags_after wording share_whole times_whole repeats relative_repeats one_word
    two_words words characters words_before first_place last_place in_first_sentence word_rarity
    first_word_rarity last_word_rarity word_repeats word_weight word_place share_of_first_word
    share_of_last_word share_capitalized ends_on_acronym ends_on_name opens_on_adjective
    text_length text_is_chinese text_names text_verbs text_adjectives
""".split()


class ExtractorModel(NamedTuple):
    rules: Rules
    words: Experience | Wording
    signals: SignalList[Candidates]
    network: Network

    def __call__(self, candidates: Candidates) -> Floats:
        """About the chance that a person would accept each candidate as a keyword."""
        candidates.learned = self.words(candidates)
        logs = self.network(self.signals(candidates, len(candidates)))
        return self.rules.score(candidates, np.exp(logs.clip(-20, 20)))


def save_model(
    path: Path, rules: str, words: Experience, signals: SignalList[Candidates], network: Network
) -> None:
    fields = {
        "rules": rules,
        "words": words.to_fields(),
        "signals": signals.names,
        "phrases": network.to_fields(),
    }
    stored.save_file(path, "extractor", _VERSION, fields)


def load_model(path: str | os.PathLike[str]) -> ExtractorModel:
    return stored.load_file(path, "extractor", _VERSION, _from_fields)


def _from_fields(fields: dict[str, Any]) -> ExtractorModel:
    words: Experience | Wording
    if fields["version"] == 1:
        rules, signals = RULES["noun phrases"], SIGNALS.named(_FIRST_SIGNALS)
        words = Wording.from_fields(fields)
    else:
        signals, rules = SIGNALS.named(fields["signals"]), RULES[fields["rules"]]
        words = Experience.from_fields(fields["words"])
    network = Network.from_fields(fields["phrases"], signals.rows)
    return ExtractorModel(rules, words, signals, network)


@cache
def shipped_model() -> ExtractorModel:
    return load_model(SHIPPED_MODEL)
