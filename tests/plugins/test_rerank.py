"""The `rerank` focuser, on the real cross-encoder."""

import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

import nutgraf
from availability import require_model
from nutgraf_plugins.embeddings import ENGLISH_MODEL
from nutgraf_plugins.embeddings.cross_encoder import Text, load_cross_encoder
from nutgraf_plugins.embeddings.models import find_weights
from nutgraf_plugins.focusers.rerank import ENGLISH_CROSS_ENCODER, Rerank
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
    logits = encoder.read(
        "How many people live in Berlin?", [Text("", each) for each in texts]
    ).logits
    assert logits == pytest.approx([8.607, -4.320], abs=0.3)


def test_reading_stops_at_the_limit_and_odd_texts_are_read(encoder):
    texts = [Text("", "The ferry sails at night.")] * 50
    assert len(encoder.read("a ferry", texts, most_tokens=100).logits) == 10
    odd = [Text(text, text) for text in ("", "\ud800 [SEP]", "word " * 900)]
    for question in "word " * 900, "\u200b":
        assert np.isfinite(encoder.read(question, odd).vectors).all(axis=1).tolist() == [True] * 3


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


@pytest.mark.usefixtures("encoder")
def test_the_answer_need_not_name_its_subject():
    text = (
        "The velvet lantern shark is a small dogfish of the Atlantic. It feeds on krill and squid."
        " Velvet lantern sharks are often caught by trawlers."
    )
    query = "what do velvet lantern sharks eat"
    assert "krill" in nutgraf.summarize(text, focuser=RERANK, query=query, sentences=1).text


@pytest.mark.usefixtures("encoder")
def test_a_line_that_repeats_the_query_leads_to_its_answer():
    text = "We sell lamps.\n\nReturns policy\n\nSend the lamp back within thirty days.\n\nCall us."
    found = nutgraf.summarize(text, focuser=RERANK, query="returns policy", sentences=1)
    assert "thirty days" in found.text


@pytest.mark.usefixtures("encoder")
def test_a_text_of_one_sentence_and_the_least_reading_will_do():
    assert nutgraf.summarize("Cabins cost extra.", focuser=RERANK, query="cabins")
    found = nutgraf.summarize(ENGLISH, focuser=f"{RERANK},tokens=1", query="cabins", sentences=1)
    assert found.text == "Cabins cost extra."


@pytest.mark.usefixtures("encoder")
def test_the_fitted_head_goes_with_the_weights_and_not_with_their_name(tmp_path):
    def scores(model):
        pipeline = nutgraf.Pipeline(focuser=Rerank(str(model)))
        return pipeline.analyze(ENGLISH, query="How much is a fare?").scores

    files = "config.json", "tokenizer.json"
    folder, _ = find_weights(ENGLISH_CROSS_ENCODER, files, ["model.safetensors"])
    copy = shutil.copytree(folder, tmp_path / "copy")
    assert scores(copy).tolist() == scores(ENGLISH_CROSS_ENCODER).tolist()

    other = shutil.copytree(folder, tmp_path / "other")
    save_file(load_file(copy / "model.safetensors"), other / "model.safetensors", {"by": "another"})
    assert scores(other).argmax() == scores(copy).argmax()
    assert scores(other).tolist() != scores(copy).tolist()


def test_without_a_model_it_suggests_one():
    with pytest.raises(nutgraf.UsageError, match=ENGLISH_CROSS_ENCODER):
        nutgraf.Pipeline(focuser="rerank")


def test_a_model_of_another_kind_is_refused():
    focuser = f"rerank:model={require_model(ENGLISH_MODEL)}"
    with pytest.raises(nutgraf.UsageError, match=r"has none of|not a BERT cross"):
        nutgraf.summarize(ENGLISH, focuser=focuser, query="fares")
