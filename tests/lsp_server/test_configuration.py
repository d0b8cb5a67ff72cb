"""Settings from the editor and from project files."""

import pytest

import nutgraf
from lsp_server.client import FULL
from samples import ENGLISH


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
