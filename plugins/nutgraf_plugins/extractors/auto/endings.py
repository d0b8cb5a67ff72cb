"""What the last two letters of an English word suggest."""

from string import ascii_letters, digits


class Ending:
    ALL = OTHER, PLURAL, GERUND, PAST, POSSESSIVE = range(5)


_ENDINGS = {
    **{before + "s": Ending.PLURAL for before in ascii_letters + digits + "é"},
    # "Class", "status" and "analysis" are no plurals.
    **dict.fromkeys(["ss", "us", "is"], Ending.OTHER),
    "ng": Ending.GERUND,
    "ed": Ending.PAST,
    **dict.fromkeys(["'s", "’s", "'S", "’S"], Ending.POSSESSIVE),
}


def endings_of(words: list[str]) -> list[int]:
    return [_ENDINGS.get(word[-2:], Ending.OTHER) for word in words]
