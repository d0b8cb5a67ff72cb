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
WRAPPER = "glossary-boost:terms=cabin,factor=1000"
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


def test_its_wrapper_is_switched_on_by_name(site, run, tmp_path):
    installed = {"PYTHONPATH": str(site)}
    arguments = "summarize", ENGLISH_FILE, "-n", 1, "--ranker", "lexrank"
    assert run(*arguments, env=installed).stdout != EXPECTED + "\n"
    assert run(*arguments, "--with", WRAPPER, env=installed).stdout == EXPECTED + "\n"
    (tmp_path / "nutgraf.toml").write_text(f'plugins = ["{WRAPPER}"]')
    assert run(*arguments, "--jobs", 2, env=installed).stdout == EXPECTED + "\n"
    call = f"summarize({ENGLISH!r}, sentences=1, ranker='blend', plugins=[{WRAPPER!r}])"
    assert python("-c", f"import nutgraf; print(nutgraf.{call})", site=site) == EXPECTED + "\n"


def test_a_name_in_the_wrong_place_is_pointed_to_the_right_one(site, run):
    def error(*arguments):
        return run("summarize", ENGLISH_FILE, *arguments, env={"PYTHONPATH": str(site)}).stderr

    assert "--with glossary-boost" in error("--ranker", "glossary-boost")
    assert "--ranker glossary" in error("--with", "glossary")
    assert "the known ones are glossary-boost" in error("--with", "nonsense")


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
