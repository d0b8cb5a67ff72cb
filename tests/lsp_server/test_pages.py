"""The files that results open in: their links, their actions, and their removal."""

import pytest

import nutgraf
from samples import CHINESE, ENGLISH


def source_of(client, page, line):
    found = client.ask("definition", page, line)
    return found and client.text_at(found["uri"], found["range"])


@pytest.mark.parametrize("text", [ENGLISH, "😀 " + CHINESE])
def test_each_sentence_leads_to_its_source_even_after_an_edit(client, text):
    uri = client.open(text)
    sentences = client.command("summarize", uri=uri, sentences=3)["sentences"]
    page = client.open_shown()
    for typed_above in ("", "A new line.\n\n"):
        client.change(uri, typed_above + text)
        links = client.request("textDocument/documentLink", {"textDocument": {"uri": page}})
        for sentence, link in zip(sentences, links, strict=True):
            typed = text[sentence["start"] : sentence["end"]]
            assert source_of(client, page, sentence["text"][2:]) == typed
            assert client.text_at(page, link["range"]) == sentence["text"]
            start = client.position(uri, len(typed_above) + sentence["start"])
            assert link["target"] == f"{uri}#L{start['line'] + 1},{start['character'] + 1}"
    assert client.ask("definition", page, "Summary of") is None
    assert client.ask("definition", uri, 50) is None


def test_each_keyword_leads_to_its_first_occurrence(client):
    client.command("keywords", uri=client.open(ENGLISH), extractor="fixed:words=islanders,pier")
    page = client.open_shown()
    assert source_of(client, page, "1. islanders") == "Islanders"


def test_the_title_says_which_lines_were_selected(client):
    client.act(
        client.open("One.\n\nTwo is here.\n\nThree is here.\n"), "Summarize selection", (6, 35)
    )
    assert client.shown.read_text().startswith("Summary of note.md, selection in lines 3–5\n")


def test_a_summary_can_be_made_longer_or_shorter_just_once(client):
    client.configure(sentences=2)
    uri = client.open(ENGLISH)

    def length(uri, title):
        return len(client.perform(client.actions(uri)[title])["sentences"])

    assert length(uri, "Shorter summary") == 1
    client.perform(client.actions(client.open_shown())["Shorter summary"])
    assert client.messages == ["nutgraf: this summary cannot be any shorter"]
    assert length(uri, "Longer summary") == 4
    page = client.open_shown()
    assert list(client.actions(page)) == ["Longer summary", "Shorter summary"]
    assert length(page, "Longer summary") == 8
    assert length(client.open_shown(), "Shorter summary") == 4
    assert length(uri, "Summarize selection") == 2


def test_a_longer_summary_of_a_selection_that_has_moved_is_refused(client):
    uri = client.open(ENGLISH)
    client.command("summarize", uri=uri, span=[0, 900], sentences=1)
    client.change(uri, "New. " + ENGLISH)
    assert client.command("summarizeLonger", uri=client.open_shown()) is None
    assert "changed meanwhile" in client.messages[0]


def test_summarize_about_takes_a_question_over_the_whole_document(client):
    uri, cursor = client.open(ENGLISH), ENGLISH.index("It charges")
    range = client.range(uri, cursor, cursor)
    result = client.command("summarizeAbout", uri=uri, range=range, query="fares")
    assert result["text"] == nutgraf.summarize(ENGLISH, format="markdown", query="fares").text
    assert client.shown.read_text().startswith("Summary of note.md, about “fares”\n")


def test_without_a_question_the_keywords_are_offered(client):
    client.configure(extractor="fixed:words=ferry,fares")
    client.replies["window/showMessageRequest"] = {"title": "fares"}
    client.act(client.open(ENGLISH), "Summarize about…")
    [question] = client.all("window/showMessageRequest")
    assert [choice["title"] for choice in question["actions"]] == ["ferry", "fares"]
    assert "about “fares”" in client.shown.read_text()


def test_a_selected_question_is_asked_of_the_rest(minimal):
    minimal.configure(sentences=1)
    question = "Do dogs travel?"
    uri = minimal.open(f"The ferry sails in May. Dogs travel free.\n\n{question}\n")
    minimal.act(uri, f"Summarize document about “{question}”", question)
    minimal.act(uri, "Summarize about…")
    assert minimal.messages[0] == "nutgraf: Dogs travel free."
    assert "select the words" in minimal.messages[1]


def test_what_a_user_forces_into_the_folder_of_results_outlives_the_server(connect):
    client = connect()
    uri = client.open(ENGLISH)
    client.command("keywords", uri=uri)
    untouched = client.shown
    client.command("summarize", uri=uri)
    client.shown.chmod(0o600)
    client.shown.write_text("My notes.")
    client.notify("textDocument/didSave", {"textDocument": {"uri": client.shown.as_uri()}})
    (copy := client.shown.with_name("mine.txt")).write_text("More notes.")
    assert client.stop() == 0
    assert (client.shown.read_text(), copy.read_text()) == ("My notes.", "More notes.")
    assert not untouched.exists()
    assert "temporary folder" in client.messages[0]


def test_text_that_is_extracted_from_a_file_leads_to_the_file_alone(client):
    (path := client.folder / "a.eml").write_text("Subject: Ferry\n\nThe ferry sails in May.\n")
    client.command("summarize", uri=path.as_uri())
    [link] = client.request(
        "textDocument/documentLink", {"textDocument": {"uri": client.open_shown()}}
    )
    assert link["target"] == path.as_uri()


def test_in_an_open_message_positions_are_those_of_the_buffer(client):
    uri = client.open("From: desk@example.org\nSubject: Ferry\n\nKeep the ferry.\n", "a.eml")
    [sentence] = client.command("summarize", uri=uri, ranker="starred", sentences=1)["sentences"]
    assert client.text_at(uri, sentence["range"]) == "Keep the ferry."
