"""A scorer: learned words, a network that scores sentences, and rules."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Floats
from nutgraf_plugins.learning.network import Network
from nutgraf_plugins.learning.signals import SignalList, SignalRegistry
from nutgraf_plugins.learning.table import WordTable
from nutgraf_plugins.rankers.auto.facts import Facts
from nutgraf_plugins.rankers.auto.raising import with_key_sections_heard, with_main_point_first
from nutgraf_plugins.rankers.auto.rules import RULES
from nutgraf_plugins.rankers.auto.signals import SENTENCE_SIGNALS, TERM_SIGNALS
from nutgraf_plugins.rankers.auto.signals.whole_text import KIND_OF_TEXT

# Keeps a score finite, whatever a strange text does to the network.
_LOG_RANGE = 20


class Words(NamedTuple):
    """A word table, and the name of the signal that reads each of its rows."""

    table: WordTable
    rows: Sequence[str]

    def __call__(self, corpus: Corpus) -> dict[str, Floats]:
        return dict(zip(self.rows, self.table(corpus), strict=True))

    def to_fields(self) -> dict[str, Any]:
        return {"rows": list(self.rows), **self.table.to_fields()}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Words":
        return cls(WordTable.from_fields(fields, len(fields["rows"])), fields["rows"])


class Judge(NamedTuple):
    """A network, with the signals that it was fitted on."""

    signals: SignalList[Facts]
    network: Network
    #: The lowest and the highest value of each input in training, if it must stay between them.
    limits: Floats | None = None

    def inputs(self, text: Facts, items: int) -> Floats:
        inputs = self.signals(text, items)
        if self.limits is not None:
            np.maximum(inputs, self.limits[0], out=inputs)
            np.minimum(inputs, self.limits[1], out=inputs)
        return inputs

    def to_fields(self) -> dict[str, Any]:
        fields = {"signals": self.signals.names, **self.network.to_fields()}
        if self.limits is not None:
            fields["limits"] = self.limits[..., 0].astype(float).round(4).tolist()
        return fields

    @classmethod
    def from_fields(cls, fields: dict[str, Any], known: SignalRegistry[Facts]) -> "Judge":
        signals = known.named(fields["signals"])
        network = Network.from_fields(fields, signals.rows)
        if "limits" not in fields:
            return cls(signals, network)
        return cls(signals, network, np.array(fields["limits"], "f4").reshape(2, signals.rows, 1))


def term_chances(terms: Judge, text: Facts) -> Floats:
    logs = terms.network(terms.inputs(text, text.corpus.vocabulary_size))
    return np.exp(np.minimum(logs, 0))


class Scorer(NamedTuple):
    """`sentences` may have a second output: the odds that a row states its text's main point."""

    words: Words
    #: A network that weighs each term first, if the signals of `sentences` need one.
    terms: Judge | None
    sentences: Judge
    rules: SignalList[Facts]

    def __call__(self, text: Facts) -> Floats:
        """A score for each row."""
        odds = self._odds(self._informed(text))
        if odds.ndim == 1:
            return odds
        return with_key_sections_heard(text, with_main_point_first(text, *odds))

    def log_factors(self, text: Facts) -> dict[str, Floats]:
        """For each group of signals and rules, the log of what it does to each row's score."""
        text = self._informed(text)
        inputs = self.sentences.inputs(text, text.size)
        of_rules = np.log(self.rules(text, text.size), dtype=float)
        parts = [*self.sentences.network.contributions(inputs), *of_rules]
        logs: dict[str, Floats] = {}
        groups = self.sentences.signals.groups + self.rules.groups
        for group, part in zip(groups, parts, strict=True):
            if group != KIND_OF_TEXT:  # which is the same for every sentence
                logs[group] = logs.get(group, 0) + part
        if (odds := self._odds(text)).ndim > 1:
            scores = with_main_point_first(text, *odds)
            logs["likeliest main point"] = np.log(scores / odds[0])
            raised = with_key_sections_heard(text, scores)
            logs["its heading"] = logs.get("its heading", 0) + np.log(raised / scores)
        return logs

    def _odds(self, text: Facts) -> Floats:
        factors = np.multiply.reduce(self.rules(text, text.size), dtype=float)
        outputs = self.sentences.network(self.sentences.inputs(text, text.size))
        return np.exp(np.minimum(np.maximum(outputs, -_LOG_RANGE), _LOG_RANGE)) * factors

    def _informed(self, text: Facts) -> Facts:
        text = text.with_word_weights(self.words(text.corpus))
        if self.terms is not None:
            text.term_chances = term_chances(self.terms, text)
        return text

    def to_fields(self) -> dict[str, Any]:
        fields = {
            "words": self.words.to_fields(),
            "sentences": self.sentences.to_fields(),
            "rules": self.rules.names,
        }
        return fields if self.terms is None else {**fields, "terms": self.terms.to_fields()}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Scorer":
        return cls(
            Words.from_fields(fields["words"]),
            Judge.from_fields(fields["terms"], TERM_SIGNALS) if "terms" in fields else None,
            Judge.from_fields(fields["sentences"], SENTENCE_SIGNALS),
            RULES.named(fields["rules"]),
        )
