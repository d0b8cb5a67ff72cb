"""What the focus sees of each candidate sentence, given a question.

To add a signal, write a function in one of these modules, and run training/focus/fit.py. A call of
NumPy costs more than the arithmetic in it, so signals that share a formula share a function.
"""

from nutgraf_plugins.focusers.questions.signals import (  # noqa: F401 - importing registers them
    answers,
    context,
    sentences,
    words,
)
from nutgraf_plugins.focusers.questions.signals.shared import SIGNALS

__all__ = ["SIGNALS"]
