import random
import shutil
import subprocess
from pathlib import Path

import pyromark
import pytest
import turbohtml

from nutgraf import files


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(*names, text="Ships sail."):
        for name in names:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)

    return make


def listed(*arguments, **options):
    return [path.as_posix() for path in files.list_folder(*arguments, **options).files]


def test_only_documents_are_taken(make):
    documents = ["site/A.TXT", "site/deep/b.md", "site/index.html"]
    make(*documents, "site/a.png", "site/a.json", "site/a.svg", "site/a.py", "site/~$a.docx")
    make("site/node_modules/x/README.md", "site/env/pyvenv.cfg", "site/env/a.txt", "site/.git/a.md")
    assert listed("site") == documents
    assert files.list_folder("site").notice() == (
        "passed over 5 with no reader (a.json, a.png, a.py, …); "
        "2 with installed packages (env, node_modules)"
    )


def test_unknown_types_can_be_taken_too(make):
    make("mail/1042", "mail/a.page", "mail/a.png")
    assert listed("mail", unknown_types=True) == ["mail/1042", "mail/a.page"]


def test_links_stay_inside_the_folder(make):
    make("site/a.md", "secret.md")
    for name, target in {
        "in.md": "a.md",
        "out.md": "../secret.md",
        "up": ".",
        "o.md": "o.md",
    }.items():
        Path("site", name).symlink_to(target)
    assert listed("site") == ["site/a.md", "site/in.md"]


@pytest.mark.parametrize("pattern", ["old", "old/", "b.*", "old/*.md", "site/old", "./site/old/*"])
def test_a_pattern_excludes_from_the_named_or_the_working_folder(make, pattern):
    make("site/a.md", "site/old/b.md")
    assert listed("site", [pattern]) == ["site/a.md"]


def test_a_path_that_a_shell_completed_excludes(make, tmp_path):
    make("site/a.md", "site/old/b.md")
    for path in tmp_path / "site/old", f"../{tmp_path.name}/site/old/":
        assert listed("site", [str(path)]) == ["site/a.md"]


def test_a_gitignore_may_list_what_to_keep(make):
    make("a.md", "a.txt", "deep/er/b.md", "deep/b.txt")
    make(".gitignore", text="*\n!*/\n!*.md\n")
    assert listed(".") == ["a.md", "deep/er/b.md"]


def test_the_files_of_python_packaging_are_no_documents(make):
    make("a.md", "ferry.egg-info/SOURCES.txt", "requirements-prod.txt")
    assert listed(".") == ["a.md"]


def test_a_folder_that_is_named_is_read_though_git_ignores_it(make):
    make("data/a.md", ".git/HEAD")
    make(".gitignore", text="\ufeffdata/\r\n!\r\n")
    assert (listed("."), listed("data")) == ([], ["data/a.md"])


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("seed", range(40))
def test_what_git_ignores_is_passed_over(make, seed):
    chance = random.Random(seed)
    folders = ["", "docs/", "docs/old/", "docs/build/", "build/"]
    make(*(folder + name for folder in folders for name in ("a.md", "b.md", "c.txt")))
    patterns = ["*.txt", "a.md", "/b.md", "build/", "/old", "**/old/b.md", "!a.md", "!c.txt", "# x"]
    patterns += ["*", "/*", "!*/", "!*.md", "!/docs", "!old/", "docs/**", "!docs/**/", "docs/*"]
    subprocess.run(["git", "init", "-q"], check=True)
    for name in ".git/info/exclude", ".gitignore", "docs/.gitignore", "docs/old/.gitignore":
        make(name, text="\n".join(chance.sample(patterns, 3)))
    for folder in ".", "docs":
        command = [
            "git",
            "-c",
            "core.excludesFile=",
            "ls-files",
            "-o",
            "--exclude-standard",
            folder,
        ]
        by_git = subprocess.check_output(command, text=True).split()
        if folder == "docs" and "docs" in map(str, files.list_folder(".").passed_over):
            continue  # a folder that is named is read all the same
        assert set(listed(folder)) == {name for name in by_git if ".gitignore" not in name}


def test_a_command_says_in_one_line_what_it_passed_over(run, make):
    make("site/a.md", "site/b.md", "site/logo.png", "site/app.py")
    make("site/code.md", text="```\nx = 1\n```\n")
    done = run("summarize", "site", "--exclude", "b.*")
    assert (done.returncode, done.stdout) == (0, "==> site/a.md <==\nShips sail.\n")
    assert done.stderr.splitlines()[0] == (
        "nutgraf: passed over 2 with no reader (app.py, logo.png); 1 excluded (b.md)"
    )
    assert run("summarize", "site/app.py", "--exclude", "*.py").stdout == "Ships sail.\n"


def test_a_pattern_that_the_shell_left_alone_is_expanded(run, make):
    make("[1] a.md", "[1] b.md", "c.txt")
    assert run("sentences", "[1]*.md").stdout.count("==> [1] ") == 2
    assert "*.rst: no such file" in run("sentences", "*.rst").stderr


def test_markdown_links_each_sentence_to_its_line_and_keeps_it_text(run, make):
    sentence = "Use <b>x</b> &amp; [this](http://a.example) *now*."
    make("my notes/a_b.txt", text=f"Ships sail.\r\n\r\n{sentence}")
    done = run("summarize", "my notes", "--markdown", "-n", 2, "--ranker", "lead")
    page = turbohtml.parse(pyromark.html(done.stdout))
    assert [item.text for item in page.select("li")] == [
        "Ships sail. (my notes/a_b.txt:1)",
        f"{sentence} (my notes/a_b.txt:3)",
    ]
    links = [link.attrs["href"] for link in page.select("a")]
    assert links == ["my%20notes/a_b.txt#L1", "my%20notes/a_b.txt#L3"]


def test_source_files_that_are_named_as_text_are_passed_over(make):
    make("a/CMakeLists.txt", "a/requirements-dev.txt", "a/requirements-for-bidders.txt")
    assert listed("a") == ["a/requirements-for-bidders.txt"]


def test_markdown_by_section_keeps_the_headings(run, make):
    make("a.md", text="# Ships\n\nShips sail.\n\n# Piers\n\nPiers rot.\n")
    assert run("summarize", "a.md", "--by-section", "--markdown").stdout.split("\n\n")[1:5] == [
        *("### Ships", "- Ships sail. ([a.md:3](a.md#L3))"),
        *("### Piers", "- Piers rot. ([a.md:7](a.md#L7))"),
    ]


@pytest.mark.parametrize(("name", "option"), [("a.CSV", "--table"), ("a.jsonl", "--jsonl")])
def test_a_table_that_is_named_is_read_with_advice(run, make, name, option):
    make(name)
    done = run("summarize", name)
    assert (done.returncode, done.stdout) == (0, "Ships sail.\n")
    assert done.stderr.endswith(f"give {option}\n")
    assert run("summarize", name, "--format", "text").stderr == ""


def test_an_address_is_not_taken_for_a_missing_file(run):
    done = run("summarize", "https://example.com/a?b=1")
    assert done.returncode == 1
    assert "https://example.com/a?b=1: nutgraf fetches nothing" in done.stderr
