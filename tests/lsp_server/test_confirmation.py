"""What an edit is called, what it asks first, and what it says afterwards."""

import pytest

from lsp_server.client import FULL

CHOSEN = {"ranker": "starred", "selector": "positive", "sentences": 99}
SHORT = "# Ships\n\n## Old\n\nKeep this one. Drop that one.\n\n## New\n\nKeep it. Drop it now.\n"
LONG = "Keep this one." + "".join(f" Drop line {number} now." for number in range(60)) + "\n"
ANNOTATING = {
    **FULL,
    "workspace": {
        "applyEdit": True,
        "workspaceEdit": {"documentChanges": True, "changeAnnotationSupport": {}},
    },
}
REPLACE = "Replace selection with summary"


@pytest.mark.parametrize(
    ("cursor", "scope", "said"),
    [
        ("Drop that", "section “Old”", "3 of 8 words from section “Old”"),
        ("Ships", "whole document", "6 of 17 words from the document"),
    ],
)
def test_titles_name_the_scope_and_a_message_says_how_much_went(any_client, cursor, scope, said):
    any_client.configure(**CHOSEN)
    uri, span = any_client.open(SHORT), (SHORT.index(cursor),) * 2
    titles = any_client.actions(uri, span).keys()
    assert {f"Shorten {scope} to half", f"Insert summary of {scope}"} <= titles
    assert not any("selection" in title for title in titles)
    assert "Drop that" not in any_client.act(uri, f"Replace {scope} with summary", span)
    assert any_client.messages == [f"nutgraf: removed {said}"]
    assert not any_client.all("window/showMessageRequest")


def test_words_are_said_to_be_removed_only_once_they_are(client):
    client.configure(**CHOSEN)
    uri = client.open(SHORT)
    edit = client.finish(client.begin(client.actions(uri)[REPLACE]))["edit"]
    client.catch_up()
    assert client.messages == [], "the editor may only be showing a preview"
    client.apply(edit)
    client.catch_up()
    assert client.messages == ["nutgraf: removed 6 of 17 words from the selection"]


def test_nothing_is_said_of_an_edit_that_the_editor_drops(client):
    client.configure(**CHOSEN)
    uri = client.open(SHORT)
    client.finish(client.begin(client.actions(uri)[REPLACE]))
    client.change(uri, SHORT + "Typed meanwhile.\n")
    client.catch_up()
    assert client.messages == []


@pytest.mark.parametrize("route", ["action", "command"])
@pytest.mark.parametrize("answer", [{"title": "Remove"}, {"title": "Cancel"}, None])
def test_a_large_deletion_is_asked_about(client, route, answer):
    client.configure(**CHOSEN)
    client.replies["window/showMessageRequest"] = answer
    uri = client.open(LONG)
    if route == "action":
        client.act(uri, REPLACE)
    else:
        client.command("replaceWithSummary", uri=uri)
    [question] = client.all("window/showMessageRequest")
    assert "Remove 240 of 243 words" in question["message"]
    agreed = answer == {"title": "Remove"}
    assert client.texts[uri] == ("Keep this one.\n" if agreed else LONG)
    assert len(client.messages) == agreed


def test_an_editor_with_change_annotations_does_the_asking(connect):
    client = connect(ANNOTATING, options=CHOSEN)
    small = client.perform(client.actions(client.open(SHORT))[REPLACE])["edit"]
    assert "changeAnnotations" not in small
    uri = client.open(LONG)
    edit = client.finish(client.begin(client.actions(uri)[REPLACE]))["edit"]
    [(name, annotation)] = edit["changeAnnotations"].items()
    label = "Remove 240 of 243 words from the selection"
    assert annotation == {"label": label, "needsConfirmation": True}
    assert {each["annotationId"] for each in edit["documentChanges"][0]["edits"]} == {name}
    assert not client.all("window/showMessageRequest")

    assert client.messages[-1] == "nutgraf: confirm to remove 240 of 243 words from the selection"
    client.apply(edit)
    client.catch_up()
    assert client.messages[-1] == "nutgraf: removed 240 of 243 words from the selection"

    client.change(uri, LONG)
    said = client.messages
    client.replies["workspace/applyEdit"] = {"applied": False}
    client.command("replaceWithSummary", uri=uri)
    assert client.messages == said, "saying no is no failure"


def test_an_editor_that_can_do_neither_gets_its_edit(minimal):
    minimal.configure(**CHOSEN)
    assert minimal.act(minimal.open(LONG), REPLACE) == "Keep this one.\n"
    assert minimal.messages == ["nutgraf: removed 240 of 243 words from the selection"]


@pytest.mark.parametrize("name", ["a.md", "a.rst"])
def test_keywords_come_from_the_whole_document_wherever_the_cursor_is(client, name):
    text = "Ferries\n=======\n\nThe ferry sails.\n\nTrains\n======\n\nThe train waits.\n"
    uri, cursor = client.open(text, name), text.index("waits")
    client.configure(extractor="tfidf")
    first_lines = client.act(uri, "Insert keywords", (cursor, cursor)).partition("The ferry")[0]
    assert "sails" in first_lines
    assert "waits" in first_lines
