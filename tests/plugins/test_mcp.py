"""`nutgraf mcp`, as a process, through the SDK's own client."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, stdio_client

import nutgraf
from samples import CHINESE, ENGLISH

SECRET = "The password of the vault is swordfish."
PLANS = "# Plans\r\n\r\n| Plan | Price |\r\n|---|---|\r\n| Basic | $5 |\r\n| Team | $40 |\r\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (folder := outside / "notes").mkdir()
    (folder / "more").mkdir()
    (outside / "notes-private").mkdir()
    for secret in outside / "secret.md", outside / "notes-private/a.md", folder / ".env":
        secret.write_text(SECRET)
    (folder / "ferry.md").write_text(ENGLISH, "utf-8")
    (folder / "more" / "食堂.txt").write_bytes(CHINESE.encode("gbk"))
    (folder / "more" / "plans.md").write_bytes(PLANS.encode("utf-8-sig"))
    (folder / "more" / "broken.docx").write_bytes(b"not a zip")
    (folder / "link.md").symlink_to(outside / "secret.md")
    (folder / "hidden.md").symlink_to(folder / ".env")
    (folder / "up").symlink_to(outside)
    (folder / "loop.md").symlink_to(folder / "loop.md")
    os.mkfifo(folder / "pipe.md")
    return folder


@contextmanager
def serving(folder):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "nutgraf", "mcp", str(folder)], env=dict(os.environ)
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(
            Client(stdio_client(server), read_timeout_seconds=120)
        ) as client,
    ):
        yield portal, client


@pytest.fixture(scope="module")
def session(folder):
    with serving(folder) as session:
        yield session


@pytest.fixture
def call(session):
    """A tool's structured result, or else its error's text."""
    portal, client = session

    def call(tool, **arguments):
        result = portal.call(client.call_tool, tool, arguments)
        return result.content[0].text if result.is_error else result.structured_content

    return call


def lines_of(quote):
    return " ".join(ENGLISH.splitlines()[quote["line"] - 1 : quote["end_line"]])


def test_there_are_four_tools_that_only_read(session):
    portal, client = session
    tools = portal.call(client.list_tools).tools
    assert [tool.name for tool in tools] == ["summarize", "keywords", "outline", "ask"]
    assert all(tool.description and tool.annotations.read_only_hint for tool in tools)


def test_a_summary_is_python_s_with_the_lines_of_each_sentence(call, folder):
    quotes = call("summarize", path="ferry.md", sentences=3)["sentences"]
    expected = nutgraf.summarize(folder / "ferry.md", sentences=3)
    assert [quote["text"] for quote in quotes] == [sentence.text for sentence in expected]
    assert all(quote["text"] in lines_of(quote) for quote in quotes)


def test_keywords_come_with_their_lines(call, folder):
    (keyword,) = call("keywords", path=str(folder / "ferry.md"), count=1)["keywords"]
    lines = [ENGLISH.splitlines()[place["line"] - 1].lower() for place in keyword["places"]]
    assert lines and all(keyword["text"].split()[0].lower() in line for line in lines)


@pytest.mark.parametrize(
    "limit",
    [
        {"ignore": ["ferry"]},
        {"vocabulary": ["council", "fares", "volcano"]},
        {"max_words": 1},
        {"parts_of_speech": ["verb"]},
    ],
    ids=lambda limit: next(iter(limit)),
)
def test_keywords_take_python_s_limits(call, folder, limit):
    found = [each["text"] for each in call("keywords", path="ferry.md", **limit)["keywords"]]
    assert found == [each.text for each in nutgraf.keywords(folder / "ferry.md", **limit)]
    assert found != [each.text for each in nutgraf.keywords(folder / "ferry.md")]


def test_an_outline_has_a_file_s_sections_or_a_folder_s_files(call):
    section = call("outline", path="ferry.md")["sections"][1]
    assert lines_of(section).startswith("## A battery ship") and "Fares" not in lines_of(section)
    assert section["sentences"][0]["text"] in lines_of(section)
    listed = call("outline")
    assert [each["file"] for each in listed["sections"]] == [
        *("ferry.md", "more/plans.md", "more/食堂.txt")
    ]
    assert listed["note"] == "could not read more/broken.docx"


def test_a_question_is_answered_from_the_whole_folder(call):
    (row,) = call("ask", question="What is the price of the Team plan?", sentences=1)["sentences"]
    assert (row["file"], row["line"], row["end_line"]) == ("more/plans.md", 6, 6)
    assert "亏损" in call("ask", question="每月亏损多少？", sentences=1)["sentences"][0]["text"]


def test_the_score_shows_the_likeliest_answer(call):
    quotes = call("ask", question="When will the council review the ferry?")["sentences"]
    best = max(quotes, key=lambda quote: quote["score"])
    assert "after two years" in best["text"] and best != quotes[0]


def test_a_question_with_no_subject_is_pointed_out(call):
    assert "no subject" in call("ask", question="???", path="ferry.md")["note"]
    assert call("ask", question="fares", path="ferry.md")["note"] == ""


def test_a_changed_file_is_read_again(call, folder):
    for text in "The pier opens in May.", "The pier opens in August.":
        (folder / "news.txt").write_text(text)
        assert call("ask", question="pier", path="news.txt")["sentences"][0]["text"] == text
    (folder / "news.txt").unlink()


def test_a_question_finds_nothing_that_is_hidden_or_linked_from_outside(call):
    result = call("ask", question="vault password swordfish")
    assert result["sentences"] == [] and "nothing in the text matches" in result["note"]


@pytest.mark.parametrize("tool", ["summarize", "keywords", "outline", "ask"])
def test_only_the_folder_s_own_documents_are_served(call, folder, tool):
    question = {"question": "password"} if tool == "ask" else {}
    for path in [
        *("../secret.md", "..", "../notes-private/a.md", str(folder.parent / "secret.md")),
        *("link.md", "up", "up/secret.md", "more/../../secret.md", ".env", "hidden.md"),
        *("../missing.md", "missing.md", "loop.md", "pipe.md"),
    ]:
        assert f"{path!r} is no document or subfolder" in call(tool, path=path, **question)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"path": "more/broken.docx"}, "broken.docx: "),
        ({"path": "a\0b"}, "cannot be read"),
        ({"path": "ferry.md", "sentences": 0}, "greater than or equal to 1"),
        ({"path": "ferry.md", "sentences": 1, "words": 9}, "one budget at a time"),
    ],
)
def test_a_mistake_is_explained(call, arguments, message):
    assert message in call("summarize", **arguments)


def test_a_missing_folder_or_extra_gets_one_line(tmp_path):
    script = "import sys; sys.modules['mcp'] = None; import nutgraf.__main__"
    for folder, message in (tmp_path / "gone", "is not a folder"), (tmp_path, '".[mcp]"'):
        command = [sys.executable, "-c", script, "mcp", folder]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == 2 and message in done.stderr and done.stderr.count("\n") == 1


def test_the_folder_s_settings_apply_where_the_assistant_gives_none(tmp_path):
    (tmp_path / "a.md").write_text(ENGLISH, "utf-8")
    (tmp_path / "nutgraf.toml").write_text('sentences = 1\ncount = 2\nvocabulary = ["Cabins"]')
    with serving(tmp_path) as (portal, client):

        def texts(tool, field, **arguments):
            result = portal.call(client.call_tool, tool, {"path": "a.md", **arguments})
            return [each["text"] for each in result.structured_content[field]]

        assert texts("keywords", "keywords") == ["Cabins"]
        assert len(texts("keywords", "keywords", vocabulary=["pier", "ship", "ferry"])) == 2
        assert len(texts("summarize", "sentences")) == 1
        assert len(texts("summarize", "sentences", words=200)) > 1
