"""On real models. The English one is served both as ONNX and as safetensors."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

import nutgraf
from availability import require_model
from nutgraf_plugins.embeddings import ENGLISH_MODEL, MULTILINGUAL_MODEL, load_encoder
from nutgraf_plugins.embeddings.models import find_weights
from samples import CHINESE, ENGLISH, ENGLISH_FILE

ORIGINAL_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = ["The ferry sails at night.", "A boat leaves after dark.", "Interest rates rose.", ""]
TRANSLATIONS = ["渡轮在夜间航行。", "利率上升了。"]


@pytest.fixture(scope="module")
def model():
    return require_model(ENGLISH_MODEL)


@pytest.fixture
def folder(model, tmp_path):
    """A folder of the user's own that holds the English model."""
    source, weights = find_weights(model)
    for file in weights, source / "tokenizer.json", source / "config.json":
        (tmp_path / file.name).symlink_to(file)
    return tmp_path


def test_vectors_have_length_one_and_follow_meaning(model):
    vectors = load_encoder(model).encode([*TEXTS, "\ud800 [SEP]", "word " * 2000])
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > 0.5 > 0.2 > vectors[0] @ vectors[2]
    assert load_encoder(model).encode([]).shape == (0, 384)


def test_a_vector_does_not_depend_on_its_batch(model):
    texts = [sentence.text for sentence in nutgraf.sentences(ENGLISH)] * 2
    alone = np.concatenate([load_encoder(model).encode([text]) for text in texts])
    assert load_encoder(model).encode(texts) == pytest.approx(alone, abs=1e-5)


def test_numpy_gives_what_onnx_runtime_gives(model, tmp_path):
    from huggingface_hub import hf_hub_download

    original = require_model(ORIGINAL_MODEL)
    for name in "model.safetensors", "tokenizer.json", "config.json":
        (tmp_path / name).symlink_to(hf_hub_download(original, name))
    ours, theirs = (load_encoder(each).encode(TEXTS) for each in (str(tmp_path), model))
    assert (ours * theirs).sum(1).min() > 0.9999


def test_the_similarity_is_the_cosine_and_never_negative(model):
    pipeline = nutgraf.Pipeline(similarity=f"embedding:model={model}", ranker="lexrank")
    analysis = pipeline.analyze(ENGLISH)
    vectors = load_encoder(model).encode(analysis.corpus.texts)
    cosines = vectors @ vectors.T
    assert cosines.min() < 0
    rows = analysis.similarity.rows(range(len(vectors)))
    assert rows == pytest.approx(cosines.clip(0), abs=1e-5)


@pytest.mark.parametrize("ranker", ["auto", "lexrank", "lead"])
def test_a_query_finds_a_sentence_that_shares_no_word_with_it(model, ranker):
    options = {"query": "dining and meals", "sentences": 1, "ranker": ranker}
    by_meaning = nutgraf.summarize(ENGLISH, similarity=f"embedding:model={model}", **options)
    assert by_meaning.text == "There will be no restaurant on board."
    assert nutgraf.summarize(ENGLISH, **options).text != by_meaning.text


def test_a_query_far_from_every_sentence_gives_an_empty_summary(model):
    assert not nutgraf.summarize(ENGLISH, similarity=f"embedding:model={model}", query="football")


def test_importance_takes_clusters_of_embeddings_for_its_units(model):
    def scores(ranker):
        text = "Cars and automobiles. Cars and bananas. Apples and bananas."
        return nutgraf.Pipeline(ranker=ranker).analyze(text).scores

    by_words, by_meaning = scores("importance"), scores(f"importance:model={model},clusters=2")
    # Only the second sentence speaks of both vehicles and fruit.
    assert by_meaning.argmax() == 1 and by_meaning[0] == pytest.approx(by_meaning[2])
    assert not np.allclose(by_words, by_meaning)


def test_the_keywords_are_on_the_topic(model):
    keywords = nutgraf.keywords(ENGLISH_FILE, count=3, extractor=f"embedding:model={model}")
    assert keywords[0].text == "night ferry"
    assert {ENGLISH[start:end].lower() for _, start, end in keywords[0].spans} == {"night ferry"}


def test_the_multilingual_model_reads_chinese():
    stage = f"embedding:model={require_model(MULTILINGUAL_MODEL)}"
    english, chinese = map(load_encoder(MULTILINGUAL_MODEL).encode, [TEXTS[:3:2], TRANSLATIONS])
    assert ((english @ chinese.T > 0.7) == np.eye(2)).all()
    options = {"query": "financial losses", "sentences": 1, "ranker": "lexrank"}
    assert "亏损" in nutgraf.summarize(CHINESE, similarity=stage, **options).text
    assert "社区食堂" in [k.text for k in nutgraf.keywords(CHINESE, count=3, extractor=stage)]


def test_a_folder_works_and_its_pooling_is_obeyed(model, folder):
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling" / "config.json").write_text('{"pooling_mode_cls_token": true}')
    first, mean = (load_encoder(each).encode(TEXTS[:3]) for each in (str(folder), model))
    assert first[0] @ first[1] > first[0] @ first[2]
    assert (first * mean).sum(1).max() < 0.9


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("model.onnx", "no network", "cannot be used"),
        ("model.onnx", None, "has none of"),
        ("tokenizer.json", None, "cannot be used"),
        ("modules.json", json.dumps([{"type": "models.Dense"}]), "Dense module is not supported"),
        ("modules.json", json.dumps([{"type": "models.Pooling"}]), "lacks 1_Pooling"),
    ],
)
def test_a_damaged_or_unsupported_model_gets_one_line(folder, name, content, words, capfd):
    (folder / name).unlink(missing_ok=True)
    if content:
        (folder / name).write_text(content)
    with pytest.raises(nutgraf.UsageError, match=words) as caught:
        load_encoder(str(folder))
    assert "\n" not in str(caught.value) and capfd.readouterr() == ("", "")


@pytest.mark.parametrize("stage", ["similarity", "extractor"])
def test_without_a_model_it_suggests_two(stage):
    with pytest.raises(nutgraf.UsageError, match=f"{ENGLISH_MODEL}.*{MULTILINGUAL_MODEL}"):
        nutgraf.Pipeline(**{stage: "embedding"})


def test_a_mistyped_path_is_not_looked_for_on_the_network():
    with pytest.raises(nutgraf.UsageError, match="neither a folder nor a name"):
        load_encoder("./gone")


def test_a_missing_extra_is_named(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    with pytest.raises(nutgraf.UsageError, match=r"pip install .*\[embeddings\]"):
        load_encoder(str(folder))


def test_a_model_on_disk_needs_no_network_and_prints_nothing(model):
    script = f"""
import os, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        os._exit(9)
sys.addaudithook(refuse)
from nutgraf_plugins.embeddings import load_encoder
load_encoder({model!r}).encode(["A ferry."])
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1" and "torch" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.fixture
def partly_cached(tmp_path):
    """A cache as a program leaves it that fetched only the files of a plain transformer."""
    source, weights = find_weights(require_model(ORIGINAL_MODEL))
    repository = tmp_path / source.parents[1].name
    snapshot = repository / "snapshots" / source.name
    for file in weights, source / "tokenizer.json", source / "config.json":
        link = snapshot / file.relative_to(source)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(file)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(source.name)
    return source, snapshot


def load_with_cache(snapshot, **variables):
    script = f"from nutgraf_plugins.embeddings import load_encoder as f; f({ORIGINAL_MODEL!r})"
    environment = {**os.environ, "HF_HUB_CACHE": str(snapshot.parents[2]), **variables}
    command = [sys.executable, "-c", script]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_a_partly_cached_model_is_completed(partly_cached):
    _, snapshot = partly_cached
    assert load_with_cache(snapshot).returncode == 0
    assert (snapshot / "1_Pooling" / "config.json").is_file()
    assert (snapshot / "sentence_bert_config.json").is_file()


def test_offline_a_partly_cached_model_is_refused_and_a_whole_one_works(partly_cached):
    source, snapshot = partly_cached
    assert "the cache lacks modules.json" in load_with_cache(snapshot, HF_HUB_OFFLINE="1").stderr
    for name in "modules.json", "sentence_bert_config.json", "1_Pooling":
        (snapshot / name).symlink_to(source / name)
    assert load_with_cache(snapshot, HF_HUB_OFFLINE="1").returncode == 0
