"""What all the actions that edit have in common."""

import pytest

from samples import ENGLISH

REPLACE, INSERT = "Replace selection with summary", "Insert summary above"


@pytest.mark.parametrize("title", [INSERT, REPLACE, "Shorten to half"])
@pytest.mark.parametrize("selected", ["op this", "code"])
def test_an_empty_summary_gives_a_message_and_no_edit(any_client, title, selected):
    text = "Drop this one.\n\n    code\n"
    assert any_client.act(any_client.open(text), title, selected) == text
    assert "nothing was changed" in any_client.messages[0]


def test_a_document_changed_since_the_listing_is_not_edited(any_client):
    uri = any_client.open(ENGLISH)
    action = any_client.actions(uri)[REPLACE]
    any_client.change(uri, "New. " + ENGLISH)
    result = any_client.perform(action)
    assert any_client.texts[uri] == "New. " + ENGLISH
    assert "changed meanwhile" in any_client.messages[0]
    assert not result or "data" not in result, "Eglot would resolve it again, for ever"


def test_a_document_changed_during_the_work_is_not_edited(any_client):
    client = any_client
    client.configure(ranker="gated")
    uri = client.open(ENGLISH)
    request = client.begin(client.actions(uri)[REPLACE])
    client.until((client.folder / "waiting").exists)
    client.change(uri, "New. " + ENGLISH)
    client.actions(uri)
    (client.folder / "go").touch()
    assert "edit" not in (client.finish(request) or {})
    assert not client.all("workspace/applyEdit")
    assert "changed meanwhile" in client.messages[-1]


def test_a_format_that_an_edit_could_damage_is_only_read(client):
    text = "1\n00:00:01,000 --> 00:00:02,000\nThe ferry sails. It is late.\n"
    uri = client.open(text, "a.srt")
    assert not {INSERT, REPLACE, "Insert keywords"} & client.actions(uri).keys()
    client.command("replaceWithSummary", uri=uri)
    assert "could damage" in client.messages[0]
    assert client.command("summarize", uri=uri)["sentences"][0]["times"] == [1, 2]


def test_a_refused_edit_is_reported(minimal):
    minimal.replies["workspace/applyEdit"] = {"applied": False, "failureReason": "read-only"}
    minimal.act(minimal.open(ENGLISH), REPLACE)
    assert "read-only" in minimal.messages[0]
