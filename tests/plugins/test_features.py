"""Each statistical feature against figures worked out from its definition."""

from math import log

import numpy as np
import pytest

import nutgraf
from nutgraf import Background, Pipeline

TEXT = "Owl hunts Vole owl.\n\nOwl sleeps. Fox hunts 12 voles quickly."


def scores(ranker, text=TEXT, **options):
    return Pipeline(ranker=ranker).analyze(text, **options).scores


def scaled(values):
    return (np.array(values) - min(values)) / np.ptp(values)


def entropy(*counts):
    return -sum(n / sum(counts) * log(n / sum(counts)) for n in counts if n)


RAW = {
    "position": [1, 2 / 3, 1 / 3],
    "tf": [(3 + 2 + 2 + 3) / 4, (3 + 1) / 2, (1 + 2 + 1 + 2 + 1) / 5],
    "length": [4, 2, 5],
    "numerals": [0, 0, 1 / 5],
    "entities": [1 / 4, 0, 0],
    "mutual_information": [log(3 / 2), 0, 0],
}


@pytest.mark.parametrize("name", RAW)
def test_a_feature_alone(name):
    np.testing.assert_allclose(scores(f"features:only={name}"), scaled(RAW[name]), atol=1e-12)


def test_information_gain_is_highest_for_words_that_mark_a_class():
    text = "Owl flies. Owl rests.\n\nFox rests. Fox digs."
    marks, once = log(2), log(2) - 3 / 4 * entropy(1, 2)
    raw = [(marks + once) / 2, marks / 2, marks / 2, (marks + once) / 2]
    np.testing.assert_allclose(
        scores("features:only=information_gain", text), scaled(raw), atol=1e-12
    )


def test_tfidf_uses_the_background():
    background = Background(9, ["owl"], [9], [9])
    rare = log(10) + 1
    raw = [(3 + 2 * rare + 2 * rare + 3) / 4, (3 + rare) / 2, 7 * rare / 5]
    np.testing.assert_allclose(scores("features:only=tfidf", background=background), scaled(raw))


def test_resemblance_is_to_the_title_or_else_the_first_sentence():
    assert scores("features:only=resemblance").argmax() == 0
    assert scores("features:only=resemblance", f"# The fox\n\n{TEXT}").tolist() == [0, 0, 1]


def test_chinese_has_numerals_and_names():
    text = "今天天气很好。他买了三十本书。鲁迅住在北京。"
    assert scores("features:only=numerals", text).argmax() == 1
    assert scores("features:only=entities", text).argmax() == 2


def test_weights_multiply_the_scaled_features():
    parts = Pipeline(ranker="features:position=3,tf=0").analyze(TEXT).contributions()
    assert "tf" not in parts
    np.testing.assert_allclose(parts["position"], [3, 1.5, 0])
    with pytest.raises(nutgraf.NutgrafError, match="position"):
        scores("features:only=colour")
