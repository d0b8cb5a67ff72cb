"""The example distribution is built, installed to one side, and used in all three ways."""

import json
import os
import subprocess
import sys

import pytest

from lsp_server import client
from samples import ENGLISH, ENGLISH_FILE, ROOT

PROJECT = ROOT / "examples" / "nutgraf-glossary"
RANKER = "glossary:terms=cabin"
EXPECTED = "Cabins cost extra."


def python(*arguments, site=""):
    environment = {**os.environ, "PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    offline = "--no-deps", "--no-index", "--no-build-isolation"
    python("-m", "pip", "install", *offline, "--target", folder, PROJECT)
    return folder


def test_its_own_tests_pass_from_python(site):
    options = "-q", "-p", "no:cacheprovider", "--import-mode=importlib"
    assert "2 passed" in python("-m", "pytest", *options, PROJECT, site=site)


def test_the_command_line_lists_and_uses_it(site, run):
    installed = {"PYTHONPATH": str(site)}
    listed = json.loads(run("plugins", "glossary", "--json", env=installed).stdout)
    assert (listed["distribution"], listed["hooks"]) == ("nutgraf-glossary", ["rank"])
    arguments = "summarize", ENGLISH_FILE, "-n", 1, "--ranker", RANKER
    assert run(*arguments, env=installed).stdout == EXPECTED + "\n"
    assert "unknown ranker 'glossary'" in run(*arguments).stderr


def test_installing_it_changes_no_other_result(site, run):
    with_it = run("summarize", ENGLISH_FILE, "--json", env={"PYTHONPATH": str(site)})
    assert with_it.stdout == run("summarize", ENGLISH_FILE, "--json").stdout != ""


def test_the_server_uses_it(site, tmp_path, monkeypatch):
    monkeypatch.setattr(client, "THIRD_PARTY", site)
    editor = client.Client(tmp_path)
    try:
        summary = editor.command("summarize", uri=editor.open(ENGLISH), sentences=1, ranker=RANKER)
    finally:
        editor.stop()
    assert summary["text"] == EXPECTED
