import pickle

import numpy as np
import pytest
from pytest import approx

import nutgraf
from handmade import FixedIdf, scores
from nutgraf import Blend
from nutgraf_plugins.rankers.luhn import Luhn
from samples import ENGLISH


def scaled(values):
    return (values - values.min()) / np.ptp(values)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"similarity": "jaccard"},
        {"query": "battery", "known": "The night ferry returns."},
        {"span": (200, 900), "ratio": 0.5},
        {"budget": nutgraf.Budget(99.5, cost=len)},
    ],
)
def test_it_is_the_weighted_mean_of_what_each_ranker_gives_alone(options):
    weights = {"textrank": 2, "importance:beta=2": 1, Luhn(gap=2): 0.5}
    parts = [weight * scaled(scores(ENGLISH, each, **options)) for each, weight in weights.items()]
    assert scores(ENGLISH, Blend(weights), **options) == approx(sum(parts) / 3.5)


def test_a_wrapper_sees_only_the_blend():
    class Square:
        @nutgraf.hookimpl(wrapper=True)
        def rank(self):
            return (yield) ** 2

    pipeline = nutgraf.Pipeline(plugins=[Blend({"lead": 1}), Square()])
    assert pipeline.analyze(ENGLISH).scores == approx(scaled(scores(ENGLISH, "lead")) ** 2)


def test_the_background_of_a_call_reaches_the_parts():
    pipeline = nutgraf.Pipeline(ranker=Blend({"mead": 1}), background=FixedIdf({}))
    background = FixedIdf({"ship": 50.0})
    expected = scaled(scores(ENGLISH, "mead", background=background))
    assert pipeline.analyze(ENGLISH, background=background).scores == approx(expected)


def test_it_nests_and_survives_pickling_after_use():
    pipeline = nutgraf.Pipeline(ranker=Blend([(Blend({"lexrank": 2, "lead": 1}), 1), ("kl", 1)]))
    summary = pipeline.summarize(ENGLISH)
    assert summary.sentences
    assert pickle.loads(pickle.dumps(pipeline)).summarize(ENGLISH) == summary


@pytest.mark.parametrize(
    "weights", [{}, {"lead": 0}, {"lead": -1}, {"lead": "1"}, {"lead": np.nan}, {"leed": 1}, "lead"]
)
def test_wrong_weights(weights):
    with pytest.raises(nutgraf.UsageError):
        Blend(weights)


def test_a_blend_can_be_named():
    def scores(ranker):
        return nutgraf.Pipeline(ranker=ranker).analyze(ENGLISH).scores.tolist()

    assert scores("blend:lsa=3,lead=0.5") == scores(nutgraf.Blend({"lsa": 3, "lead": 0.5}))
    assert scores("blend") == scores("blend:lexrank=2,lead=1") != scores("blend:lexrank=1,lead=2")
    with pytest.raises(nutgraf.UsageError, match="lead takes float, not 'much'"):
        scores("blend:lead=much")
    with pytest.raises(nutgraf.UsageError, match="unknown ranker 'leed'"):
        scores("blend:leed=1")
