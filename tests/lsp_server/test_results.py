"""The actions and commands that change nothing."""

import stat

import pytest

import nutgraf
from lsp_server.client import FULL, LITERALS, ResponseError
from samples import CHINESE, ENGLISH

EDITS = ["Insert summary above", "Replace selection with summary", "Shorten to half"]


def test_a_summary_is_the_librarys_with_ranges(any_client):
    uri = any_client.open(ENGLISH)
    result = any_client.command("summarize", uri=uri, sentences=2, ranker="lexrank", query="fares")
    options = {"sentences": 2, "ranker": "lexrank", "query": "fares", "format": "markdown"}
    for sentence in result["sentences"]:
        assert sentence.pop("uri") == uri
        typed = any_client.text_at(uri, sentence.pop("range"))
        assert typed == ENGLISH[sentence["start"] : sentence["end"]]
    assert result == nutgraf.summarize(ENGLISH, **options).to_dict()


def test_keywords_are_the_librarys_with_ranges(client):
    uri = client.open(CHINESE, "食堂.txt")
    result = client.command("keywords", uri=uri, count=3)
    assert [k["text"] for k in result] == [k.text for k in nutgraf.keywords(CHINESE, count=3)]
    assert {client.text_at(uri, range) for range in result[0]["ranges"]} == {result[0]["text"]}


def test_summarize_selection_opens_a_private_file_and_changes_nothing(client):
    uri, span = client.open(ENGLISH), (ENGLISH.index("The council will l"), ENGLISH.index("## F"))
    assert client.act(uri, "Summarize selection", span) == ENGLISH
    assert nutgraf.summarize(ENGLISH, format="markdown", span=span).text in client.shown.read_text()
    assert stat.S_IMODE(client.shown.stat().st_mode) == 0o400
    assert stat.S_IMODE(client.shown.parent.stat().st_mode) == 0o700
    first = client.shown
    client.act(uri, "Show keywords", span)
    assert client.shown != first
    assert "1. " in client.shown.read_text()


def test_without_show_document_the_result_is_a_message(minimal):
    minimal.act(minimal.open(ENGLISH), "Summarize selection")
    assert minimal.messages == [f"nutgraf: {nutgraf.summarize(ENGLISH, format='markdown')}"]


def test_a_refused_document_becomes_a_message(client):
    client.replies["window/showDocument"] = {"success": False}
    summary = client.command("summarize", uri=client.open(ENGLISH))
    assert client.until(lambda: client.messages) == [f"nutgraf: {summary['text']}"]


def test_a_message_holds_no_link(minimal):
    minimal.command("summarize", uri=minimal.open("Now [click](command:quit) here.", "a.txt"))
    assert minimal.messages == ["nutgraf: Now [click] (command:quit) here."]


@pytest.mark.parametrize(
    ("cursor", "scope", "last"),
    [
        ("It charges", "section “A battery ship”", "The ship is also"),
        ("## A batt", "section “A battery ship”", "The ship is also"),
        ("six", "whole document", "The council"),
    ],
)
def test_a_bare_cursor_means_its_section(client, cursor, scope, last):
    client.configure(ranker="last", selector="top", sentences=1)
    uri, offset = client.open(ENGLISH), ENGLISH.index(cursor)
    result = client.perform(client.actions(uri, (offset, offset))[f"Summarize {scope}"])
    assert result["text"].startswith(last)
    assert client.shown.read_text().splitlines()[0] == "Summary of note.md" + (
        f", {scope}" if scope.startswith("section") else ""
    )


def test_a_cursor_above_all_headings_means_the_document(client):
    client.configure(ranker="last", selector="top", sentences=1)
    uri = client.open("The preface is short.\n\n# One\n\nThe end is near.\n")
    assert client.perform(client.actions(uri, (3, 3))["Summarize whole document"])["text"] == (
        "The end is near."
    )


def test_summarize_with_asks_which_ranker(client):
    client.configure(selector="top", sentences=1)
    last = "last — The later a sentence, the better"
    client.replies["window/showMessageRequest"] = {"title": last}
    client.act(client.open(ENGLISH), "Summarize with…")
    [question] = client.all("window/showMessageRequest")
    titles = [choice["title"] for choice in question["actions"]]
    assert {last, "unimportable — Cannot be loaded"} <= set(titles)
    assert any(title.startswith("lead — The first sentences") for title in titles)
    assert "30,000 passengers" in client.shown.read_text()


def test_a_dismissed_question_shows_nothing(client):
    client.act(client.open(ENGLISH), "Summarize with…")
    assert not client.all("window/showDocument") + client.messages


def test_an_editor_that_cannot_ask_gets_an_action_for_each_ranker(minimal):
    minimal.configure(selector="top", sentences=1)
    minimal.act(minimal.open(ENGLISH), "Summarize with… last — From trial-plugins")
    assert "30,000 passengers" in minimal.messages[0]


def test_several_files_open_or_not_are_summarized_together(client):
    client.configure(ranker="starred", selector="positive", sentences=5)
    first = client.open("Drop the first. Keep 😀 the first.", "first.txt")
    (path := client.folder / "second.md").write_bytes("# 题\r\n\r\n请留下*这句*。".encode())
    result = client.command("summarize", uris=[first, path.as_uri()])
    assert [(s["uri"], s["text"]) for s in result["sentences"]] == [
        (first, "Keep 😀 the first."),
        (path.as_uri(), "请留下这句。"),
    ]
    assert result["sentences"][1]["range"]["end"] == {"line": 2, "character": 8}
    assert "请留下这句。 (second.md)" in client.shown.read_text()
    client.open("Keep the third.", "third.txt")
    client.open("Keep no result.", client.shown.as_uri())
    result = client.perform(client.actions(first)["Summarize 2 open files together"])
    assert result["text"] == "Keep 😀 the first. Keep the third."


def test_marks_stay_until_cleared_or_the_text_changes(any_client):
    client, uri = any_client, any_client.open(ENGLISH)

    def marks():
        client.outline(uri)
        return client.all("textDocument/publishDiagnostics")[-1]["diagnostics"]

    assert "Clear marks" not in client.actions(uri)
    client.act(uri, "Mark key sentences")
    expected = nutgraf.summarize(ENGLISH, format="markdown").sentences
    assert {client.text_at(uri, mark["range"]) for mark in marks()} == {
        ENGLISH[sentence.start : sentence.end] for sentence in expected
    }
    client.act(uri, "Clear marks")
    assert marks() == []
    client.act(uri, "Mark key sentences")
    client.change(uri, "x" + ENGLISH)
    assert marks() == []


def test_an_empty_summary_says_why(client):
    assert client.command("summarize", uri=client.open(ENGLISH), words=1)["sentences"] == []
    client.command("summarize", uri=client.open("", "empty.md"))
    assert "no sentence fits" in client.messages[0]
    assert "no whole sentence" in client.messages[1]
    uri = client.open(ENGLISH)
    client.command("summarizeAbout", uri=uri, query="zebra")
    client.command("replaceWithSummary", uri=uri, query="zebra")
    assert all("nothing in the text matches the query" in each for each in client.messages[2:4])
    assert (len(client.messages), client.texts[uri]) == (4, ENGLISH)


@pytest.mark.parametrize(
    ("argument", "complaint"),
    [
        ({"ranker": "nope"}, "lexrank"),
        ({"sentences": 1, "words": 9}, "one budget"),
        ({"sentences": "2"}, "whole number"),
        ({"colour": 1}, "unknown setting"),
        ({"range": {"start": 1}}, "range cannot be"),
        ({"span": [5]}, "span must be"),
        ({"uri": None}, "needs a uri"),
        ({"uri": 7}, "uri cannot be"),
        ({"uri": "file:///no/such.md"}, "neither open nor a file"),
        ({"background": "/no/such"}, "cannot read the background"),
        ({"version": 9}, "changed meanwhile"),
    ],
)
def test_a_bad_argument_gets_one_clear_line(client, argument, complaint):
    argument = {"uri": client.open(ENGLISH), **argument}
    assert client.command("summarize", **argument) is None
    [message] = client.messages
    assert complaint in message
    with pytest.raises(ResponseError, match=complaint):
        client.command("summarize", **argument, show=False)


def test_a_malformed_request_is_answered(connect):
    with pytest.raises(ResponseError, match="do not follow") as caught:
        connect().request("textDocument/hover", {"position": 1})
    assert caught.value.code == -32602


def test_an_edit_action_has_either_data_or_a_command(client, connect):
    resolving = client.actions(client.open(ENGLISH))
    older = connect({"textDocument": {"codeAction": LITERALS}})
    commanding = older.actions(older.open(ENGLISH))
    for title in EDITS:
        assert resolving[title].keys() == {"title", "kind", "data"}
        assert commanding[title].keys() == {"title", "kind", "command"}
        assert (
            commanding[title]["command"]["command"]
            in (older.capabilities["executeCommandProvider"]["commands"])
        )
    shows = resolving["Summarize selection"]
    assert client.request("codeAction/resolve", shows) == shows


def test_actions_keep_out_of_the_way(client):
    uri = client.open(ENGLISH)
    assert client.actions(uri, only=["refactor"])
    assert not client.actions(uri, only=["quickfix", "source.fixAll"])
    assert not client.actions(uri, (9, 9), triggerKind=2)


@pytest.mark.parametrize(("name", "cursor"), [("helix", "b"), ("Eglot", "battery-powered")])
def test_what_an_editor_sends_for_a_bare_cursor_is_no_selection(connect, name, cursor):
    client = connect(FULL, name=name, options={"ranker": "last", "selector": "top", "sentences": 1})
    start = ENGLISH.index("battery-powered")
    actions = client.actions(client.open(ENGLISH), (start, start + len(cursor)))
    assert client.perform(actions["Summarize section “A battery ship”"])["text"].startswith(
        "The ship is also"
    )


def test_marks_are_hints_and_those_of_other_sections_stay(client):
    client.configure(ranker="last", selector="top", sentences=1)
    uri = client.open("# One\n\nThe ship is old. It leaks.\n\n# Two\n\nFares rise. They hurt.\n")
    for place in ("ship", "Fares", "ship"):
        client.act(uri, "Mark key sentences", (client.texts[uri].index(place),) * 2)
    marks = client.all("textDocument/publishDiagnostics")[-1]["diagnostics"]
    assert sorted(client.text_at(uri, mark["range"]) for mark in marks) == [
        "It leaks.",
        "They hurt.",
    ]
    assert {mark["severity"] for mark in marks} == {4}


def test_folders_pictures_and_files_of_one_name_among_several(client, tmp_path):
    client.configure(ranker="starred", selector="positive", sentences=5)
    for name, content in {
        "a/notes.md": b"Keep the first.",
        "b/deep/notes.md": b"Keep the second.",
        "b/ignored.md": b"Keep out.",
        "b/.gitignore": b"ignored.md",
        "plan.svg": b"<svg><text>Keep out too.</text></svg>",
        "data.bin": bytes(range(256)),
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    names = "plan.svg", "a/notes.md", "a", "b", "data.bin"
    client.command("summarize", uris=[(tmp_path / name).as_uri() for name in names])
    assert client.shown.read_text() == (
        "Summary of a/notes.md, deep/notes.md\n\n"
        "Keep the first. (a/notes.md)\n\nKeep the second. (deep/notes.md)\n"
    )
    [message] = client.messages
    assert message.startswith("nutgraf: passed over plan.svg (not a text), data.bin (")
    assert client.command("summarize", uri=(tmp_path / "b").as_uri())["text"] == "Keep the second."


def test_a_notebook_is_one_open_file_and_a_diff_none(client):
    notebook = client.folder / "trip.ipynb"
    notebook.write_text('{"cells": [{"cell_type": "markdown", "source": ["Keep the cell."]}]}')
    for cell in range(3):
        client.open("Keep the cell.", f"vscode-notebook-cell:{notebook}#W{cell}", "markdown")
    client.open(ENGLISH, f"git:{client.folder}/note.md?HEAD", "markdown")
    client.configure(ranker="starred", selector="positive", sentences=5)
    actions = client.actions(client.open("Keep the note."))
    result = client.perform(actions["Summarize 2 open files together"])
    assert result["text"] == "Keep the cell. Keep the note."
