"""Reads searches.txt into records like those of the `questions-*` sets."""

from itertools import accumulate
from pathlib import Path


def search_records():
    _, *passages = Path(__file__).with_name("searches.txt").read_text("utf-8").split("\n\n")
    return [_record(passage.splitlines()) for passage in passages]


def _record(lines):
    sentences = [line for line in lines if not line.startswith("?")]
    starts = [0, *accumulate(len(sentence) + 1 for sentence in sentences)]
    questions = []
    for line in lines[len(sentences) :]:
        query, numbers = line.removeprefix("? ").split(" | ")
        answers = [[starts[number - 1], starts[number] - 1] for number in map(int, numbers.split())]
        questions.append({"query": query, "answers": answers})
    return {"text": " ".join(sentences), "questions": questions}
