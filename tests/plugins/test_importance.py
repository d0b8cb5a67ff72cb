"""The importance model's knowledge, interests and units."""

import numpy as np
import pytest
from pytest import approx

import nutgraf
from handmade import document, picks, scores
from nutgraf_plugins.rankers.importance import Importance
from samples import CHINESE, ENGLISH

OLD = ["The storm hit the coast and cut power.", "The storm flooded coast roads and cut power."]
RETOLD = "Power was cut as the storm hit and flooded coast roads. " * 4
NEWS = nutgraf.Document.from_sentences([*OLD, "Volunteers opened shelters."])


def test_an_update_summary_says_what_is_new():
    assert picks(NEWS, ranker="importance", sentences=1) != [2]
    assert picks(NEWS, ranker="importance", sentences=1, known=RETOLD) == [2]


@pytest.mark.parametrize(
    ("old", "new"), [(ENGLISH, "Dogs ride free."), (CHINESE, "周日休息。")], ids=["en", "zh"]
)
def test_a_short_addition_beats_the_long_sentences_already_read(old, new):
    summary = nutgraf.summarize(f"{old}\n{new}", ranker="importance", sentences=1, known=old)
    assert summary.text == new


def test_the_users_background_is_knowledge():
    earlier = ["A storm cut power.", "The storm left the coast.", "Ducks."]
    background = nutgraf.Background.count(map(nutgraf.Pipeline().tokenize, earlier))
    as_known = scores(NEWS, "importance", known=earlier)
    assert scores(NEWS, "importance", background=background) == approx(as_known)


def test_a_large_background_does_not_drown_the_known_text():
    background = nutgraf.Background(9, ["duck"], [9], [10**7])
    options = {"known": RETOLD, "background": background}
    assert picks(NEWS, ranker="importance", sentences=1, **options) == [2]


@pytest.mark.parametrize(
    ("text", "ranker", "word"),
    [
        (ENGLISH, "importance:interests=Cabin,restaurants,interest=0.001", "Cabins"),
        (ENGLISH, Importance(interests="the cabin", interest=0.001), "Cabins"),
        (CHINESE, "importance:interests=志愿者,interest=0.001", "志愿者"),
    ],
    ids=["names", "instance", "chinese"],
)
def test_interests(text, ranker, word):
    assert word not in nutgraf.summarize(text, ranker="importance", sentences=1).text
    assert word in nutgraf.summarize(text, ranker=ranker, sentences=2).text


def test_a_function_merges_words_into_units():
    synonyms = {"automobile": "car", "lorry": "truck"}
    ranker = Importance(units=lambda word: synonyms.get(word, word))
    mixed = document([["car", "Automobile", "road"], ["lorry", "road"], ["truck", "fuel"]])
    plain = document([["car", "car", "road"], ["truck", "road"], ["truck", "fuel"]])
    expected = scores(plain, "importance", known="car fuel tax")
    assert scores(mixed, ranker, known="automobile fuel tax") == approx(expected)


def test_lsa_clusters_join_words_that_occur_together():
    source = document([[1, 2], [1, 2, 3], [2, 3], [7, 8], [7, 8, 9], [8, 9]])
    # With one unit for each topic, every sentence is all of one half of the source.
    assert scores(source, "importance:units=clusters,clusters=2") == approx([0.5] * 6)
    assert scores(source, "importance:units=clusters,clusters=1") == approx([1] * 6)


def test_a_models_vectors_link_the_known_text_to_other_words(monkeypatch):
    class ByInitial:
        def encode(self, words):
            return np.eye(26, dtype=np.float32)[[ord(word[0]) - ord("a") for word in words]]

    monkeypatch.setattr("nutgraf_plugins.embeddings.load_encoder", lambda model: ByInitial())
    source = document([["apple", "acorn"], ["berry", "beet"]])
    found = scores(source, "importance:model=initials", known="almond apricot")
    assert found == approx([1 / 4, 3 / 4])


@pytest.mark.parametrize("options", ["units=phrases", "alpha=-1", "interest=0", "clusters=0"])
def test_wrong_options(options):
    with pytest.raises(nutgraf.UsageError, match=options.partition("=")[0]):
        nutgraf.Pipeline(ranker=f"importance:{options}")
