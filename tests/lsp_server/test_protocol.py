"""What the protocol asks of a server, and what particular editors need besides."""

import pytest

from lsp_server.client import FULL, ResponseError
from samples import ENGLISH


def test_unknown_values_of_enumerations_are_passed_over(connect):
    client = connect(
        {
            "workspace": {
                "workspaceEdit": {"resourceOperations": ["copy"], "failureHandling": "x"}
            },
            "textDocument": {
                "hover": {"contentFormat": ["asciidoc", "markdown"]},
                "documentSymbol": {"symbolKind": {"valueSet": [1, 99]}},
                "publishDiagnostics": {"tagSupport": {"valueSet": [7]}},
            },
        }
    )
    uri = client.open(ENGLISH)
    assert client.ask("hover", uri, 3)["contents"]["kind"] == "markdown"
    assert client.actions(uri, triggerKind=9)


def test_the_first_hover_format_is_the_preferred_one(connect):
    client = connect({"textDocument": {"hover": {"contentFormat": ["plaintext", "markdown"]}}})
    assert client.ask("hover", client.open(ENGLISH), 3)["contents"]["kind"] == "plaintext"


def test_a_request_after_shutdown_is_invalid(connect):
    client = connect()
    uri = client.open(ENGLISH)
    client.request("shutdown", None)
    with pytest.raises(ResponseError) as caught:
        client.outline(uri)
    assert caught.value.code == -32600
    client.notify("exit", None)
    assert client.process.wait() == 0


def test_localhost_is_this_machine(client):
    (path := client.folder / "a.txt").write_text("The ferry sails. The ferry is late.")
    (client.folder / "nutgraf.toml").write_text('ranker = "last"\nselector = "top"\nsentences = 1')
    uri = path.as_uri().replace("file://", "file://localhost")
    assert client.command("summarize", uri=uri)["text"] == "The ferry is late."
    client.open("Only this is open.", path.as_uri())
    assert client.command("summarize", uri=uri)["text"] == "Only this is open."


@pytest.mark.parametrize(
    ("name", "language", "is_prose"),
    [
        ("ci.yaml", "text", False),
        ("rows.csv", "plaintext", False),
        (".clang-format", "text", False),
        ("untitled:1", "yaml", False),
        ("README", "text", True),
        ("notes.TXT", "plaintext", True),
        ("notes.md", "text", True),
        ("untitled:1", "plaintext", True),
    ],
)
def test_data_that_an_editor_calls_text_is_not_edited(client, name, language, is_prose):
    text = "The ferry sails tonight. It is late again. Nobody knows why.\n"
    uri = client.open(text, name, language)
    assert ("Shorten to half" in client.actions(uri)) == is_prose
    client.command("shorten", uri=uri)
    assert (client.texts[uri] != text) == is_prose


def test_an_editor_that_answers_questions_without_saying_so_is_asked(connect):
    client = connect({**FULL, "window": {}}, name="Eglot")
    actions = client.actions(client.open(ENGLISH))
    assert "Summarize with…" in actions
    assert "command" in actions["Shorten to half"], "it cannot answer while it waits to resolve"
