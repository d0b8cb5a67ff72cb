"""The index of the workspace: symbols by keyword, and related notes."""

import psutil
import pytest

import nutgraf
from lsp_server.client import FULL
from samples import CHINESE, ENGLISH

NOTES = {
    "ferry.md": ENGLISH,
    "travel/fares.md": "# Island fares\n\n😀 Fares on the night ferry will rise, the council says.",
    "travel/trains.rst": "Trains\n======\n\nThe sleeper train leaves Oslo at nine. Berths are few.",
    "bread.txt": "Sourdough needs a lively starter. Feed the starter with rye flour daily.",
    "食堂.md": CHINESE,
    "brot.txt": "Die Bäckereien der Stadt sind am Sonntag nicht geöffnet, und das ist schade.",
    "build/copy.md": "Sourdough is ignored here.",
    "sourdough.py": "sourdough = 1",
    "empty.md": "",
    "binary.txt": "\0\1\2\3\0\0",
    ".gitignore": "build/",
}


@pytest.fixture
def workspace(connect, tmp_path):
    for name, text in NOTES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    return connect


def found(client, query):
    return [symbol["containerName"] for symbol in client.symbols(query)]


def test_symbols_find_documents_by_keyword(workspace):
    client = workspace()
    assert found(client, "sourdough") == ["bread.txt"]
    assert found(client, "FARE") == ["travel/fares.md", "ferry.md"]
    assert found(client, "sleeper trains") == ["travel/trains.rst"]
    assert found(client, "bäckereien") == ["brot.txt"]
    assert found(client, nutgraf.keywords(CHINESE)[0].text) == ["食堂.md"]
    assert found(client, "sleeper ferry") == found(client, "zebra") == found(client, "(*") == []
    assert len(found(client, "")) == 6
    assert not client.messages

    [symbol] = client.symbols("lively sourd")
    assert symbol["name"] == "lively sourdough — bread"
    [symbol] = client.symbols("rise")
    assert symbol["name"] == "rise — Island fares"
    assert symbol["location"]["uri"] == (client.folder / "travel" / "fares.md").as_uri()
    assert symbol["location"]["range"]["start"] == {"line": 2, "character": 33}


def test_the_index_begins_at_its_first_use_and_reads_only_changed_files_again(workspace):
    client = workspace(FULL, options={"tokenizer": "logged"})
    log = client.folder / "tokenized"

    def reads_for(query, expected):
        log.write_text("")
        client.until(lambda: found(client, query) == expected)
        searches = client.sent.count("workspace/symbol")
        client.sent.clear()
        return len(log.read_text().split()) - searches  # each query is tokenized too

    client.actions(client.open(ENGLISH, "ferry.md"), (3, 3))
    assert not log.exists()
    assert reads_for("sourdough", ["bread.txt"]) >= 6
    assert reads_for("sourdough", ["bread.txt"]) == 0
    (client.folder / "travel" / "trains.rst").write_text("We ate sourdough.")
    (client.folder / "bread.txt").unlink()
    assert reads_for("sourdough", ["travel/trains.rst"]) == 1
    (client.folder / ".gitignore").write_text("travel/")
    assert reads_for("sourdough", ["build/copy.md"]) == 1

    (path := client.folder / "ferry.md").write_text("Zebras sail.")
    client.notify("textDocument/didSave", {"textDocument": {"uri": path.as_uri()}})
    assert found(client, "zebra") == ["ferry.md"]


def test_related_notes_come_with_their_key_sentences(workspace):
    client = workspace()
    uri = client.open(NOTES["travel/fares.md"], "travel/fares.md")
    [related] = client.perform(client.actions(uri, (30, 30))["Related notes"])
    [key] = nutgraf.summarize(ENGLISH, format="markdown", sentences=1)
    title = ENGLISH.splitlines()[0].removeprefix("# ")
    assert (related["title"], related["sentence"]) == (title, key.text)
    assert client.shown.read_text() == f"Notes related to fares.md\n\n{title} (ferry.md)\n{key}\n"
    source, page = client.open(ENGLISH, "ferry.md"), client.open_shown()
    assert client.ask("definition", page, title)["uri"] == related["uri"] == source
    place = client.ask("definition", page, key.text)
    assert client.text_at(source, place["range"]) == ENGLISH[key.start : key.end]

    unsaved = client.open("Rye flour makes a good starter.", "untitled:1")
    assert [note["title"] for note in client.command("relatedNotes", uri=unsaved)] == ["bread"]
    client.change(unsaved, "Quantum zebras.")
    assert client.command("relatedNotes", uri=unsaved) == []
    assert "no note in the workspace resembles" in client.messages[0]


def test_an_empty_workspace_has_nothing(connect):
    client = connect()
    assert client.symbols("ferry") == client.symbols("") == []
    assert client.command("relatedNotes", uri=client.open(ENGLISH)) == []


def test_many_notes_are_read_by_workers_that_then_end(connect, tmp_path):
    for number in range(1000):
        (tmp_path / f"{number}.md").write_text(f"The ferry calls at port{number} today.")
    client = connect()
    assert found(client, "port987") == ["987.md"]
    children = psutil.Process(client.process.pid).children()
    assert not [child for child in children if "spawn_main" in str(child.cmdline())]
    assert not client.messages
