"""What the default extractor sees of each candidate phrase. A released signal keeps its meaning."""

from nutgraf_plugins.extractors.auto.signals import (  # noqa: F401 - each registers its signals
    counts,
    neighbours,
    place,
    rivals,
    shape,
    vocabulary,
    whole_text,
)
from nutgraf_plugins.extractors.auto.signals.registry import SIGNALS

__all__ = ["SIGNALS"]
