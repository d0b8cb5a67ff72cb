import os
import resource
import stat
import subprocess
import threading

import pytest

from nutgraf import Background, NutgrafError, files
from samples import ENGLISH, ENGLISH_FILE, ROOT

WORDS = Background(2, ["pier"], [1], [3])
each_writing_command = pytest.mark.parametrize("command", ["explain", "background"])


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_keeps_its_mode_and_is_never_more_open(tmp_path, mode):
    (path := tmp_path / "out").write_bytes(b"old")
    path.chmod(mode)
    with files.writing(path) as stream:
        stream.write(b"new")
        assert {stat.S_IMODE(each.stat().st_mode) for each in tmp_path.iterdir()} == {mode}
        assert path.read_bytes() == b"old"
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", mode)
    assert list(tmp_path.iterdir()) == [path]


def test_a_link_is_written_through(tmp_path):
    (link := tmp_path / "link").symlink_to("real")
    for _ in range(2):  # first it dangles
        WORDS.save(link)
        assert link.is_symlink() and Background.load(tmp_path / "real").terms == ["pier"]


def test_a_pipe_is_written_into(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    received = tmp_path / "received"
    reader = threading.Thread(target=lambda: received.write_bytes(pipe.read_bytes()), daemon=True)
    reader.start()
    WORDS.save(pipe)
    reader.join(30)
    assert pipe.is_fifo() and Background.load(received).terms == ["pier"]


def test_standard_output_can_be_named(run):
    assert run("explain", ENGLISH_FILE, "-o", "/dev/stdout").stdout.startswith("<!doctype html>")


def test_saving_replaces_no_other_kind_of_file(tmp_path):
    for content in b"My notes.", (ROOT / "tests/stored/ranker-1.json.gz").read_bytes():
        (path := tmp_path / "kept").write_bytes(content)
        with pytest.raises(NutgrafError, match="not a nutgraf background"):
            WORDS.save(path)
        assert path.read_bytes() == content


@each_writing_command
@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("a.md", "its own source"),
        ("link.md", "its own source"),
        ("b.html", "left as it is"),
        ("gone/out", "No such file"),
        (".", "Is a directory"),
    ],
)
def test_a_command_refuses_before_it_reads(run, tmp_path, command, output, words):
    kept = {"a.md": ENGLISH, "b.html": "<!doctype html><title>Mine</title>"}
    for name, text in kept.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link.md").symlink_to("a.md")
    done = run(command, "-o", output, "unread.md", "a.md")
    [line] = done.stderr.splitlines()
    assert done.returncode and words in line
    assert {name: (tmp_path / name).read_text() for name in kept} == kept


@each_writing_command
def test_a_command_replaces_its_own_output_unless_the_write_fails(run, tmp_path, command):
    for text in "Piers rot.", "Ships sail.":
        assert run(command, "-o", "out", stdin=text).returncode == 0
    before = (tmp_path / "out").read_bytes()
    done = subprocess.run(
        ["nutgraf", command, ENGLISH_FILE, "-o", tmp_path / "out"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.returncode == 1 and b"cannot be written: File too large" in done.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
