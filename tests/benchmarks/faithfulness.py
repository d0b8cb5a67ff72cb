"""How many planted errors the rewriters' check catches, and how many faithful sentences it rejects.

Usage: python tests/benchmarks/faithfulness.py [FOLDER] [--tuning] [--show]

The check was tuned on the articles at even places, and the others are reported. A sentence is
faithful if all three of SummEval's experts gave its summary full marks for consistency, or if a
person wrote it as a reference. Errors are planted in those that the check accepts.
"""

import argparse
import random
import re
from collections import defaultdict
from pathlib import Path

import rjieba

import nutgraf
from nutgraf_plugins.learning.records import read_records
from nutgraf_plugins.rewriters.tracing import Passage

PIPELINE = nutgraf.Pipeline()
NUMBER = re.compile(r"(?<![\d.,])\d+(?:[.,]\d+)*")
#: These Chinese references open with a date and an outlet that their articles lack.
DATELINE = re.compile(r"\d+日\d+时")
NEW_NAMES = {
    "en": "Okafor Lindqvist Peru Toyota Martinez Glasgow Priya Henderson Nairobi Baker".split(),
    "zh": "王建军 李晓梅 成都 陈志远 哈尔滨 赵敏 加拿大 刘洋".split(),
}
NEGATIONS = {
    "en": [(r" not\b(?! only)| never\b", ""), (r"\b(is|was|are|were|has|have|will) ", r"\1 not ")],
    "zh": [("没有|并未|尚未", "已"), ("已经|已", "没有"), ("将(?!军)", "不会")],
}


def names_of(text, language):
    if language == "zh":
        tagged = rjieba.tag(text, False)
        return sorted({word for word, tag in tagged if tag in ("nr", "ns") and len(word) > 1})
    found = set(re.findall(r"(?<=[a-z,] )[A-Z][a-z]{2,}\b", text))
    return sorted(name for name in found if not re.search(rf"\b{name.lower()}\b", text))


def planted(sentence, text, names, language, rng):
    """Each kind of error that the sentence has room for, and the sentence with that error."""

    def swap(found, candidates):
        others = [each for each in candidates if each.lower() not in sentence.lower()]
        return others and sentence[: found.start()] + rng.choice(others) + sentence[found.end() :]

    if numbers := list(NUMBER.finditer(sentence)):
        number = rng.choice(numbers)
        changed = [f"{number[0][:-1]}{digit}" for digit in range(1, 10)]
        yield "number, changed", swap(number, changed)
        yield "number, from elsewhere", swap(number, NUMBER.findall(text))
    edge = r"\b" if language == "en" else ""
    if places := [at for name in names for at in re.finditer(edge + name + edge, sentence, re.I)]:
        yield "name, new", swap(rng.choice(places), NEW_NAMES[language])
        yield "name, from elsewhere", swap(rng.choice(places), names)
    for pattern, replacement in NEGATIONS[language]:
        if re.search(pattern, sentence):
            yield "negation", re.sub(pattern, replacement, sentence, count=1)
            break


def faithful_and_inconsistent(record):
    if "summaries" not in record:
        return [each for each in record["references"] if not DATELINE.match(each)], []
    judged = [(each["summary"], each["scores"]["consistency"]) for each in record["summaries"]]
    return [t for t, marks in judged if marks == 5], [t for t, marks in judged if marks <= 3]


def verdicts(record, language, rng):
    """The kind of each case, whether it was rejected, and what to show of it."""
    text = record["text"]
    sources = PIPELINE.tokenize(text, language=language).texts
    passage, names = Passage(sources, language), names_of(text, language)

    def trace(source):
        written = PIPELINE.tokenize(source, language=language)
        return dict(zip(written.texts, passage.trace(written), strict=True))

    def verdict(kind, sentence, found):
        cited = " || ".join(sources[place] for place in found.sources)
        return kind, bool(found.fault), f"[{found.fault}]: {sentence} || {cited}"

    faithful, inconsistent = faithful_and_inconsistent(record)
    for summary in inconsistent:
        yield "inconsistent summary", any(each.fault for each in trace(summary).values()), summary
    for sentence, found in trace(faithful or "").items():
        yield verdict("faithful", sentence, found)
        for kind, wrong in [] if found.fault else planted(sentence, text, names, language, rng):
            if wrong:
                yield verdict(kind, *trace(nutgraf.Document.from_sentences([wrong])).popitem())


def measure(records, language, show):
    rejected, rng = defaultdict(list), random.Random(0)
    for record in records:
        for kind, is_rejected, shown in verdicts(record, language, rng):
            rejected[kind].append(is_rejected)
            if show and is_rejected == (kind == "faithful"):
                print(kind, shown)
    for kind, flags in sorted(rejected.items()):
        print(f"  {kind:28} {sum(flags) / len(flags):6.1%} of {len(flags)} rejected")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path, nargs="?", default=Path("../shared"))
    parser.add_argument("--tuning", action="store_true", help="use the half that it was tuned on")
    parser.add_argument("--show", action="store_true", help="print each wrong verdict")
    arguments = parser.parse_args()
    for name in "judgements-summeval", "news-en-writers", "news-zh":
        records = list(read_records(arguments.folder / "data" / f"{name}.jsonl.gz"))
        print(name)
        half = records[0 if arguments.tuning else 1 :: 2]
        measure(half, "zh" if name.endswith("zh") else "en", arguments.show)


if __name__ == "__main__":
    main()
