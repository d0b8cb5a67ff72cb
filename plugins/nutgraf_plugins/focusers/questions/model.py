"""The learned focus, and its file."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nutgraf import Corpus, Request, stored
from nutgraf.arrays import Floats
from nutgraf_plugins.focusers.questions.associations import Associations
from nutgraf_plugins.focusers.questions.kinds import Kind
from nutgraf_plugins.focusers.questions.match import Match
from nutgraf_plugins.focusers.questions.signals import SIGNALS
from nutgraf_plugins.learning.network import Network
from nutgraf_plugins.learning.signals import SignalList

SHIPPED_MODEL = Path(__file__).with_name("model.json.gz")
_KIND, _VERSION = "focuser", 1

# How likely a sentence must be, beside the likeliest, to count as relevant: if it mentions the
# subject, if it has only a related word or its heading or antecedent mentions it, and otherwise.
_LEAST_WITH_MENTION = 0.003
_LEAST_IN_CONTEXT = 0.04
_LEAST_WITHOUT = 0.2
#: For a sentence that has most of the question, but was not among those that the network judged.
_BEYOND_THE_CANDIDATES = 0.001


class Verdict(NamedTuple):
    match: Match
    #: For each of its candidates, the logarithm of its chance as a share of the best one's.
    log_chances: Floats
    #: For each sentence of the text, its chance as a share of the best; 0 if irrelevant.
    relevance: Floats


class FocusModel(NamedTuple):
    signals: SignalList[Match]
    associations: Associations
    network: Network

    def judge(self, corpus: Corpus, request: Request) -> Verdict:
        """How likely each sentence is to be the answer. The corpus must have a sentence."""
        match = Match(corpus, request, self.associations)
        logits = self.network(self.signals(match, match.size))
        logits -= logits.max()
        return Verdict(match, logits, _relevance(match, logits))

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
            # The signals have single precision, and a product of like types is faster.
            network = Network(*(np.asarray(part, np.float32) for part in network))
            return cls(signals, Associations.from_fields(fields["associations"]), network)

        return stored.load_file(path, _KIND, _VERSION, build)


def _relevance(match: Match, log_chances: Floats) -> Floats:
    relevance = np.zeros(len(match.index.sentences))
    mentions, is_near_mention = match.mentions()
    if not is_near_mention.any():
        return relevance
    chances, has_most = np.exp(log_chances), match.has_most()
    # An answer may repeat none of a question's words, but keywords and "what is X" ask for them.
    asks_for_its_words = match.question.asking is None or match.question.kind == Kind.DEFINITION
    if asks_for_its_words and has_most.any():
        chances *= is_near_mention | has_most
        chances /= chances.max()
    least = np.where(is_near_mention | match.has_related_word(), _LEAST_IN_CONTEXT, _LEAST_WITHOUT)
    least[mentions] = _LEAST_WITH_MENTION
    relevance[match.candidates] = chances * (has_most | (chances >= least))
    relevance[match.others] = _BEYOND_THE_CANDIDATES
    return relevance


@cache
def shipped_model() -> FocusModel:
    return FocusModel.load(SHIPPED_MODEL)
