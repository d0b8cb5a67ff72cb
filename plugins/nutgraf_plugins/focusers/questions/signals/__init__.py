"""What the focus sees of each row of a text, given a question.

A *coverage* is the share of the question's weight that a row holds, from 0 to 1. To add a signal,
write a function in one of these modules, and run training/focus/fit.py.
"""

from nutgraf_plugins.focusers.questions.signals import (  # noqa: F401 - importing registers them
    answers,
    context,
    order,
    rows,
    words,
)
from nutgraf_plugins.focusers.questions.signals.shared import SIGNALS

__all__ = ["SIGNALS"]
