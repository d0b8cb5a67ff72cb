"""Every example of README.md and docs/ is run, in order, beside a copy of examples/.

python    is run, and so is each `test_` function that it defines
console   each `$ ` line is run by bash, and the output shown must appear; `…` stands for anything
sh        each `nutgraf` line is run, or only parsed if it names a file that is the reader's own
toml/json is parsed
"""

import inspect
import json
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from argparse import ArgumentParser
from pathlib import Path
from types import ModuleType

import pytest

import nutgraf
import nutgraf.cli
import nutgraf.sklearn
import nutgraf.testing
from availability import require_model
from nutgraf.plugin import hookspecs
from nutgraf_plugins.embeddings import ENGLISH_MODEL, MULTILINGUAL_MODEL
from samples import CHINESE, ENGLISH, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^( *)(`{3,})(\w*)\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"[\w.*/-]+(\.[a-z]\w*|/)")
REDIRECTION = re.compile(r"[|<>]+")


def blocks(page):
    """The language, code and first line's number of each fenced block."""
    text = page.read_text("utf-8")
    for found in FENCE.finditer(text):
        code = re.sub(f"(?m)^{found[1]}", "", found[4])
        yield found[3], code, text.count("\n", 0, found.start(4)) + 1


def read(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def bash(command):
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}"
    return done.stdout


def run_python(code, line, page, names):
    before = dict(names)
    exec(compile("\n" * (line - 1) + code, page, "exec"), names)
    for name, test in list(names.items()):
        if name.startswith("test_") and test is not before.get(name):
            test()


def run_console(code):
    for step in re.split(r"(?m)^\$ ", code.replace("\\\n", ""))[1:]:
        command, *shown = step.splitlines()
        output = " ".join(bash(command).split())
        pieces = re.split(r"\n|…|\.\.\.", "\n".join(shown))
        pattern = ".*?".join(re.escape(" ".join(piece.split())) for piece in pieces)
        assert re.search(pattern, output), f"{command}\nprinted: {output}"


def run_shell(code):
    for line in code.replace("\\\n", "").splitlines():
        if not line.startswith("nutgraf "):
            continue
        _, name, *words = shlex.split(line, comments=True)
        inputs = [w for b, w in zip(["", *words], words, strict=False) if b not in ("-o", ">")]
        if all(any(Path().glob(word)) for word in inputs if FILE_NAME.fullmatch(word)):
            bash(line)
            continue
        end = next((n for n, word in enumerate(words) if REDIRECTION.fullmatch(word)), None)
        parser_of(name).parse_intermixed_args(words[:end])


def parser_of(command):
    return nutgraf.installed("commands")[command].load()().add_arguments(ArgumentParser())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_work(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    module = ModuleType("example")  # so that its classes can be pickled
    monkeypatch.setitem(sys.modules, module.__name__, module)
    for language, code, line in blocks(page):
        for model in ENGLISH_MODEL, MULTILINGUAL_MODEL:
            if model in code:
                require_model(model)
        if language == "python":
            run_python(code, line, page, vars(module))
        elif language == "console":
            run_console(code)
        elif language in ("sh", "bash", "shell"):
            run_shell(code)
        elif language in ("toml", "json"):
            (tomllib if language == "toml" else json).loads(code)


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", FENCE.sub("", page.read_text("utf-8")))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text("utf-8")))
    links = re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose)
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def test_the_reference_has_every_public_name():
    modules = nutgraf, nutgraf.cli, nutgraf.sklearn, nutgraf.testing
    names = {name for module in modules for name in module.__all__}
    for owner in (getattr(nutgraf, name) for name in nutgraf.__all__):
        if inspect.isclass(owner):
            for each in (base for base in owner.__mro__ if base.__module__.startswith("nutgraf")):
                names.update(vars(each), inspect.get_annotations(each))
        elif inspect.ismodule(owner):
            source = inspect.getsource(owner)
            names.update(re.findall(r"(?m)^(?:def |class |(?=\w+(?::.*)? = ))(\w+)", source))
    reference = read("api.md") + read("plugin-api.md")
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", reference))))
    assert sorted(name for name in names - documented if not name.startswith("_")) == []


def test_every_hook_has_an_example():
    hooks = [name for name, each in vars(hookspecs).items() if hasattr(each, "nutgraf_spec")]
    assert hooks and [hook for hook in hooks if f"def {hook}(self" not in read("plugins.md")] == []


@pytest.mark.parametrize("command", ["summarize", "keywords", "sentences", "plugins", "explain"])
def test_every_option_is_documented(command):
    options = set(re.findall(r"--[\w-]+", parser_of(command).format_help()))
    assert options <= set(re.findall(r"--[\w-]+", read("cli.md") + read("explain.md")))


@pytest.mark.parametrize("call", re.findall(r"`([^`\n]*nutgraf\.[^`]*)`", read("migrating.md")))
def test_each_call_of_the_migration_table_gives_a_result(call):
    names = {"nutgraf": nutgraf, "text": ENGLISH + CHINESE, "html": f"<p>{CHINESE}</p>"}
    assert str(eval(call, names)) not in ("", "[]")
