"""Positions, faulty plugins, cancellation, and a long life."""

import random
import signal

import psutil
import pytest

import nutgraf
from lsp_server.client import FULL, PATIENCE, ResponseError
from samples import CHINESE, ENGLISH

AWKWARD = (
    "😀 Drop é\u2028this one.\r\n\r\n\x0cDrop \ud800 it. Keep 𠮷 the 😀 ferry.\r\r"
    "😀删去这句。留下这句。\n\nDrop the last ferry"
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_positions_are_right_in_an_unsaved_buffer(connect, encoding):
    chosen = {"ranker": "starred", "selector": "positive", "sentences": 9}
    client = connect(FULL, encoding=encoding, options={**chosen, "extractor": "fixed:words=ferry"})
    assert client.capabilities["positionEncoding"] == encoding
    uri = client.open(AWKWARD, "untitled:Untitled-1", "markdown")
    sentences = client.command("summarize", uri=uri)["sentences"]
    assert [client.text_at(uri, s["range"]) for s in sentences] == [
        "Keep 𠮷 the 😀 ferry.",
        "留下这句。",
    ]
    assert client.text_at(uri, client.ask("hover", uri, "ferry")["range"]) == "ferry"
    assert client.ask("hover", uri, " ferry") is None

    beyond = {"start": {"line": 6, "character": 0}, "end": {"line": 6, "character": 999}}
    found = client.command("summarize", uri=uri, range=beyond, ranker="last", selector="top")
    assert found["text"] == "Drop the last ferry"
    after = client.act(uri, "Replace selection with summary", "😀删去这句。留下这句。")
    assert after == AWKWARD.replace("😀删去这句。", "")


@pytest.mark.parametrize(
    ("ranker", "said"),
    [
        ("faulty", "out of cheese"),
        ("faulty:fault=exit", "SystemExit"),
        ("faulty:fault=interrupt", "KeyboardInterrupt"),
        ("faulty:fault=input", "EOFError"),
        ("faulty:fault=print", "printed: Content-Length"),
        ("unimportable", "failed to load"),
    ],
)
def test_a_faulty_plugin_is_named_and_the_server_carries_on(any_client, ranker, said):
    uri = any_client.open(ENGLISH)
    any_client.command("summarize", uri=uri, ranker=ranker)
    assert f"ranker '{ranker.partition(':')[0]}'" in any_client.messages[0]
    assert said in any_client.messages[0]
    assert any_client.command("summarize", uri=uri)["text"]


def test_a_faulty_extractor_is_named_once_for_all_hovers_and_spares_summaries(client):
    client.configure(extractor="faulty")
    uri = client.open(ENGLISH)
    assert [client.ask("hover", uri, offset) for offset in (60, 70, 80)] == [None] * 3
    [message] = client.messages
    assert "extractor 'faulty'" in message
    assert client.command("summarize", uri=uri)["text"]


def progress(client, kind):
    return [each for each in client.all("$/progress") if each["value"]["kind"] == kind]


@pytest.mark.parametrize("cancelled", ["request", "progress"])
def test_slow_work_shows_progress_and_once_cancelled_edits_nothing(connect, cancelled):
    client = connect()
    uri = client.open(ENGLISH)
    command = {"command": "nutgraf.shorten", "arguments": [{"uri": uri, "ranker": "gated"}]}
    request = client.start("workspace/executeCommand", command)
    [*_, begun] = client.until(
        lambda: [each for each in client.all("$/progress") if "'gated'" in str(each)]
    )
    client.until(lambda: any("ranker 'gated' is slow" in each for each in client.messages))
    assert client.command("summarize", uri=uri)["text"], "the server answers meanwhile"
    if cancelled == "request":
        client.notify("$/cancelRequest", {"id": request})
    else:
        client.notify("window/workDoneProgress/cancel", {"token": begun["token"]})
    with pytest.raises(ResponseError) as caught:
        client.finish(request)
    assert caught.value.code == -32800
    client.until(lambda: begun["token"] in [each["token"] for each in progress(client, "end")])
    (client.folder / "go").touch()
    client.until((client.folder / "gone").exists)
    client.command("summarize", uri=uri)
    assert not client.all("workspace/applyEdit")


def test_stuck_plugins_time_out_and_do_not_hold_up_others_or_the_exit(connect):
    client = connect({})
    uri = client.open(ENGLISH)
    client.command("summarize", uri=uri)
    argument = {"uri": uri, "ranker": "gated", "timeout": 0.5}
    command = {"command": "nutgraf.summarize", "arguments": [argument]}
    for request in [client.start("workspace/executeCommand", command) for _ in range(40)]:
        assert client.finish(request) is None
    assert any("ranker 'gated' gave no answer in 0.5 s" in each for each in client.messages)
    assert not client.all("window/workDoneProgress/create")
    assert client.command("summarize", uri=uri)["text"]
    assert client.stop() == 0


@pytest.mark.parametrize("ending", ["exit", "closed pipe", "signal"])
def test_temporary_files_are_removed_however_the_server_ends(connect, ending):
    client = connect()
    client.command("summarize", uri=client.open(ENGLISH))
    assert client.shown.is_relative_to(client.temporary)
    if ending == "exit":
        assert client.stop() == 0
    elif ending == "signal":
        client.process.send_signal(signal.SIGTERM)
    else:
        client.process.stdin.close()
    client.process.wait(PATIENCE)
    assert not list(client.temporary.iterdir())


def test_typing_and_listing_do_no_analysis_and_a_version_is_tokenized_once(client):
    client.configure(tokenizer="logged")
    uri, log = client.open(ENGLISH), client.folder / "tokenized"
    for letter in "typing":
        client.change(uri, client.texts[uri] + letter)
        client.actions(uri, (80, 80))
    assert not log.exists()
    for _ in range(2):
        assert client.ask("hover", uri, 3)
        client.command("summarize", uri=uri)
        client.outline(uri)
    assert log.read_text() == "once\n"


def test_two_thousand_random_steps_end_with_the_right_text_and_no_growth(connect):
    client, chance = connect(), random.Random(4)
    start = ENGLISH + "\n" + CHINESE
    uri, server = client.open(start), psutil.Process(client.process.pid)
    pieces = ["😀", "\r\n", "\n\n", "\u2028", "。", ". The ", "*", "`", "\n# ", "\n- ", "ferry", ""]
    memory = []
    for step in range(2000):
        text = client.texts[uri]
        places = [n for n in range(len(text) + 1) if text[n - 1 : n + 1] != "\r\n"]
        first, last = sorted(chance.choices(places, k=2))
        kind = chance.random()
        if not 1000 < len(text) < 4000:
            client.change(uri, start)
        elif kind < 0.4:
            client.change(uri, text[:first] + chance.choice(pieces) + text[first + step % 3 :])
        elif kind < 0.7:
            client.ask(chance.choice(["hover", "documentHighlight"]), uri, first)
        else:
            actions = client.actions(uri, (first, chance.choice([first, last])))
            client.perform(chance.choice(list(actions.values())))
        # By the first of these, all that is loaded on first use has been loaded.
        if step in (999, 1999):
            client.outline(uri)
            memory.append(server.memory_info().rss)

    result = client.command("summarize", uri=uri, ratio=1, ranker="lead", selector="top")
    text = client.texts[uri]
    assert len(result["sentences"]) > 5
    assert [s["text"] for s in result["sentences"]] == [
        s.text
        for s in nutgraf.summarize(
            text, format="markdown", ratio=1, ranker="lead", selector="top"
        ).sentences
    ]
    for sentence in result["sentences"]:
        assert client.text_at(uri, sentence["range"]) == text[sentence["start"] : sentence["end"]]
    assert memory[1] - memory[0] < 3 << 20
    assert len(list(client.shown.parent.iterdir())) <= 100


def test_work_on_text_that_has_changed_is_dropped(connect):
    client = connect(options={"ranker": "gated"})
    uri = client.open(ENGLISH)
    old = client.start("textDocument/documentSymbol", {"textDocument": {"uri": uri}})
    client.until((client.folder / "waiting").exists)
    client.change(uri, "# New\n\nAll is new.\n")
    assert client.finish(old) is None, "at once, though the plugin has not returned"
    (client.folder / "go").touch()
    assert client.outline(uri)[0]["detail"] == "All is new."


def test_many_files_at_once_take_few_threads(connect):
    client = connect()
    client.outline(client.open(ENGLISH))
    server = psutil.Process(client.process.pid)
    before = server.num_threads()
    uris = [client.open(ENGLISH, f"{number}.md") for number in range(200)]
    asked = [
        client.start("textDocument/documentSymbol", {"textDocument": {"uri": u}}) for u in uris
    ]
    assert all(client.finish(request) for request in asked)
    assert server.num_threads() - before < 16
