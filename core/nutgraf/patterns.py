"""Regular expressions that cost nothing until they are used."""

import re
from typing import Any, cast


def compile_on_first_use(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, for a pattern that many runs never need.

    Each set of Chinese characters in a pattern takes a millisecond to compile.
    """
    return cast("re.Pattern[str]", _Deferred(pattern, flags))


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = pattern, flags

    def __reduce__(self) -> tuple[Any, ...]:
        return _Deferred, self._arguments

    def __getattr__(self, name: str) -> Any:
        """Each method is kept once it has been asked for, so later calls go straight to it."""
        found = self.__dict__[name] = getattr(re.compile(*self._arguments), name)
        return found
