import gzip
import json
import os
import pty
import shlex
import signal
import subprocess
import sys
import termios
from contextlib import suppress

import pytest

import nutgraf
from nutgraf.cli.main import main
from samples import CHINESE, CHINESE_FILE, ENGLISH, ENGLISH_FILE

LEAD = "--ranker", "lead", "-n", "1"


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    """Like `run`, but in this process, which is much quicker."""
    monkeypatch.chdir(tmp_path)
    for name in "NO_COLOR", "FORCE_COLOR":
        monkeypatch.delenv(name, raising=False)

    def call(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as exit:
            status = exit.code
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return call


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def on_a_terminal(stream, *arguments):
    """What the command writes to a terminal on one stream, and to a pipe on the other."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: theirs}
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    with subprocess.Popen(["nutgraf", *map(str, arguments)], env=environment, **streams) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
            while more := terminal.read(4096):
                shown += more
        return shown.decode(), (process.stdout or process.stderr).read().decode()


class TestResults:
    @pytest.mark.parametrize("path", [ENGLISH_FILE, CHINESE_FILE])
    def test_they_are_the_librarys(self, call, path):
        for arguments, results in (
            (["summarize", "-n", 2], nutgraf.summarize(path, sentences=2).sentences),
            (["keywords", "-n", 4], nutgraf.keywords(path, count=4)),
            (["sentences"], nutgraf.sentences(path)),
        ):
            done = call(*arguments, path)
            assert (done.returncode, done.stderr) == (0, "")
            assert done.stdout.splitlines() == [result.text for result in results] != []

    @pytest.mark.parametrize("name", [[], ["-"]])
    def test_standard_input_is_read_whatever_the_locale(self, run, name):
        done = run("summarize", *name, stdin=CHINESE, env={"PYTHONIOENCODING": "ascii"})
        assert done.stdout.splitlines() == [s.text for s in nutgraf.summarize(CHINESE).sentences]

    def test_json_has_an_object_for_each_summary_sentence_or_keyword(self, call, write):
        name = write("note.txt", "The 🎉 pier is shut.\r\nThe pier opens in May.")
        [summary] = objects(call("summarize", name, "--json", *LEAD))
        assert (summary["text"], summary["language"]) == ("The 🎉 pier is shut.", "en")
        sentences = objects(call("sentences", name, "--json"))
        assert [(each["start"], each["end"]) for each in sentences] == [(0, 19), (21, 43)]
        [keyword] = objects(call("keywords", name, "--json", "-n", 1, "--extractor", "tfidf"))
        assert (keyword["text"], keyword["spans"]) == ("pier", [[0, 6, 10], [0, 25, 29]])

    @pytest.mark.parametrize("jobs", [[], ["--jobs", 2]])
    def test_each_file_has_its_own_and_a_bad_one_stops_nothing(self, run, write, jobs):
        names = write("a.txt", "Ships sail."), "gone.txt", write("b.txt", "Piers rot.")
        done = run("summarize", *names, *jobs)
        assert done.stdout == "==> a.txt <==\nShips sail.\n==> b.txt <==\nPiers rot.\n"
        assert done.stderr == "nutgraf: gone.txt: no such file or directory\n"
        assert done.returncode == 1

    def test_together_gives_one(self, call, write):
        names = [write("a.txt", "Ships sail."), write("b.txt", "Piers rot.")]
        [summary] = objects(call("summarize", *names, "--together", "--json", "-n", 2))
        assert [summary["files"][each["document"]] for each in summary["sentences"]] == names

    def test_query_and_known_reach_the_ranker(self, call, write):
        name, known = write("a.txt", "Ships sail. Piers rot."), write("known.txt", "Ships sail.")
        assert call("summarize", name, *LEAD).stdout == "Ships sail.\n"
        assert call("summarize", name, *LEAD, "--query", "pier").stdout == "Piers rot.\n"
        assert call("summarize", name, *LEAD, "--known", known).stdout == "Piers rot.\n"

    def test_an_empty_summary_says_why(self, call):
        done = call("summarize", ENGLISH_FILE, "--chars", 3)
        assert (done.returncode, done.stdout) == (0, "")
        assert "no sentence fits in 3 chars" in done.stderr

    @pytest.mark.parametrize("form", [[], ["--json"], ["--highlight"]])
    def test_no_control_character_reaches_the_terminal(self, call, write, form):
        names = [write("a\x1b[2J.txt", "Ships \x1b]0;title\x07 sail \x9b far.")] * 2
        done = call("summarize", *names, *form, "--encoding", "utf-8")
        assert "sail" in done.stdout and not set(done.stdout) & set("\x1b\x07\x9b")


class TestMistakes:
    @pytest.mark.parametrize("command", ["summarize", "keywords", "sentences"])
    @pytest.mark.parametrize(
        ("content", "words"),
        [(None, "no such file"), ("", "empty"), (" \n", "empty"), (bytes(range(256)), "binary")],
    )
    def test_a_bad_file_gets_one_line(self, call, write, command, content, words):
        done = call(command, "bad.txt" if content is None else write("bad.txt", content))
        [line] = done.stderr.splitlines()
        assert line.startswith("nutgraf: bad.txt: ") and words in line
        assert (done.returncode, done.stdout) == (1, "")

    def test_a_file_with_no_prose_is_bad_input(self, call, write):
        done = call("summarize", write("code.md", "```\nx = 1\n```\n"))
        assert (done.returncode, done.stdout) == (1, "") and "no prose" in done.stderr

    @pytest.mark.parametrize(
        ("arguments", "words"),
        [
            ("summarize --ranker nope", "lead, lexrank"),
            ("summarize --ranker lexrank:nope=1", "its options are threshold"),
            ("summarize --format nope", "markdown"),
            ("summarize -n 2 --words 9", "one budget at a time"),
            ("summarize -n 0", "above 0"),
            ("summarize -n many", "invalid int"),
            ("summarize --jobs 0", "jobs must be"),
            ("summarize --jsonl records.jsonl", "neither other files"),
            ("summarize --field body", "needs --jsonl"),
            ("summarize --highlight --json", "--highlight"),
            ("summarize --context 1", "needs --highlight"),
            ("keywords -n 0", "above 0"),
            ("keywords --extractor nope", "textrank"),
            ("plugins", "neither a plugin"),
            ("sumarize", "summarize"),
        ],
    )
    def test_bad_usage_gets_one_line(self, call, arguments, words):
        done = call(*arguments.split(), ENGLISH_FILE)
        [line] = done.stderr.splitlines()
        assert words in line and (done.returncode, done.stdout) == (2, "")

    def test_bad_usage_that_only_a_worker_meets_gets_one_line(self, run):
        records = json_lines(ENGLISH) * 500
        done = run("keywords", "-n", 0, "--jsonl", "-", "--jobs", 2, stdin=records)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)

    @pytest.mark.parametrize("jobs", ["1", "2"])
    @pytest.mark.parametrize(("ending", "status"), [("closed pipe", 0), ("Ctrl-C", 130)])
    def test_an_early_end_is_quiet(self, tmp_path, write, jobs, ending, status):
        name = write("many.jsonl", json_lines(ENGLISH) * 5000)
        with subprocess.Popen(
            ["nutgraf", "summarize", "--jsonl", name, "--jobs", jobs],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            assert json.loads(process.stdout.readline())["line"] == 1
            if ending == "Ctrl-C":
                os.killpg(process.pid, signal.SIGINT)
            else:
                process.stdout.close()
            _, errors = process.communicate(timeout=60)
        assert (process.returncode, errors.decode()) == (status, "")


class TestHelp:
    def test_the_overview_names_every_command(self, call):
        done = call("--help")
        assert all(f"\n  {name} " in done.stdout for name in nutgraf.installed("commands"))
        assert (done.returncode, call().returncode) == (0, 2)
        assert call("--version").stdout == f"nutgraf {nutgraf.__version__}\n"

    @pytest.mark.parametrize("command", nutgraf.installed("commands"))
    def test_each_command_has_examples_whose_options_exist(self, call, command):
        usage, _, examples = call(command, "--help").stdout.partition("examples:")
        assert f"nutgraf {command}" in examples
        for line in examples.replace("\\\n", "").splitlines():
            words = shlex.split(line) if line.strip().startswith(f"nutgraf {command}") else []
            assert all(word in usage for word in words if word.startswith("--"))


class TestRecords:
    @pytest.mark.parametrize("jobs", [1, 2])
    def test_they_keep_their_order_and_a_bad_one_its_place(self, run, jobs):
        good = json_lines(*({"id": n, "text": f"Ship {n} sails."} for n in range(200))).encode()
        bad = [b"{oops", b"[1]", b'{"id": "x"}', b'{"text": NaN}', b'"\xff"', b"[" * 100_000]
        done = run("summarize", "--jsonl", "-", "--jobs", jobs, stdin=b"\n".join([*bad, good]))
        answers = objects(done)
        assert [answer["line"] for answer in answers] == list(range(1, 207))
        assert all("error" in answer and "text" not in answer for answer in answers[:6])
        assert answers[2]["id"] == "x"
        expected = [(n, f"Ship {n} sails.") for n in range(200)]
        assert [(answer["id"], answer["text"]) for answer in answers[6:]] == expected
        assert done.stderr.splitlines() == [
            f"nutgraf: line {answer['line']}: {answer['error']}" for answer in answers[:6]
        ]
        assert done.returncode == 1

    def test_keywords_give_one_object_a_record(self, call, write):
        name = write("records.jsonl", json_lines({"body": ENGLISH}, CHINESE, {"body": ""}))
        done = call("keywords", "--jsonl", name, "--field", "body", "-n", 3)
        assert [[k["text"] for k in answer["keywords"]] for answer in objects(done)] == [
            [keyword.text for keyword in nutgraf.keywords(text, count=3)]
            for text in (ENGLISH, CHINESE, "")
        ]
        assert done.returncode == 0

    def test_a_mark_blank_lines_and_several_texts_are_understood(self, call, write):
        content = '\ufeff{"text": ["Ships sail.", "Piers rot."]}\r\n\r\n"Half \\ud800 a pair."'
        first, last = objects(call("summarize", "--jsonl", write("a.jsonl", content), "-n", 2))
        assert [sentence["document"] for sentence in first["sentences"]] == [0, 1]
        assert last["line"] == 3 and last["text"].endswith("a pair.")

    def test_a_line_over_the_size_limit_is_one_bad_record(self, call, write, monkeypatch):
        monkeypatch.setattr(nutgraf.files, "MAX_INPUT_SIZE", 100)
        name = write("a.jsonl", json_lines(ENGLISH, "Piers rot."))
        first, last = objects(call("summarize", "--jsonl", name))
        assert "limit" in first["error"] and last["text"] == "Piers rot."

    def test_a_truncated_archive_gives_what_it_holds_and_an_error(self, call, write):
        packed = gzip.compress(json_lines("Ships sail.", "Piers rot.").encode())
        done = call("summarize", "--jsonl", write("a.jsonl.gz", packed[:-4]))
        assert [answer["text"] for answer in objects(done)] == ["Ships sail.", "Piers rot."]
        assert done.returncode == 1 and "a.jsonl.gz: compressed file ended" in done.stderr

    def test_a_terminal_shows_progress(self, tmp_path, write):
        path = tmp_path / write("a.jsonl", json_lines("Ships sail.") * 3)
        shown, results = on_a_terminal("stderr", "summarize", "--jsonl", path)
        assert "3 documents" in shown and len(results.splitlines()) == 3


class TestHighlight:
    def test_it_marks_the_sentences_in_their_paragraphs(self, call, write):
        name = write("a.md", "# Port\n\nShips sail. Piers\n*rot*. Gulls cry.\n\n船开了。雨停了。")
        done = call("summarize", name, "--highlight", *LEAD, "--query", "pier")
        assert done.stdout == "Port\n\nShips sail. [[Piers rot.]] Gulls cry.\n\n船开了。雨停了。\n"

    def test_a_long_text_is_cut_to_the_context(self, call, write):
        name = write("a.txt", " ".join(f"Ship s{n} sails." for n in range(200)))
        arguments = "summarize", name, "--highlight", *LEAD, "--query", "s50"
        assert call(*arguments).stdout.count("sails") == 5
        assert call(*arguments, "--context", 0).stdout == "…\n\n[[Ship s50 sails.]]\n\n…\n"

    def test_a_terminal_gets_colour(self):
        shown, _ = on_a_terminal("stdout", "summarize", ENGLISH_FILE, "--highlight", *LEAD)
        assert "\x1b[30;43mThe night ferry" in shown and "save money.\x1b[0m Council" in shown

    def test_no_color_is_honoured(self, call, monkeypatch):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        monkeypatch.setenv("NO_COLOR", "1")
        assert "[[The night" in call("summarize", ENGLISH_FILE, "--highlight", *LEAD).stdout


class TestPlugins:
    def test_each_shows_its_hooks_options_and_distribution(self, call):
        shown = call("plugins", "lexrank", "selectors").stdout
        assert f"lexrank  (nutgraf {nutgraf.__version__})  hooks: rank" in shown
        assert "threshold=none" in shown and "damping=0.85" in shown
        assert "mmr" in shown and "luhn" not in shown

    def test_the_broken_ones_are_listed_with_the_reason(self, run, tmp_path, write):
        (tmp_path / "mixed-2.0.dist-info").mkdir()
        write("mixed-2.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: mixed\nVersion: 2.0\n")
        entries = "absent = gone:It\nquits = quits:It\ntypo = mixed:Typo\nneedy = mixed:Needy\n"
        write("mixed-2.0.dist-info/entry_points.txt", f"[nutgraf.rankers]\n{entries}")
        write("quits.py", "raise SystemExit('no licence')")
        write(
            "mixed.py",
            "from nutgraf import hookimpl\n"
            "class Typo:\n    ranks = hookimpl(lambda self: [])\n"
            "class Needy:\n    def __init__(self, path): ...\n    rank = hookimpl(lambda self: [])",
        )
        installed = {"PYTHONPATH": str(tmp_path)}
        done = run("plugins", "rankers", "--json", env=installed)
        errors = {each["name"]: each["error"] for each in objects(done) if each["error"]}
        assert errors.keys() == {"absent", "quits", "typo"} and done.returncode == 0
        assert "no licence" in errors["quits"] and "did you mean 'rank'" in errors["typo"]
        shown = run("plugins", "absent", "needy", env=installed).stdout
        assert "absent  (mixed 2.0)" in shown and "No module named 'gone'" in shown
        assert "path=(required)" in shown


def test_files_of_words_to_ignore_add_to_the_project_s(run, tmp_path):
    (tmp_path / "nutgraf.toml").write_text('ignore = ["午餐"]', "utf-8")
    (tmp_path / "a.txt").write_bytes("食堂\r\n\r\n街道\r\n".encode("gbk"))
    (tmp_path / "b.txt").write_text("老人", "utf-8-sig")
    done = run("keywords", CHINESE_FILE, "--ignore-file", "a.txt", "--ignore-file", "b.txt")
    wanted = nutgraf.keywords(CHINESE_FILE, ignore=["午餐", "食堂", "街道", "老人"])
    assert done.stdout.splitlines() == [keyword.text for keyword in wanted]


def test_parts_of_speech_may_be_repeated(run):
    repeated = run("keywords", ENGLISH_FILE, "--parts-of-speech=noun", "--parts-of-speech=verb")
    assert repeated.stdout == run("keywords", ENGLISH_FILE, "--parts-of-speech=noun,verb").stdout
    assert "ferry" in repeated.stdout
