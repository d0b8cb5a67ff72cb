"""A rewriter changes what is shown and inserted, and nothing else."""

import html

import pyromark
import pytest

import nutgraf
from chat_servers import Answer, ScriptedServer
from lsp_server.client import ResponseError
from samples import ENGLISH

TEXT = "# Notes\n\nKeep the ferry. Drop this one. Keep the pier. Drop that one.\n"
CHOSEN = {"ranker": "starred", "selector": "positive", "sentences": 2}


def test_a_statement_is_shown_and_leads_to_all_that_it_rests_on(client):
    client.configure(**CHOSEN, rewriter="parrot")
    uri = client.open(TEXT)
    [statement] = client.command("summarize", uri=uri)["statements"]
    assert client.shown.read_text() == "Summary of note.md\n\nAll is well.\n"
    for places in (statement["sentences"], client.ask("definition", client.open_shown(), "All is")):
        typed = [client.text_at(place["uri"], place["range"]) for place in places]
        assert typed == ["Keep the ferry.", "Keep the pier."]


def test_a_rewriters_words_are_inserted_as_text(client):
    said = "See ![x](http://a.example/x) <script>go()</script>\n\n# and *this* --> `now`."
    client.configure(**CHOSEN, rewriter=f"parrot:says={said}")
    after = client.act(client.open(TEXT), "Insert summary above")
    assert html.escape(" ".join(said.split()), False) in pyromark.html(after)
    assert after.endswith(TEXT.removeprefix("# Notes"))


def test_only_showing_and_inserting_call_the_rewriter(client):
    client.configure(**CHOSEN, rewriter="parrot:model=large")
    uri, called = client.open(TEXT), client.folder / "rewritten"
    (client.folder / "other.md").write_text(TEXT)
    assert "Keep the ferry" in client.ask("hover", uri, 3)["contents"]["value"]
    assert client.outline(uri)[0]["detail"] == "Keep the ferry."
    assert client.symbols("pier")
    assert client.command("relatedNotes", uri=uri)[0]["sentence"] == "Keep the ferry."
    client.act(uri, "Mark key sentences")
    for title in ("Replace selection with summary", "Shorten to half"):
        assert client.act(client.open(TEXT), title) == "# Notes\n\nKeep the ferry. Keep the pier.\n"
    assert not called.exists()
    client.act(uri, "Summarize selection")
    assert called.exists()


def test_a_folder_cannot_name_a_rewriters_model(client):
    (client.folder / "nutgraf.toml").write_text('rewriter = "parrot:model=large"')
    assert "statements" not in client.command("summarize", uri=client.open(TEXT))
    assert "cannot name a model" in client.messages[0]


def test_a_notice_reaches_the_user_each_time(client):
    client.configure(rewriter="parrot:warns=the reply was cut off")
    for _ in range(2):
        client.command("summarize", uri=client.open(TEXT))
    assert client.messages == ["nutgraf: the reply was cut off"] * 2


def test_rewriting_shows_progress_and_can_be_cancelled(connect):
    client = connect(options={"rewriter": "parrot:waits=true"})
    uri = client.open(TEXT)
    request = client.begin(client.actions(uri)["Insert summary above"])
    [progress, *_] = client.until(
        lambda: [each for each in client.all("$/progress") if "rewriter 'parrot'" in str(each)]
    )
    client.notify("window/workDoneProgress/cancel", {"token": progress["token"]})
    with pytest.raises(ResponseError) as caught:
        client.finish(request)
    assert caught.value.code == -32800


def test_trim_gives_what_the_library_gives(client):
    text = "However, the ferry (a battery ship) will sail again in May.\n"
    (client.folder / "nutgraf.toml").write_text('rewriter = "trim"')
    client.command("summarize", uri=client.open(text))
    trimmed = nutgraf.summarize(text, rewriter="trim").text
    assert trimmed != text.strip()
    assert client.shown.read_text().splitlines()[-1] == trimmed


@pytest.mark.parametrize("stage", ["ranker", "rewriter"])
def test_a_chat_server_hears_only_of_what_the_user_asks_for(connect, stage):
    with ScriptedServer("Nothing of use.") as server:
        client = connect(options={stage: server.plugin})
        uri = client.open(ENGLISH)
        (client.folder / "other.md").write_text(ENGLISH)
        assert client.ask("hover", uri, 3)
        assert client.outline(uri)
        assert client.symbols("ferry")
        assert client.command("relatedNotes", uri=uri)
        assert not server.requests
        assert client.command("summarize", uri=uri)["text"]
        assert server.requests
    if stage == "ranker":
        assert any("default" in message for message in client.messages), "it tells of its fall-back"


def test_a_chat_server_that_hangs_holds_up_nothing(connect):
    with ScriptedServer(Answer(200, b"", is_late=True)) as server:
        client = connect(options={"ranker": server.plugin})
        uri = client.open(ENGLISH)
        request = client.begin(client.actions(uri)["Summarize selection"])
        client.until(lambda: server.requests)
        assert client.ask("hover", uri, 3)
        client.notify("$/cancelRequest", {"id": request})
        with pytest.raises(ResponseError):
            client.finish(request)
