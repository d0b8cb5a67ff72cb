"""The default ranker."""

from nutgraf_plugins.rankers.textrank import TextRank as Auto

__all__ = ["Auto"]
