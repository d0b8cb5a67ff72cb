"""Finds the sentences that a written one rests on, and whether it keeps to them."""

from nutgraf_plugins.rewriters.tracing.passage import Passage, Trace

__all__ = ["Passage", "Trace"]
