"""What `chat` does when a server fails, and where the text and the key may go."""

import logging
import pickle
import socket
import sys
import traceback

import pytest

import nutgraf
from chat_servers import Answer, ScriptedServer, completion, failure
from nutgraf import NutgrafError, NutgrafWarning, UsageError
from nutgraf.testing import check_plugin

TEXT = (
    "The town library will open on Sundays from March. The board agreed to the change after 900"
    " readers signed a petition. Sunday opening will cost $40,000 a year, mostly in wages."
    " Dr. Okafor expects students to be the main visitors. The café will not open."
)
GOOD = "From March, the town library will open on Sundays."
KEY = "sk-test-4f9a1c77e2b04d"


def rewritten(server, options="", **arguments):
    return nutgraf.summarize(TEXT, rewriter=server.plugin + options, **arguments).text


@pytest.mark.parametrize(
    "first",
    [
        failure(429, "slow down"),
        failure(503, "loading the model"),
        completion(""),
        completion(None, reasoning_content="Let me see."),
        completion("<think>The user wants", "length"),
        completion("From March, the town", "length"),
        Answer(200, b"<html>Welcome</html>"),
        Answer(200, {"choices": []}),
        Answer(200, {"choices": [{"message": {"content": 7}}]}),
        Answer(200, [1]),
    ],
)
def test_a_passing_failure_is_retried(first):
    with ScriptedServer(first, GOOD) as server:
        assert rewritten(server) == GOOD
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("answer", "kind", "message", "requests"),
    [
        (failure(429, "slow down"), NutgrafError, "too many requests.*slow down", 3),
        (failure(500, "out of\nmemory"), NutgrafError, "error 500: out of memory", 3),
        (failure(400, "context too long"), NutgrafError, "error 400: context too long", 1),
        (failure(401, "bad key"), UsageError, "check the key in OPENAI_API_KEY", 1),
        (failure(404, "not found"), UsageError, "no model 'scripted'", 1),
        (completion(" "), NutgrafError, "empty reply", 3),
        (completion("<think>Hm", "length"), NutgrafError, "cut the reply off", 3),
        (completion("", "content_filter"), NutgrafError, "declined", 1),
        (completion(None, refusal="I cannot."), NutgrafError, "declined the text: I cannot", 1),
        (Answer(200, b'{"choices": [{"mess'), NutgrafError, "other than a chat completion", 3),
    ],
)
@pytest.mark.parametrize("stage", ["rewriter", "ranker"])
def test_a_lasting_failure_is_one_clear_line(stage, answer, kind, message, requests):
    with ScriptedServer(answer) as server, pytest.raises(kind, match=message) as caught:
        nutgraf.summarize(TEXT, **{stage: server.plugin})
    assert type(caught.value) is kind and server.url in str(caught.value)
    assert len(server.requests) == requests


def test_a_silent_server_times_out():
    server = ScriptedServer(Answer(200, b"", is_late=True))
    with server, pytest.raises(NutgrafError, match=r"did not answer in 0\.2 s"):
        rewritten(server, ",timeout=0.2,retries=0")


def test_a_refused_connection_is_named():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        plugin = f"chat:url=http://127.0.0.1:{closed.getsockname()[1]}/v1,model=m,retries=0"
        with pytest.raises(NutgrafError, match="cannot be reached"):
            nutgraf.summarize(TEXT, rewriter=plugin)


def test_a_model_that_ran_out_while_reasoning_gets_more_tokens():
    with ScriptedServer(completion("<think>Hm", "length"), f"<think>Hm.</think>{GOOD}") as server:
        assert rewritten(server) == GOOD
    assert server.requests[1]["max_tokens"] > server.requests[0]["max_tokens"] + 4000


def test_a_long_reply_that_is_cut_off_loses_its_last_sentence():
    with ScriptedServer(completion(f"{GOOD} The café will", "length")) as server:
        assert rewritten(server, words=12) == GOOD


def test_a_server_that_refuses_max_tokens_is_asked_in_the_newer_way():
    with ScriptedServer(failure(400, "unsupported", param="max_tokens"), GOOD) as server:
        assert rewritten(server) == GOOD
    assert set(server.requests[1]) == {"model", "messages", "max_completion_tokens"}


@pytest.mark.parametrize(
    "reply",
    [
        f"<think>The library will open on Sundays from March.</think>\n{GOOD}",
        f"The library will open on Sundays from March.</think>{GOOD}",
        f"Here is a summary of the document:\n\n- {GOOD}",
        f"## Summary\n1. {GOOD.replace('March', '**March**')}\n\nI hope this helps!",
        f"**Summary:** {GOOD} {GOOD}",
    ],
)
def test_only_the_summary_is_kept_of_a_reply(reply):
    with ScriptedServer(reply) as server:
        assert rewritten(server, sentences=3) == GOOD


def test_a_reply_about_something_else_leaves_the_extract():
    server = ScriptedServer("Bananas ripen faster in paper bags.")
    with server, pytest.warns(NutgrafWarning, match="the summary is an extract"):
        assert rewritten(server) == nutgraf.summarize(TEXT).text


@pytest.mark.parametrize("budget", [{"sentences": 2}, {"words": 18}, {"chars": 60}])
def test_a_reply_that_is_too_long_is_held_to_the_budget(budget):
    with ScriptedServer(f"{GOOD} It will cost $90,000 a year in wages. {TEXT}") as server:
        summary = nutgraf.summarize(TEXT, rewriter=server.plugin, **budget)
    sizes = len(summary.statements), nutgraf.count_words(summary.text), len(summary.text)
    [(unit, limit)] = budget.items()
    assert dict(zip(("sentences", "words", "chars"), sizes, strict=True))[unit] <= limit
    assert summary.text.startswith(GOOD) and "90,000" not in summary.text


def test_a_wrong_sentence_is_replaced_by_its_source():
    with ScriptedServer(f"{GOOD} The café will open.") as server:
        summary = nutgraf.summarize(TEXT, sentences=2, rewriter=server.plugin)
    assert summary.text == f"{GOOD} The café will not open."
    assert [[each.index for each in s.sentences] for s in summary.statements] == [[0], [4]]


def test_what_the_model_writes_stays_text():
    with ScriptedServer(f"{GOOD[:-1]} <img src=x>\x1b[m.") as server:
        summary = nutgraf.summarize(TEXT, rewriter=server.plugin)
    assert "&lt;img" in summary._repr_html_() and "\x1b" not in summary.text


def test_a_long_document_is_cut_before_it_is_sent():
    book = " ".join(f"Ship {n} left the harbour with {n + 7} sailors." for n in range(2000))
    with ScriptedServer("Ship 0 left with 7 sailors.") as server:
        summary = nutgraf.summarize(book, ranker="lead", rewriter=f"{server.plugin},reads=300")
    assert summary.text == "Ship 0 left with 7 sailors."
    assert nutgraf.count_words(server.prompt) < 370


class TestPrivacy:
    def test_the_key_comes_from_the_environment_and_none_is_needed(self, monkeypatch):
        monkeypatch.delenv("OPENAI_API_KEY", raising=False)
        monkeypatch.setenv("OTHER_KEY", f"{KEY}\n")
        with ScriptedServer(GOOD) as server:
            assert rewritten(server) == rewritten(server, ",key_variable=OTHER_KEY") == GOOD
        assert server.headers[1]["authorization"] == f"Bearer {KEY}"

    @pytest.mark.parametrize("status", [400, 401, 404, 500])
    def test_the_key_is_in_no_error_log_or_pickle(self, status, monkeypatch, caplog):
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        caplog.set_level(logging.DEBUG)
        with ScriptedServer(failure(status, f"wrong key {KEY}")) as server:
            pipeline = nutgraf.Pipeline(rewriter=server.plugin)
            with pytest.raises(NutgrafError) as caught:
                pipeline.summarize(TEXT)
        error = caught.value
        assert error.__context__ is None
        assert KEY not in "".join([*traceback.format_exception(error), caplog.text])
        assert KEY.encode() not in pickle.dumps((error, pipeline))

    def test_a_key_that_no_header_can_hold_is_not_shown(self, monkeypatch):
        monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\nmore")
        with ScriptedServer(GOOD) as server, pytest.raises(UsageError) as caught:
            rewritten(server)
        assert KEY not in str(caught.value)

    def test_the_environment_cannot_send_the_text_elsewhere(self, monkeypatch):
        with ScriptedServer(GOOD) as named, ScriptedServer(GOOD) as other:
            for name in "OPENAI_BASE_URL", "http_proxy", "HTTP_PROXY", "ALL_PROXY":
                monkeypatch.setenv(name, other.url.removesuffix("/v1"))
            for name in "no_proxy", "NO_PROXY":
                monkeypatch.delenv(name, raising=False)
            assert rewritten(named) == GOOD
            with pytest.raises(UsageError, match="needs a url"):
                nutgraf.summarize(TEXT, rewriter="chat:model=m")
        assert other.requests == []

    def test_a_redirect_is_not_followed(self):
        with ScriptedServer(GOOD) as other:
            redirect = Answer(307, b"", (("location", f"{other.url}/chat/completions"),))
            with ScriptedServer(redirect) as named, pytest.raises(UsageError, match="redirects"):
                rewritten(named)
        assert other.requests == []

    @pytest.mark.parametrize("url", ["{host}/v1", "ftp://{host}", "http://me:secret@{host}/v1"])
    def test_a_wrong_address_is_refused_and_not_shown(self, url):
        with ScriptedServer(GOOD) as server, pytest.raises(UsageError, match="url") as caught:
            address = url.format(host=f"127.0.0.1:{server.server_port}")
            nutgraf.Pipeline(rewriter=f"chat:url={address},model=m")
        assert "secret" not in str(caught.value)

    @pytest.mark.parametrize(
        "setting",
        [
            'rewriter = "{chat}"',
            'ranker = "{chat}"',
            'ranker = "chat: url = {url}"',
            'ranker = "blend:{chat}"',
            'ranker = "blend:chat=1,lead=1"',
            'ranker = "chat"',
            'plugins = ["{chat}"]',
            'rewriter = "local:model=."',
        ],
    )
    def test_a_project_file_names_no_address_and_no_model(self, setting, run, tmp_path):
        with ScriptedServer(GOOD) as server:
            text = setting.format(chat=server.plugin, url=server.url)
            (tmp_path / "nutgraf.toml").write_text(text)
            done = run("summarize", stdin=TEXT)
        assert (done.returncode, done.stdout, server.requests) == (2, "", [])


@pytest.mark.filterwarnings("ignore::nutgraf.NutgrafWarning")
def test_both_plugins_keep_the_contract_when_replies_are_half_wrong():
    with ScriptedServer(f"{GOOD} The library board met on days 2, 77. 图书馆周日开放。") as server:
        check_plugin(server.plugin)


def test_without_the_client_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with ScriptedServer(GOOD) as server, pytest.raises(UsageError, match=r"\.\[chat\]"):
        rewritten(server)


class TestRanker:
    def picks(self, reply, text=TEXT, **arguments):
        with ScriptedServer(reply) as server:
            summary = nutgraf.summarize(text, ranker=server.plugin, **arguments)
        return [sentence.index for sentence in summary]

    @pytest.mark.parametrize(
        "reply",
        [
            "5, 4",
            "[4, 5]",
            "The 2 best sentences are 4 and 5.",
            "<think>1, 2 or 3?</think>4,5",
            "1. [5] The café\n2. [4] Dr. Okafor, not the 900 readers",
            "1. Sentence 5\n2. Sentence 4",
            "5. The café, for its 3 cooks\n4. Dr. Okafor",
            "4\n5",
            "第4句和第5句",
            "5, 5, 4, 1",
        ],
    )
    @pytest.mark.filterwarnings("error::nutgraf.NutgrafWarning")
    def test_numbers_are_found_however_they_are_wrapped(self, reply):
        assert self.picks(reply, sentences=2) == [3, 4]

    @pytest.mark.parametrize("reply", ["0, 99", "-1", "I like them all."])
    def test_without_usable_numbers_the_default_chooses(self, reply):
        with pytest.warns(NutgrafWarning, match="default ranker's order"):
            picks = self.picks(reply, sentences=2)
        assert picks == [each.index for each in nutgraf.summarize(TEXT, sentences=2)]

    def test_a_missing_number_is_made_up_by_the_default(self):
        by_default = [each.index for each in nutgraf.summarize(TEXT, sentences=2)]
        with pytest.warns(NutgrafWarning, match="1 of 2"):
            other, pick = self.picks("5, 77", sentences=2)
        assert pick == 4 and other in by_default

    def test_picks_that_are_alike_both_survive(self):
        text = f"{TEXT} The town library will open on Sundays from March onwards."
        assert self.picks("1, 6", text, sentences=2) == [0, 5]

    def test_a_number_counts_through_the_shortlist(self):
        book = " ".join(f"Ship {n} left the harbour with {n + 7} sailors." for n in range(2000))
        with ScriptedServer("9") as server:
            summary = nutgraf.summarize(book, sentences=1, ranker=f"{server.plugin},reads=200")
        assert f"[9] {summary.text}\n" in server.prompt and "[40]" not in server.prompt

    def test_a_number_counts_within_a_span(self):
        assert self.picks("1", sentences=1, span=(TEXT.index("Dr."), len(TEXT))) == [3]

    @pytest.mark.parametrize("jobs", [1, 2])
    def test_the_shell_gives_the_notice_as_a_line_for_each_file(self, jobs, run, tmp_path):
        for name in "ab":
            (tmp_path / f"{name}.txt").write_text(TEXT, "utf-8")
        with ScriptedServer("99") as server:
            done = run("summarize", ".", "--jobs", jobs, "--ranker", server.plugin)
        assert done.returncode == 0
        lines = done.stderr.splitlines()
        assert [line.split(": ")[1] for line in lines] == ["a.txt", "b.txt"]
        assert all("out of range" in line for line in lines)

    def test_other_commands_give_the_notice_as_a_line_too(self, run):
        with ScriptedServer("99") as server:
            done = run("explain", "-o", "page.html", "--ranker", server.plugin, stdin=TEXT)
        assert done.returncode == 0 and done.stderr.startswith("nutgraf: the model's sentence")
