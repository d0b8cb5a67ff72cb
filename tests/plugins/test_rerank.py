"""The `rerank` focuser, on the real cross-encoder."""

import pytest

import nutgraf
from availability import require_model
from nutgraf_plugins.embeddings import ENGLISH_MODEL
from nutgraf_plugins.embeddings.cross_encoder import load_cross_encoder
from nutgraf_plugins.focusers.rerank import ENGLISH_CROSS_ENCODER
from samples import ENGLISH

RERANK = f"rerank:model={ENGLISH_CROSS_ENCODER}"


@pytest.fixture(scope="module")
def encoder():
    return load_cross_encoder(require_model(ENGLISH_CROSS_ENCODER, load_cross_encoder))


def test_the_logits_are_those_of_the_model_s_card(encoder):
    texts = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square"
        " kilometers.",
        "Berlin is well known for its museums.",
    ]
    logits = encoder.logits("How many people live in Berlin?", texts)
    assert logits == pytest.approx([8.607, -4.320], abs=0.3)


def test_reading_stops_at_the_limit_and_odd_texts_are_read(encoder):
    assert len(encoder.logits("a ferry", ["The ferry sails at night."] * 50, most_tokens=100)) == 10
    assert len(encoder.logits("word " * 900, ["", "\ud800 [SEP]", "word " * 900])) == 3


@pytest.mark.usefixtures("encoder")
def test_it_finds_an_answer_that_words_alone_miss():
    options = {"query": "How big is the vessel?", "sentences": 1}
    assert "180 passengers" in nutgraf.summarize(ENGLISH, focuser=RERANK, **options).text
    assert "180 passengers" not in nutgraf.summarize(ENGLISH, **options).text


@pytest.mark.usefixtures("encoder")
def test_no_match_is_still_empty_and_a_large_budget_is_not_filled():
    assert not nutgraf.summarize(ENGLISH, focuser=RERANK, query="volcano")
    found = nutgraf.summarize(ENGLISH, focuser=RERANK, query="cabins", words=500)
    assert "Cabins cost extra." in found.text and len(found) <= 2


def test_without_a_model_it_suggests_one():
    with pytest.raises(nutgraf.UsageError, match=ENGLISH_CROSS_ENCODER):
        nutgraf.Pipeline(focuser="rerank")


def test_a_model_of_another_kind_is_refused():
    focuser = f"rerank:model={require_model(ENGLISH_MODEL)}"
    with pytest.raises(nutgraf.UsageError, match=r"has none of|not a BERT cross"):
        nutgraf.summarize(ENGLISH, focuser=focuser, query="fares")
