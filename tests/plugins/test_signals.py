import pytest

from nutgraf import NutgrafError
from nutgraf_plugins.learning.signals import SignalRegistry

SIGNALS = SignalRegistry()


@SIGNALS.add("size")
def letters(words):
    return [len(word) for word in words]


@SIGNALS.add("size")
def word_count(words):
    return len(words)


@SIGNALS.add("vowels", rows=2)
def a_and_e(words):
    return [[word.count(vowel) for word in words] for vowel in "ae"]


@SIGNALS.add()
def never_wanted(words):
    raise AssertionError("a signal was computed that the model does not name")


def test_only_the_named_signals_are_computed_in_their_order():
    chosen = SIGNALS.named(["word_count", "a_and_e", "letters"])
    assert chosen(["tea", "banana"], 2).tolist() == [[2, 2], [1, 3], [1, 0], [3, 6]]
    assert chosen.groups == ["size", "vowels", "vowels", "size"]


def test_an_unknown_signal_is_named_in_the_error():
    with pytest.raises(NutgrafError, match=r"needs the signal 'rhyme'.*upgrade"):
        SIGNALS.named(["letters", "rhyme"])
