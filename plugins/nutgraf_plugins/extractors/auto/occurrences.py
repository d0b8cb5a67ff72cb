"""Columns with a value for each occurrence of a candidate."""

from nutgraf.arrays import Flags, Ints, lazy_property
from nutgraf_plugins.extractors.auto.marks import marks_after, marks_before
from nutgraf_plugins.extractors.auto.words import Words
from nutgraf_plugins.extractors.phrases import Phrases


class Occurrences:
    """In reading order. Each has a phrase in `groups`, and a token in `firsts` and in `lasts`."""

    def __init__(self, words: Words, phrases: Phrases) -> None:
        self._words, self._corpus = words, words.corpus
        self.groups, self.firsts = phrases.groups, phrases.occurrences
        self.lasts: Ints = self.firsts + (phrases.lengths - 1)[self.groups]

    @lazy_property
    def starts(self) -> Ints:
        """Where it starts in the prose."""
        return self._corpus.token_starts[self.firsts]

    @lazy_property
    def ends(self) -> Ints:
        return self._corpus.token_ends[self.lasts]

    @lazy_property
    def endings(self) -> Ints:
        """The `Ending` of its last word."""
        return self._words.endings[self.lasts]

    @lazy_property
    def in_heading(self) -> Flags:
        return self._words.in_heading[self.firsts]

    @lazy_property
    def joined_before(self) -> Flags:
        """Whether it follows a word, with no punctuation between."""
        return self._corpus.joined[self.firsts]

    @lazy_property
    def joined_after(self) -> Flags:
        return self._words.joined_to_next[self.lasts]

    @lazy_property
    def stands_alone(self) -> Flags:
        """Whether it has punctuation, or a sentence's edge, on both sides."""
        return ~(self.joined_before | self.joined_after)

    @lazy_property
    def marks_around(self) -> tuple[Ints, Ints]:
        """The `Mark` before it, and the one after it."""
        codes = self._words.codes
        return marks_before(codes, self.starts), marks_after(codes, self.ends)
