"""Summarize what changed."""

import shutil
import subprocess

import pytest

from availability import unavailable
from samples import ENGLISH

COMMITTED_SINCE = "Dogs will travel free on the upper deck."
UNSAVED = "A storm closed the harbour on Tuesday."


def git(folder, *arguments):
    if not shutil.which("git"):
        unavailable("git is not installed")
    author = "-c", "user.name=Tests", "-c", "user.email=tests@example.invalid"
    done = subprocess.run(["git", *author, *arguments], cwd=folder, check=True, capture_output=True)
    return done.stdout.decode().strip()


@pytest.fixture
def note(tmp_path):
    """A committed file in UTF-16, with a saved change."""
    path = tmp_path / "docs" / "a note.md"
    path.parent.mkdir()
    path.write_text(ENGLISH, "utf-16")
    for command in (["init"], ["add", "."], ["commit", "-m", "First"]):
        git(tmp_path, *command)
    path.write_text(f"{ENGLISH}\n{COMMITTED_SINCE}\n")
    return path


def test_changes_since_the_commit_or_the_saved_file(client, note):
    uri = client.open(f"{note.read_text()}\n{UNSAVED}\n", note.as_uri())
    result = client.perform(client.actions(uri, (5, 5))["Summarize what changed"])
    assert result["text"] == f"{COMMITTED_SINCE} {UNSAVED}"
    assert [client.text_at(uri, each["range"]) for each in result["sentences"]] == [
        COMMITTED_SINCE,
        UNSAVED,
    ]
    assert client.shown.read_text().startswith("What changed in a note.md since the last commit\n")
    assert client.command("summarizeChanges", uri=uri, since="saved")["text"] == UNSAVED


def test_outside_a_repository_the_saved_file_is_the_old_text(client):
    (client.folder / "note.md").write_text(ENGLISH)
    uri = client.open(ENGLISH.replace("30,000", "45,000"))
    assert "45,000" in client.command("summarizeChanges", uri=uri)["text"]
    assert "since it was saved" in client.shown.read_text()


@pytest.mark.parametrize(
    ("name", "text", "options", "said"),
    [
        ("a.md", "The ferry\r\nsails. It is *late*.", {}, "no sentence has changed since it was"),
        ("a.md", "The ferry sails.", {}, "1 sentence was removed"),
        ("b.md", "The ferry sails.", {}, "never been saved"),
        ("a.md", "New.", {"since": "commit"}, "a.md is in no commit"),
        ("a.md", "New.", {"since": "May"}, "commit or saved"),
    ],
)
def test_with_nothing_to_show_it_says_why(client, name, text, options, said):
    (client.folder / "a.md").write_text("The ferry sails. It is late.")
    client.command("summarizeChanges", uri=client.open(text, name), **options)
    [message] = client.messages
    assert said in message


def test_no_program_that_a_repository_names_is_run(client, note, tmp_path):
    program = f"touch '{tmp_path}/ran'; cat"
    (tmp_path / ".gitattributes").write_text("*.md filter=theirs diff=theirs")
    blob = git(tmp_path, "rev-parse", "HEAD:docs/a note.md")
    for name, value in {
        **dict.fromkeys(["core.fsmonitor", "core.pager", "filter.theirs.smudge"], program),
        **dict.fromkeys(["diff.theirs.textconv", "remote.origin.uploadpack"], program),
        "remote.origin.url": str(tmp_path),
        "remote.origin.promisor": "true",
    }.items():
        git(tmp_path, "config", name, value)
    uri = client.open(f"{note.read_text()}\n{UNSAVED}\n", note.as_uri())
    assert COMMITTED_SINCE in client.command("summarizeChanges", uri=uri)["text"]
    # Git would fetch a missing object from the remote.
    (tmp_path / ".git" / "objects" / blob[:2] / blob[2:]).unlink()
    assert client.command("summarizeChanges", uri=uri)["text"] == UNSAVED
    assert not (tmp_path / "ran").exists()
