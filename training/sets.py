"""The data sets that the shipped models are fitted on: those whose terms do not restrict use."""

from pathlib import Path

from nutgraf_plugins.learning.records import read_records, source_of

SUMMARY_SETS = [
    *("news-en", "news-en-writers", "abstracts-en", "papers-en", "stories-en"),
    *("multi-en-opinosis", "queries-en", "news-zh", "meetings-zh"),
]
KEYWORD_SETS = ["keywords-en-semeval2010", "keywords-en-semeval2017", "keywords-zh-csl"]


def paths(folder: Path, names: list[str]) -> list[Path]:
    return [folder / f"{name}.jsonl.gz" for name in names]


def texts_by_set(folder: Path, language: str) -> dict[str, list[str]]:
    """The distinct texts in the training part of each set in a language."""
    names = [name for name in SUMMARY_SETS + KEYWORD_SETS if language in name.split("-")]
    found = {}
    for name, path in zip(names, paths(folder, names), strict=True):
        sources = map(source_of, read_records(path, "train"))
        found[name] = list(
            dict.fromkeys(s if isinstance(s, str) else "\n\n".join(s) for s in sources)
        )
    return found
