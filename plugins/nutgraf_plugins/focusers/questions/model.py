"""The learned focus, and its file."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nutgraf import Corpus, stored
from nutgraf.arrays import Floats
from nutgraf_plugins.focusers.questions.associations import Associations
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.question import Question
from nutgraf_plugins.focusers.questions.signals import SIGNALS
from nutgraf_plugins.learning.network import Network
from nutgraf_plugins.learning.signals import SignalList

SHIPPED_MODEL = Path(__file__).with_name("model.json.gz")
_KIND, _VERSION = "focuser", 1

# How likely a sentence must be, beside the likeliest, to count as relevant: if it mentions the
# subject, if only its heading or the sentence that it leans on does, and if none does.
_LEAST_WITH_MENTION = 0.003
_LEAST_IN_CONTEXT = 0.04
_LEAST_WITHOUT = 0.2


class FocusModel(NamedTuple):
    signals: SignalList[Match]
    associations: Associations
    network: Network

    def relevance(self, corpus: Corpus, query: Corpus) -> Floats:
        """Each sentence's chance of being the answer, as a share of the best; 0 if irrelevant."""
        match = Match(corpus, Question(query), self.associations)
        rows = match.index.sentences
        mentions = match.mentions()
        is_near_mention = match.index.with_dependents(mentions)[rows]
        if not is_near_mention.any():
            return np.zeros(len(corpus))
        has_most = match.has_most()[rows]
        # If a sentence has most of the question, there is no need to guess at unrelated ones.
        is_candidate = is_near_mention | has_most | ~has_most.any()
        inputs = self.signals(match, match.index.size)
        logits = self.network(inputs.take(rows[is_candidate], axis=1))
        chances = np.zeros(len(corpus))
        chances[is_candidate] = np.exp(logits - logits.max())
        least = np.where(is_near_mention, _LEAST_IN_CONTEXT, _LEAST_WITHOUT)
        least[mentions[rows]] = _LEAST_WITH_MENTION
        return chances * (has_most | (chances >= least))

    def save(self, path: Path) -> None:
        fields = {
            "signals": self.signals.names,
            "associations": self.associations.to_fields(),
            "network": self.network.to_fields(),
        }
        stored.save_file(path, _KIND, _VERSION, fields)

    @classmethod
    def load(cls, path: str | Path) -> "FocusModel":
        def build(fields: dict[str, Any]) -> FocusModel:
            signals = SIGNALS.named(fields["signals"])
            network = Network.from_fields(fields["network"], signals.rows)
            return cls(signals, Associations.from_fields(fields["associations"]), network)

        return stored.load_file(path, _KIND, _VERSION, build)


@cache
def shipped_model() -> FocusModel:
    return FocusModel.load(SHIPPED_MODEL)
