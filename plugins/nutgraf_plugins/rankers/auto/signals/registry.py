"""Where the ranker's signals are listed."""

from nutgraf_plugins.learning.signals import SignalRegistry
from nutgraf_plugins.rankers.auto.facts import Facts

TERM_SIGNALS = SignalRegistry[Facts]()
SENTENCE_SIGNALS = SignalRegistry[Facts]()
