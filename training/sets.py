"""The data sets that the shipped models are fitted on: those whose terms do not restrict use.

python training/sets.py DATA_FOLDER ranker|extractor       lists a model's files
python training/sets.py DATA_FOLDER texts LANGUAGE FOLDER  writes the texts for a background
"""

import sys
from pathlib import Path

from nutgraf_plugins.learning.records import read_records, source_of

SETS = {
    "ranker": [
        *("news-en", "news-en-writers", "abstracts-en", "papers-en", "stories-en"),
        *("multi-en-opinosis", "queries-en", "news-zh", "meetings-zh"),
        *("points-en", "points-zh"),
    ],
    "extractor": [
        *("keywords-en-semeval2010", "keywords-en-semeval2017", "keywords-zh-csl"),
        *("news-en", "news-zh", "meetings-zh", "stories-en"),
    ],
}


def texts_by_set(folder, language):
    """The distinct texts in the training part of each set in a language."""
    found = {}
    for name in SETS["ranker"] + SETS["extractor"]:
        if language in name.split("-") and name not in found:
            sources = map(source_of, read_records(folder / f"{name}.jsonl.gz", "train"))
            texts = (each if isinstance(each, str) else "\n\n".join(each) for each in sources)
            found[name] = list(dict.fromkeys(texts))
    return found


def write_texts(folder, language, output):
    output.mkdir()
    for name, texts in texts_by_set(folder, language).items():
        for number, text in enumerate(texts):
            (output / f"{name}-{number}.txt").write_text(text, "utf-8")


if __name__ == "__main__":
    data, job, *rest = sys.argv[1:]
    if job == "texts":
        write_texts(Path(data), rest[0], Path(rest[1]))
    else:
        print(*(Path(data) / f"{name}.jsonl.gz" for name in SETS[job]), sep="\n")
