"""What a focuser takes in place of `scores`, if it can sometimes do without them."""

from collections.abc import Callable

from nutgraf.arrays import Floats


class Ranking:
    """The ranker's scores, which are worked out only if someone reads them."""

    def __init__(self, rank: Callable[[], Floats], is_default: bool) -> None:
        self._rank = rank
        self._scores: Floats | None = None
        #: True if the user chose no ranker, so that no choice is ignored by leaving it out.
        self.is_default = is_default

    @property
    def scores(self) -> Floats:
        # Python 3.11's `cached_property` has one lock for all instances, so that one slow ranker
        # would hold up every other thread's.
        if self._scores is None:
            self._scores = self._rank()
        return self._scores
