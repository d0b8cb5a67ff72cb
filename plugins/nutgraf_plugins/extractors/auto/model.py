"""The learned part of the default extractor, and its file."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nutgraf import stored
from nutgraf.arrays import Floats, Ints
from nutgraf_plugins.extractors.auto.candidates import PLACES, Candidates
from nutgraf_plugins.extractors.auto.signals import SIGNALS
from nutgraf_plugins.language.tagging import MOST_CLASSES
from nutgraf_plugins.learning.network import Network
from nutgraf_plugins.learning.signals import SignalList
from nutgraf_plugins.learning.table import WordTable

SHIPPED_MODEL = Path(__file__).with_name("model.json.gz")
# The word table is keyed by stems and by the tagger's classes, so neither of those may change.
_VERSION = 2
#: A file of version 1 lists no signals: it has these.
FIRST_SIGNALS = """
    tags_before tags_after wording share_whole times_whole repeats relative_repeats one_word
    two_words words characters words_before first_place last_place in_first_sentence word_rarity
    first_word_rarity last_word_rarity word_repeats word_weight word_place share_of_first_word
    share_of_last_word share_capitalized ends_on_acronym ends_on_name opens_on_adjective
    text_length text_is_chinese text_names text_verbs text_adjectives
""".split()
_PLACES = np.arange(len(PLACES))[:, None]


class Wording(NamedTuple):
    """A weight for each term, and for each word class, at each place in and around a phrase."""

    words: WordTable
    classes: Floats

    def __call__(self, candidates: Candidates) -> Floats:
        words, classes = wording_columns(self.words, candidates)
        return np.add.reduce(self.words.weights[_PLACES, words] + self.classes[_PLACES, classes])


def wording_columns(words: WordTable, candidates: Candidates) -> tuple[Ints, Ints]:
    """For each place and phrase, its term's column and its class. An empty place has class 0."""
    corpus, tokens = candidates.corpus, candidates.tokens_at_places()
    filled = tokens >= 0
    columns = np.where(filled, words.columns(corpus)[corpus.terms[tokens]], len(words.terms))
    return columns, candidates.classes[tokens] * filled


class ExtractorModel(NamedTuple):
    wording: Wording
    signals: SignalList[Candidates]
    phrases: Network

    def __call__(self, candidates: Candidates) -> Floats:
        """About the chance that a person would name each candidate as a keyword."""
        candidates.wording = self.wording(candidates)
        logs = self.phrases(self.signals(candidates, len(candidates)))
        return np.exp(logs.clip(-20, 20))

    def save(self, path: Path) -> None:
        fields = {
            "words": self.wording.words.to_fields(),
            "classes": self.wording.classes.astype(float).round(3).tolist(),
            "signals": self.signals.names,
            "phrases": self.phrases.to_fields(),
        }
        stored.save_file(path, "extractor", _VERSION, fields)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "ExtractorModel":
        def build(fields: dict[str, Any]) -> ExtractorModel:
            classes = np.array(fields["classes"], np.float32).reshape(len(PLACES), MOST_CLASSES)
            words = WordTable.from_fields(fields["words"], len(PLACES))
            signals = SIGNALS.named(fields["signals"] if fields["version"] > 1 else FIRST_SIGNALS)
            network = Network.from_fields(fields["phrases"], signals.rows)
            return cls(Wording(words, classes), signals, network)

        return stored.load_file(path, "extractor", _VERSION, build)


@cache
def shipped_model() -> ExtractorModel:
    return ExtractorModel.load(SHIPPED_MODEL)
