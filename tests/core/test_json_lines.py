import gzip
import json
import select
import subprocess

import pytest

from nutgraf import NutgrafError, files

TEXTS = ["开往北岛的渡轮每晚十点起航。", "今年票价上涨了，岛上的居民并不满意。"] * 3
LINES = [json.dumps({"text": text}, ensure_ascii=False) for text in TEXTS]


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_file_is_read_however_it_was_saved(tmp_path, name, end, encoding):
    data = end.join(LINES).encode(encoding)
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    lines = list(files.json_lines(tmp_path / name))
    assert [(line.number, line.parse()["text"]) for line in lines] == list(enumerate(TEXTS, 1))


def test_a_damaged_byte_spoils_only_its_line(tmp_path):
    (path := tmp_path / "a.jsonl").write_bytes(b'"caf\xe9"\n' + "\n".join(LINES).encode())
    bad, *good = files.json_lines(path)
    assert [line.parse()["text"] for line in good] == TEXTS
    with pytest.raises(NutgrafError, match="character 5"):
        bad.parse()


def test_a_pipe_may_be_in_utf16(run):
    done = run("summarize", "--jsonl", "-", stdin="\r\n".join(LINES).encode("utf-16"))
    assert [json.loads(line)["text"] for line in done.stdout.splitlines()] == TEXTS


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz"])
@pytest.mark.parametrize("ending", ["£", "aa"])
def test_utf8_is_not_misjudged_by_a_sample_that_is_cut_or_plain(tmp_path, name, ending):
    texts = ["a" * ((1 << 20) - 2) + ending, "café"]
    data = "".join(f'"{text}"\n' for text in texts).encode()
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    assert [line.parse() for line in files.json_lines(tmp_path / name)] == texts


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_program_that_sends_a_line_and_waits_gets_its_answer(jobs):
    command = ["nutgraf", "summarize", "--jsonl", "-", "--jobs", jobs]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, **pipes) as process:
        for burst in 1, 40, 1, 3:
            process.stdin.write(b'"Ships sail."\n' * burst)
            for _ in range(burst):
                assert select.select([process.stdout], [], [], 60)[0]
                assert json.loads(process.stdout.readline())["text"] == "Ships sail."
