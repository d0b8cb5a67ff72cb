"""Reads searches.txt into records like those of the `questions-*` sets."""

import random
from itertools import accumulate
from pathlib import Path


def search_records():
    """Each has `retellings`: the same in another order, and with a paragraph to each sentence.

    They keep a model from learning the habits of the one who wrote them all.
    """
    _, *passages = Path(__file__).with_name("searches.txt").read_text("utf-8").split("\n\n")
    chance, records = random.Random(0), []
    for passage in passages:
        lines = passage.splitlines()
        sentences = dict(enumerate((line for line in lines if line[0] != "?"), start=1))
        queries = [line.removeprefix("? ").split(" | ") for line in lines[len(sentences) :]]
        first, *rest = sentences.items()
        shuffled = dict([first, *chance.sample(rest, len(rest))])
        retellings = [_record(shuffled, queries, " "), _record(sentences, queries, "\n\n")]
        records.append({**_record(sentences, queries, " "), "retellings": retellings})
    return records


def _record(sentences, queries, gap):
    starts = accumulate((len(text + gap) for text in sentences.values()), initial=0)
    spans = {
        str(number): [start, start + len(text)]
        for (number, text), start in zip(sentences.items(), starts, strict=False)
    }
    questions = [
        {"query": query, "answers": [spans[number] for number in numbers.split()]}
        for query, numbers in queries
    ]
    return {"text": gap.join(sentences.values()), "questions": questions}
