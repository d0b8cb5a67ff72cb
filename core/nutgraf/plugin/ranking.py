"""What a focuser takes in place of `scores`, if it can sometimes do without them."""

from collections.abc import Callable
from functools import cached_property

from nutgraf.arrays import Floats


class Ranking:
    """The ranker's scores, which are worked out only if someone reads them."""

    def __init__(self, rank: Callable[[], Floats], is_default: bool) -> None:
        self._rank = rank
        #: True if the user chose no ranker, so that no choice is ignored by leaving it out.
        self.is_default = is_default

    @cached_property
    def scores(self) -> Floats:
        return self._rank()
