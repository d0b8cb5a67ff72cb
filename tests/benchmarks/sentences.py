"""Sentence-boundary F1 beside NLTK's Punkt, counting sentences that end in punctuation.

scripts/benchmark sentences [FOLDER]
"""

import gzip
import json
import re
import sys
from pathlib import Path

from runner import DEFAULT_FOLDER, Worker, print_header, print_row

import nutgraf

PUNCTUATED = re.compile(r"[.!?。！？…][\"'”’)\]）」]*$")


def ends_of(sentences, text):
    position = 0
    for sentence in sentences:
        yield (position := text.index(sentence, position) + len(sentence))


def f1(records, found):
    hits = total = 0
    for record, ends in zip(records, found, strict=True):
        text = record["text"]
        wanted, made = (
            {end for end in each if PUNCTUATED.search(text, max(0, end - 6), end)}
            for each in (ends_of(record["sentences"], text), ends)
        )
        hits, total = hits + len(wanted & made), total + len(wanted) + len(made)
    return f"{200 * hits / total:.1f}"


def main(folder):
    print_header("Sentence boundaries: F1", "Set", "nutgraf", "Punkt")
    for path in sorted((folder / "data").glob("sentences-*.jsonl.gz")):
        with gzip.open(path) as lines:
            records = list(map(json.loads, lines))
        texts = [record["text"] for record in records]
        ours = f1(records, ([each.end for each in nutgraf.sentences(text)] for text in texts))
        theirs = ""
        if "-en-" in path.name:
            with Worker("punkt", "en") as worker:
                theirs = f1(records, map(ends_of, worker.run(texts, 0)["results"], texts))
        print_row(path.name.split(".")[0], ours, theirs)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DEFAULT_FOLDER)
