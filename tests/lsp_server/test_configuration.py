"""Settings from the editor and from project files."""

import json
from pathlib import Path

import pytest

import nutgraf
from lsp_server.client import FULL
from samples import ENGLISH, ROOT


def length(client, uri, **options):
    return len(client.command("summarize", uri=uri, show=False, **options)["sentences"])


def test_each_layer_overrides_the_last_without_a_restart(any_client):
    client, uri = any_client, any_client.open(ENGLISH)
    (client.folder / "pyproject.toml").write_text("[tool.nutgraf]\nsentences = 5")
    assert length(client, uri) == 5
    (client.folder / "nutgraf.toml").write_text("sentences = 4")
    assert length(client, uri) == 4
    assert length(client, client.open(ENGLISH, "untitled:1", "markdown")) == 4
    client.configure(ratio=0.01)
    assert length(client, uri) == 1
    assert length(client, uri, sentences=2) == 2
    client.configure()
    assert length(client, uri) == 4


def test_a_nudge_makes_the_server_ask(client):
    uri = client.open(ENGLISH)
    client.settings = {"sentences": 6}
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    assert length(client, uri) == 6


def test_pushed_settings_outlive_an_empty_answer_and_another_servers(client):
    uri, client.settings = client.open(ENGLISH), None
    client.notify("workspace/didChangeConfiguration", {"settings": {"sentences": 6}})
    assert length(client, uri) == 6
    client.notify("workspace/didChangeConfiguration", {"settings": {"python": {"a": 1}}})
    assert length(client, uri) == 6
    assert not client.messages


def test_initialization_options_may_be_nested(connect):
    client = connect(options={"nutgraf": {"sentences": 6}})
    assert length(client, client.open(ENGLISH)) == 6


def test_a_cached_hover_follows_the_settings(client):
    uri = client.open(ENGLISH)
    for count in (1, 4):
        (client.folder / "nutgraf.toml").write_text(f"sentences = {count}")
        assert client.ask("hover", uri, 3)["contents"]["value"].count("\n- ") == count


def test_the_background_is_used_and_read_again_when_it_changes(client):
    path, uri = client.folder / "counts.gz", client.open(ENGLISH)
    client.configure(background=str(path), ranker="lexrank", selector="top")
    results = []
    for texts in (["The ferry sails."] * 9, ["The council has a ship."] * 9):
        nutgraf.Background.count([nutgraf.Pipeline().tokenize(texts)]).save(path)
        options = {"background": path, "ranker": "lexrank", "selector": "top"}
        expected = nutgraf.summarize(ENGLISH, format="markdown", **options).sentences
        results.append([s["score"] for s in client.command("summarize", uri=uri)["sentences"]])
        assert results[-1] == pytest.approx([sentence.score for sentence in expected])
    assert results[0] != results[1]


def test_a_model_or_dictionary_is_read_again_when_it_changes(client):
    path, stored = client.folder / "mine", Path(__file__).parents[1] / "stored"
    models = [(stored / f"extractor-{name}.json.gz").read_bytes() for name in ("1", "1-shipped")]
    dictionaries = [f"{word} 99 n".encode() for word in ("社区食堂", "安心宁")]
    for stage, plugin, versions, text in [
        ("extractor", "auto:model", models, ENGLISH),
        ("tokenizer", "jieba:dictionary", dictionaries, "社区食堂有安心宁。安心宁在社区食堂。"),
    ]:
        options = {stage: f"{plugin}={path}", "max_words": 1}
        client.configure(**options)
        uri, results = client.open(text, f"{stage}.md"), []
        for content in versions:
            path.write_bytes(content)
            expected = [each.text for each in nutgraf.keywords(text, format="markdown", **options)]
            results.append([each["text"] for each in client.command("keywords", uri=uri)])
            assert results[-1] == expected
        assert results[0] != results[1]


def test_wrong_settings_are_reported_and_the_server_carries_on(client):
    client.configure(sentences="many")
    (client.folder / "nutgraf.toml").write_text("ranker = ")
    assert length(client, client.open(ENGLISH))
    assert any("sentences must be a whole number" in each for each in client.messages)
    assert any("nutgraf.toml" in each for each in client.messages)


@pytest.mark.parametrize("route", ["project file", "VS Code workspace", "dir-locals"])
def test_a_folder_cannot_name_a_model(connect, route):
    client, ranker = (
        connect(FULL, name="Eglot" if route == "dir-locals" else ""),
        "modelled:model=a",
    )
    if route == "project file":
        (client.folder / "nutgraf.toml").write_text(f'ranker = "{ranker}"')
    elif route == "dir-locals":
        client.configure(ranker=ranker)
    else:
        client.configure(workspace={"ranker": ranker})
    uri = client.open(ENGLISH)
    assert length(client, uri)
    assert any("cannot name a model" in each for each in client.messages)
    assert not (client.folder / "downloaded").exists()


@pytest.mark.parametrize("route", ["nutgraf.toml", "your editor's settings", "the workspace's"])
@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("ranker", "lexrnak", "unknown ranker 'lexrnak'"),
        ("ranker", "lexrank:treshold=1", "no option 'treshold'"),
        ("extractor", "nope", "unknown extractor"),
        ("plugins", ["nope"], "unknown wrapper"),
        ("language", "English", "ISO 639-1"),
        ("words", 50, "one budget at a time"),
        ("parts_of_speech", ["nouns?"], "nouns?"),
        ("count", "many", "whole number"),
        ("background", "no-such-file", "background"),
    ],
)
def test_a_bad_setting_alone_is_dropped_with_one_message_that_says_where(
    client, route, name, value, complaint
):
    given = {"sentences": 6, name: value}
    if route == "nutgraf.toml":
        lines = (f"{name} = {json.dumps(value)}\n" for name, value in given.items())
        (client.folder / route).write_text("".join(lines))
    else:
        client.configure(**given if route.startswith("your") else {"workspace": given})
    uri = client.open(ENGLISH)
    for _ in range(2):
        assert length(client, uri) == 6
        assert client.outline(uri)[0]["detail"]
        assert client.ask("hover", uri, 3)
    [message] = client.messages
    assert complaint in message
    assert route in message


def test_the_projects_setting_applies_in_place_of_a_bad_one(client):
    (client.folder / "nutgraf.toml").write_text('ranker = "last"\nselector = "top"\nsentences = 1')
    client.configure(ranker="lsat", ratio=7)
    summary = client.command("summarize", uri=client.open(ENGLISH))
    assert summary["text"] == nutgraf.sentences(ENGLISH, format="markdown")[-1].text


def test_wrappers_and_every_stage_can_be_named(client):
    uri = client.open("The ferry is old. The ferry is slow. The ferry is red.", "a.txt")
    client.configure(ranker="last", selector="top", sentences=1, plugins=["favour:word=slow"])
    assert client.command("summarize", uri=uri)["text"] == "The ferry is slow."
    client.configure(ranker="last", selector="top", sentences=1, focuser="reverse")
    assert client.command("summarize", uri=uri, query="ferry")["text"] == "The ferry is old."


def test_the_keyword_controls_are_settings(client):
    uri = client.open(ENGLISH)
    client.configure(ignore=["ferry"], max_words=1)
    found = [keyword["text"] for keyword in client.command("keywords", uri=uri)]
    assert found == list(
        map(str, nutgraf.keywords(ENGLISH, format="markdown", ignore=["ferry"], max_words=1))
    )


def test_the_extension_offers_every_setting_that_the_server_uses():
    manifest = json.loads((ROOT / "lsp_server/editors/vscode/package.json").read_text("utf-8"))
    offered = manifest["contributes"]["configuration"]["properties"].keys() - {"nutgraf.serverPath"}
    unused = {"scorer", "measurer", "clusterer"}
    assert offered == {f"nutgraf.{name}" for name in nutgraf.settings.SETTINGS.keys() - unused}


def test_an_editor_that_can_is_made_to_ask_for_the_outline_again(connect):
    client = connect({"textDocument": {"documentSymbol": {"dynamicRegistration": True}}})
    assert "documentSymbolProvider" not in client.capabilities
    uri = client.open(ENGLISH)

    def registrations():
        assert client.outline(uri)
        return len(client.all("client/registerCapability"))

    assert registrations() == 1
    client.configure(ranker="last")
    assert registrations() == 2
    client.configure(ranker="last")
    assert registrations() == 2
    saved = {"uri": (client.folder / "nutgraf.toml").as_uri(), "type": 2}
    client.notify("workspace/didChangeWatchedFiles", {"changes": [saved]})
    assert registrations() == 3
    assert len(client.all("client/unregisterCapability")) == 2


def test_what_the_user_did_not_ask_for_calls_no_model(client):
    client.configure(ranker="modelled:model=unasked")
    uri = client.open(ENGLISH)
    assert client.ask("hover", uri, 3)
    assert client.outline(uri)
    assert not (client.folder / "downloaded").exists()


def test_the_user_can_name_a_model(client):
    client.configure(ranker="modelled:model=a", workspace={"sentences": 6})
    assert length(client, client.open(ENGLISH)) == 6
    assert (client.folder / "downloaded").exists()


def test_a_project_file_cannot_name_its_own_code(client):
    (client.folder / "theirs.py").write_text("open('ran', 'w')")
    (client.folder / "nutgraf.toml").write_text('ranker = "theirs"')
    client.command("summarize", uri=client.open(ENGLISH))
    assert "unknown ranker 'theirs'" in client.messages[-1]
    assert not (client.folder / "ran").exists()
