import os

import pytest

from nutgraf import UsageError
from nutgraf.settings import merge_settings, project_settings
from samples import ENGLISH


def test_the_nearest_file_with_settings_wins(tmp_path):
    (inner := tmp_path / "a" / "b").mkdir(parents=True)
    (tmp_path / "nutgraf.toml").write_text("words = 50\ncount = 3")
    (inner / "pyproject.toml").write_text('[project]\ndependencies = ["nutgraf"]')
    assert project_settings(inner) == {"words": 50, "count": 3}
    (inner.parent / "pyproject.toml").write_text("[tool]\nnutgraf = { ratio = 1 }")
    assert project_settings(inner) == {"ratio": 1}
    (inner.parent / "nutgraf.toml").write_text('\ufefflanguage = "zh" # 中文', "utf-8")
    assert project_settings(inner) == {"language": "zh"}


def test_a_background_is_found_from_the_project_file(tmp_path):
    (tmp_path / "nutgraf.toml").write_text('background = "counts.gz"')
    (tmp_path / "counts.gz").touch()
    assert project_settings(tmp_path / "inner") == {"background": str(tmp_path / "counts.gz")}


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("sentence = 2", "unknown setting 'sentence'"),
        ("sentences = true", "a whole number"),
        ("timeout = nan", "above 0"),
        ("words = 0", "above 0"),
        ("words = 9\nchars = 9", "one budget"),
        ("ranker = ", "Invalid value"),
        ("ranker = 'my_module:Ranker'", "name=value"),
        ("similarity = 'embedding:model=a/b'", "cannot name a model"),
        ("extractor = 'x:a=1, Model-path = b'", "cannot name a model"),
        ("ranker = 'x:weights=https://a.example/b'", "cannot name an address"),
        (r"tokenizer = 'jieba:dictionary=\\a.example\b'", "cannot name an address"),
        ("background = '//a.example/b'", "not a local file"),
        ("background = 'pipe'", "not a local file"),
    ],
)
def test_a_wrong_or_unsafe_setting_names_its_file(tmp_path, line, complaint):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "nutgraf.toml").write_text(line)
    with pytest.raises(UsageError, match=rf"nutgraf\.toml: .*{complaint}"):
        project_settings(tmp_path)


def test_a_later_budget_replaces_one_of_another_kind():
    merged = merge_settings({"words": 9, "count": 2}, {"ratio": 0.5, "count": None})
    assert merged == {"ratio": 0.5, "count": 2}


def test_the_command_line_reads_the_project_file_and_overrides_it(run, tmp_path):
    (tmp_path / "nutgraf.toml").write_text("sentences = 4")
    assert len(run("summarize", stdin=ENGLISH).stdout.splitlines()) == 4
    assert len(run("summarize", "--ratio", 0.01, stdin=ENGLISH).stdout.splitlines()) == 1


def test_with_someone_to_tell_only_the_wrong_settings_are_dropped(tmp_path):
    lines = [
        "sentences = 2",
        "words = 50",
        "count = 'x'",
        "plugins = ['a:model=b']",
        "ranker = 'lsa'",
    ]
    (tmp_path / "nutgraf.toml").write_text("\n".join(lines))
    mistakes = []
    kept = project_settings(tmp_path, mistakes.append)
    assert kept == {"sentences": 2, "ranker": "lsa"}
    budgets, count, plugins = map(str, mistakes)
    assert "not sentences and words" in budgets and "nutgraf.toml" in budgets
    assert "count must be a whole number" in count
    assert "plugins cannot name a model" in plugins
