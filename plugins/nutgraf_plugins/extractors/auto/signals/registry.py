"""The one registry, apart from the modules that fill it."""

from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.learning.signals import SignalRegistry

SIGNALS = SignalRegistry[Candidates]()
