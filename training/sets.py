"""The data sets that the shipped models are fitted on: those whose terms do not restrict use.

python training/sets.py DATA_FOLDER records STAGE FOLDER   writes a model's records, and lists them
python training/sets.py DATA_FOLDER texts LANGUAGE FOLDER  writes the texts for a background
"""

import json
import sys
from pathlib import Path

from nutgraf import files
from nutgraf_plugins.learning.records import part_of, read_records, source_of

#: Our own model-labelled key points and tags, for texts of the data folder's other sets.
LABELS = Path(__file__).with_name("labels")
#: Office documents and short ones that a model wrote and labelled, as the data folder has few such.
EVERYDAY = Path(__file__).with_name("everyday-documents.jsonl.gz")

SUMMARIES = [
    *("news-en", "news-en-writers", "abstracts-en", "papers-en", "stories-en"),
    *("multi-en-opinosis", "queries-en", "news-zh", "meetings-zh"),
]
KEYPHRASES = ["keywords-en-semeval2010", "keywords-en-semeval2017", "keywords-zh-csl"]
POINTS = ["points-en", "points-zh"]
MORE_POINTS = ["more-points-en", "more-points-zh"]
#: A second reading of documents that have points already. It rated every sentence from 0 to 9:
#: its four "points" are the sentences rated 9, 8, 7 and 6, and those rated 5 and 4 are "fine".
SECOND_READING = ["second-reading"]
#: Tags for news and abstracts, all from the training parts of their sets, and for some of the
#: everyday documents.
MORE_TAGS = ["more-tags", "everyday-tags"]
AUTHORS_TAGS = ["keywords-en-docs", "keywords-zh-docs"]
#: For each model, its sets and the part of each. Key points are scarce, so both models get them
#: all, and the benchmark measures a second fit that leaves the test part out.
SETS = {
    "ranker": {
        **dict.fromkeys(SUMMARIES, "train"),
        **dict.fromkeys([*POINTS, *MORE_POINTS, *SECOND_READING, "everyday"], "all"),
    },
    "extractor": {
        **dict.fromkeys([*POINTS, *MORE_POINTS, *MORE_TAGS], "all"),
        **dict.fromkeys([*AUTHORS_TAGS, *KEYPHRASES], "train"),
    },
}


def records_of(folder, name, part):
    if name == "everyday":
        return read_records(EVERYDAY, part)
    if name not in MORE_POINTS + SECOND_READING + MORE_TAGS:
        return read_records(folder / f"{name}.jsonl.gz", part)
    labels = [line.parse() for line in files.json_lines(LABELS / f"{name}.jsonl.gz")]
    originals = {
        (set_name, original["id"]): original
        for set_name in {each["set"] for each in labels}
        for original in records_of(folder, set_name, "all")
    }
    records = []
    for each in labels:
        original = originals[each["set"], each["id"]]
        text = {
            field: original[field] for field in ("text", "format", "language") if field in original
        }
        records.append({**each, **text, "set": name})
    return [record for record in records if part in ("all", part_of(record))]


def write_records(folder, stage, output):
    output.mkdir()
    for name, part in SETS[stage].items():
        records = records_of(folder, name, part)
        path = output / f"{name}.jsonl"
        path.write_text("\n".join(map(json.dumps, records)), "utf-8")
        print(path)


def texts_by_set(folder, language):
    """The distinct texts in the training part of each set that the word counts come from.

    Users' models rely on those counts, so these sets stay the same when a model gets others.
    """
    found = {}
    for name in SUMMARIES + KEYPHRASES:
        if language in name.split("-"):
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
    data, job, choice, output = sys.argv[1:]
    {"records": write_records, "texts": write_texts}[job](Path(data), choice, Path(output))
