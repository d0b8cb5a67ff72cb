"""`local` and `chat` with real models, which are small: their wording is not judged."""

import json
import shutil
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest
from huggingface_hub import try_to_load_from_cache

import nutgraf
from availability import require_model, unavailable
from chat_servers import CHAT_MODEL, real_server
from nutgraf import NutgrafWarning, UsageError
from nutgraf.testing import check_plugin
from nutgraf_plugins.rewriters import language_model
from nutgraf_plugins.rewriters.language_model import LanguageModel, load_language_model
from samples import CHINESE, ENGLISH, ENGLISH_FILE

SEQUENCE_MODEL = "google/flan-t5-small"

pytestmark = pytest.mark.filterwarnings("ignore::nutgraf.NutgrafWarning")


def local(model):
    require_model(model, lambda name: load_language_model(name, "cpu"))
    return f"local:model={model}"


@pytest.fixture(scope="module")
def chat(tmp_path_factory):
    local(CHAT_MODEL)
    if not find_spec("fastapi"):
        unavailable("the real chat server needs transformers[serving]")
    with real_server(tmp_path_factory.mktemp("server") / "log") as plugin:
        yield plugin


def assert_traced(summary, source=ENGLISH):
    own = {
        (each.start, each.end, each.text) for each in nutgraf.sentences(source, format="markdown")
    }
    assert summary.rewritten
    for statement in summary.statements:
        assert {(each.start, each.end, each.text) for each in statement.sentences} <= own


class TestChat:
    @pytest.mark.filterwarnings("error::nutgraf.NutgrafWarning")
    def test_it_rewrites_within_the_budget(self, chat):
        summary = nutgraf.summarize(ENGLISH_FILE, words=45, rewriter=chat)
        assert_traced(summary)
        assert nutgraf.count_words(summary.text) <= 45

    def test_it_works_in_the_shell_and_on_chinese(self, chat, run):
        done = run("summarize", "--json", "-n", 1, "--rewriter", chat, stdin=CHINESE[:120])
        [statement] = json.loads(done.stdout)["statements"]
        assert all(each["text"] in CHINESE for each in statement["sentences"])

    def test_the_ranker_gives_an_exact_extract(self, chat):
        summary = nutgraf.summarize(ENGLISH_FILE, sentences=2, ranker=chat)
        assert len(summary) == 2 and not summary.rewritten

    def test_a_wrong_path_is_a_usage_error(self, chat):
        with pytest.raises(UsageError, match="no such path"):
            nutgraf.summarize(ENGLISH, rewriter=chat.replace("/v1", "/v2"))


class TestLocal:
    @pytest.mark.parametrize("model", [CHAT_MODEL, SEQUENCE_MODEL])
    @pytest.mark.filterwarnings("error::nutgraf.NutgrafWarning")
    def test_it_rewrites_within_the_budget_and_prints_nothing(self, model, capfd):
        summary = nutgraf.summarize(ENGLISH_FILE, words=45, rewriter=local(model))
        assert_traced(summary)
        assert nutgraf.count_words(summary.text) <= 45
        assert capfd.readouterr() == ("", "")

    def test_a_book_is_cut_to_the_window_from_its_whole_length(self, monkeypatch):
        book = " ".join(f"Ship {n} left the harbour with {n + 7} sailors." for n in range(3000))
        read, write = [], LanguageModel.write

        def spy(self, text, *arguments, **options):
            read.append(text)
            return write(self, text, *arguments, **options)

        monkeypatch.setattr(LanguageModel, "write", spy)
        text = f"{book} The lighthouse was rebuilt in granite."
        nutgraf.summarize(text, sentences=2, rewriter=local(SEQUENCE_MODEL))
        nutgraf.summarize(text, query="lighthouse", rewriter=local(SEQUENCE_MODEL))
        assert 0 < load_language_model(SEQUENCE_MODEL, "cpu").count_tokens(read[0]) < 512
        assert "granite" in read[1]

    def test_a_sentence_beyond_the_window_stays_an_extract(self):
        text, plugin = "The ferry " + "sails and " * 600 + "docks.", local(SEQUENCE_MODEL)
        with pytest.warns(NutgrafWarning, match="window"):
            summary = nutgraf.summarize(nutgraf.Document.from_sentences([text]), rewriter=plugin)
        assert summary.text == text

    def test_guessing_ahead_changes_no_word(self, monkeypatch):
        options = {"sentences": 3, "rewriter": local(SEQUENCE_MODEL)}
        guessed = nutgraf.summarize(ENGLISH * 5, **options)
        monkeypatch.setattr(language_model, "decoding_with_lookahead", lambda source: None)
        assert nutgraf.summarize(ENGLISH * 5, **options) == guessed
        assert guessed.text != nutgraf.summarize(ENGLISH * 5, sentences=3).text

    def test_it_keeps_the_contract(self, monkeypatch):
        # The check asks for each summary three times, which would take minutes.
        monkeypatch.setattr(LanguageModel, "write", cache(LanguageModel.write))
        check_plugin(local(SEQUENCE_MODEL))

    def test_a_folder_runs_no_code_and_no_pickle(self, tmp_path):
        local(SEQUENCE_MODEL)
        config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
        (tmp_path / "config.json").write_text(json.dumps(config))
        (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
        (tmp_path / "pytorch_model.bin").touch()
        with pytest.raises(UsageError, match=r"none of model\.safetensors"):
            nutgraf.summarize(ENGLISH, rewriter=f"local:model={tmp_path}")
        (tmp_path / "model.safetensors").touch()
        with pytest.raises(UsageError, match="custom code"):
            nutgraf.summarize(ENGLISH, rewriter=f"local:model={tmp_path}")
        assert not (tmp_path / "ran").exists()

    def test_a_model_that_transformers_cached_works_offline(self, run, tmp_path):
        local(SEQUENCE_MODEL)
        snapshot = Path(try_to_load_from_cache(SEQUENCE_MODEL, "config.json")).parent
        copy = tmp_path / "hub" / snapshot.parents[1].name
        (copy / "snapshots").mkdir(parents=True)
        (copy / "snapshots" / snapshot.name).symlink_to(snapshot)
        shutil.copytree(snapshot.parents[1] / "refs", copy / "refs")
        offline = {"HF_HUB_CACHE": str(copy.parent), "HF_HUB_OFFLINE": "1"}
        rewriter = local(SEQUENCE_MODEL)
        done = run("summarize", ENGLISH_FILE, "--json", "--rewriter", rewriter, env=offline)
        assert json.loads(done.stdout)["statements"] and done.returncode == 0

    def test_it_needs_a_model_and_its_extra(self, monkeypatch):
        with pytest.raises(UsageError, match="needs a model"):
            nutgraf.summarize(ENGLISH, rewriter="local")
        monkeypatch.setitem(sys.modules, "torch", None)
        with pytest.raises(UsageError, match=r"\.\[local\]"):
            nutgraf.summarize(ENGLISH, rewriter="local:model=any/model")
