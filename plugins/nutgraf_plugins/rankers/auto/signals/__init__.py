"""What the learned ranker sees of each term and of each sentence. Capitals play no part.

To add a signal, write a function in one of these modules and train again. A function's name is
what model files know it by, so a released one keeps its name and its meaning.
"""

from nutgraf_plugins.rankers.auto.signals import content, place, terms, whole_text, wording
from nutgraf_plugins.rankers.auto.signals.registry import SENTENCE_SIGNALS, TERM_SIGNALS

__all__ = ["SENTENCE_SIGNALS", "TERM_SIGNALS", "content", "place", "terms", "whole_text", "wording"]
