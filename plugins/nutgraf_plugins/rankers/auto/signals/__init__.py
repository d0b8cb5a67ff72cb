"""What the learned ranker sees of each term and of each sentence. Capitals play no part.

To add a signal, write a function in one of these modules, name it in the training recipe that is
to use it, and train again. Model files know a signal by its function's name, so a released one
keeps its name and its meaning.
"""

from nutgraf_plugins.rankers.auto.signals import (  # noqa: F401 - importing registers them
    content,
    cues,
    place,
    structure,
    subject,
    terms,
    whole_text,
    wording,
)
from nutgraf_plugins.rankers.auto.signals.registry import SENTENCE_SIGNALS, TERM_SIGNALS

__all__ = ["SENTENCE_SIGNALS", "TERM_SIGNALS"]
