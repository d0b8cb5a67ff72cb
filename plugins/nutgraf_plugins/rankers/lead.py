"""The lead baseline."""

import nutgraf
from nutgraf import Corpus
from nutgraf.arrays import Floats
from nutgraf_plugins.selectors.top import Top


class Lead(Top):
    """The first sentences; of several documents, each one's first before any second."""

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus) -> Floats:
        return 1 / (1.0 + corpus.positions)
