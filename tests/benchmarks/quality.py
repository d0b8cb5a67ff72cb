"""Scores summaries and keywords on the test part of each set, beside the peers.

scripts/benchmark quality [FOLDER] [--only TABLE...]

Our pipelines go through `nutgraf evaluate`, and the peers' results through the same measures.
"""

import json
import runpy
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from runner import ENVIRONMENT, ROOT, Worker, figure, print_header, print_row, print_tables

import nutgraf
from nutgraf_plugins.learning.evaluation import keyword_agreement, summary_agreement
from nutgraf_plugins.learning.records import read_records, source_of
from nutgraf_plugins.rankers.auto.training.extracts import Extracts

SENTENCES = {
    **{"news-en": 3, "news-en-writers": 2, "abstracts-en": 1, "genres-en": 2, "papers-en": 5},
    **{"stories-en": 20, "news-zh": 2, "meetings-zh": 5, "multi-en-news": 9},
    "multi-en-opinosis": 1,
}
KEYWORD_SETS = ("en-inspec", "en-semeval2017", "en-semeval2010", "zh-csl")
SUMY = [f"sumy {name}" for name in ("luhn", "edmundson", "lsa", "lexrank", "textrank", "sumbasic")]
SUMMARY_PEERS = {"en": [*SUMY, "lede matched", "summa"], "zh": [*SUMY, "textrank4zh"]}
RAPID = [f"rapid_textrank {name}" for name in ("TextRank", "PositionRank", "MultipartiteRank")]
KEYWORD_PEERS = {
    "en": [*RAPID, "yake", "rake_nltk", "summa keywords"],
    "zh": [*RAPID, "jieba tfidf", "jieba textrank"],
}
MODELS = {
    "en": "embedding:model=Xenova/all-MiniLM-L6-v2",
    "zh": "embedding:model=sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}


class Data:
    def __init__(self, folder, name):
        self.path = folder / "data" / f"{name}.jsonl.gz"
        self.records = read_records(self.path, "test")
        self.language = "zh" if "zh" in name.split("-") else "en"
        sources = map(source_of, self.records)
        self.texts = [each if isinstance(each, str) else "\n\n".join(each) for each in sources]

    def evaluate(self, *options, labels=None):
        """The figures of `nutgraf evaluate`, in percent, and the milliseconds a record."""
        command = [
            sys.executable,
            "-m",
            "nutgraf",
            "evaluate",
            self.path,
            "--part",
            "test",
            "--json",
        ]
        began = time.perf_counter()
        output = subprocess.check_output([*command, *map(str, options)], env=ENVIRONMENT)
        rows = map(json.loads, output.splitlines())
        first = next(each for each in rows if labels in (None, each["labels"]))
        row = {key: 100 * value for key, value in first.items() if isinstance(value, float)}
        return row | {"ms": 1000 * (time.perf_counter() - began) / len(self.records)}

    def run(self, job, count, agreement):
        """A job's score, in percent, and its mean milliseconds a record."""
        with Worker(job, self.language) as worker:
            worker.run(self.texts[:1], count)
            answer = worker.run(self.texts, count)
        scores = map(agreement, answer["results"], self.records)
        return 100 * statistics.mean(scores), 1000 * statistics.mean(answer["seconds"])


def of_summary(sentences, record):
    return summary_agreement(" ".join(sentences), record["references"])["score"]


def of_keywords(keywords, record):
    return keyword_agreement(keywords, record["keywords"])["score"]


def named_in_summary(keywords, record):
    summary = nutgraf.Pipeline().tokenize(record["references"])
    return sum(bool(summary.find(keyword)) for keyword in keywords) / 10


def oracle(record, count):
    """Greedily, with the references in sight: about the most that any extract can score."""
    corpus = nutgraf.Pipeline().tokenize(source_of(record))
    extracts, chosen = Extracts(corpus, record["references"]), []
    for _ in range(min(count, len(corpus))):
        scores = extracts.with_each_sentence(chosen).max(axis=0)
        scores[chosen] = -1
        chosen.append(int(scores.argmax()))
    return of_summary([corpus.texts[index] for index in sorted(chosen)], record)


def with_interval(row):
    return f"**{row['score']:.1f}** [{row['low']:.1f}, {row['high']:.1f}]"


def summaries(folder):
    columns = "Sentences", "Items", "nutgraf", "Lead", "Best peer", "Ratio", "Oracle"
    print_header("Summaries: mean of ROUGE-1 and ROUGE-2 F1", "Set", *columns)
    ratios = []
    for name, count in SENTENCES.items():
        data = Data(folder, name)
        ours, lead = data.evaluate("-n", count), data.evaluate("-n", count, "--ranker", "lead")
        peers = {job: data.run(job, count, of_summary) for job in SUMMARY_PEERS[data.language]}
        best = max(peers, key=peers.get)
        ratios.append(ours["score"] / max(lead["score"], peers[best][0]))
        ceiling = 100 * statistics.mean(oracle(record, count) for record in data.records)
        rivals = f"{lead['score']:.1f}", f"{peers[best][0]:.1f} {best}", f"{ratios[-1]:.2f}"
        print_row(name, count, len(data.records), with_interval(ours), *rivals, f"{ceiling:.1f}")
    print_row("mean", *[""] * 5, f"**{statistics.mean(ratios):.2f}**", "")


@contextmanager
def fitted_without_the_test_part(folder, stage):
    """The shipped models have seen all the documents with key points, so this fits another."""
    sets = runpy.run_path(ROOT / "training" / "sets.py")
    records = [
        record
        for name in sets["SETS"][stage]
        for record in sets["records_of"](folder / "data", name, "train")
    ]
    with TemporaryDirectory() as scratch:
        yield nutgraf.Pipeline().train(stage, records, Path(scratch) / "model")


def points(folder):
    columns = "Items", "Recall", "Wasted picks", "First point", "Characters"
    print_header("Working documents, at three sentences", "Set", "Method", *columns)
    with fitted_without_the_test_part(folder, "ranker") as model:
        rankers = {"nutgraf": f"auto:model={model}", "lead": "lead", "lexrank": "lexrank"}
        for name, (method, ranker) in product(("points-en", "points-zh"), rankers.items()):
            data, pipeline = Data(folder, name), nutgraf.Pipeline(ranker=ranker)
            row = data.evaluate("-n", 3, "--ranker", ranker)
            length = statistics.mean(
                len(pipeline.summarize(each["text"], sentences=3, format=each["format"]).text)
                for each in data.records
            )
            figures = f"{row['waste']:.1f}", f"{row['first']:.1f}", f"{length:.0f}"
            print_row(name, method, len(data.records), with_interval(row), *figures)


def tags(folder):
    print_header("Working documents: tag precision", "Set", "Method", "Items", "At 5", "At 10")
    with fitted_without_the_test_part(folder, "extractor") as model:
        extractors = {"nutgraf": f"auto:model={model}", "tfidf": "tfidf", "yake": "yake"}
        for name, (method, extractor) in product(("points-en", "points-zh"), extractors.items()):
            data = Data(folder, name)
            options = "--extractor", extractor
            rows = [data.evaluate(*options, "--count", n, labels="accepted") for n in (5, 10)]
            print_row(name, method, len(data.records), *map(with_interval, rows))


def keywords(folder):
    print_header("Keywords: F1 at 10", "Set", "Items", "nutgraf", "Best peer", "Ratio")
    ratios = []
    for name in KEYWORD_SETS:
        data = Data(folder, f"keywords-{name}")
        ours = data.evaluate()
        score, best = max(
            (data.run(job, 10, of_keywords)[0], job) for job in KEYWORD_PEERS[data.language]
        )
        ratios.append(ours["score"] / score)
        print_row(
            name, len(data.records), with_interval(ours), f"{score:.1f} {best}", f"{ratios[-1]:.2f}"
        )
    print_row("mean", "", "", "", f"**{statistics.mean(ratios):.2f}**")
    print_header("News: the share of ten keywords that the reference summary holds", "Job", "%")
    data = Data(folder, "news-en-writers")
    for job in ("keywords", *KEYWORD_PEERS["en"]):
        print_row(
            "nutgraf" if job == "keywords" else job, f"{data.run(job, 10, named_in_summary)[0]:.1f}"
        )


def methods(folder):
    summary_sets = {Data(folder, name): ["-n", count] for name, count in SENTENCES.items()}
    keyword_sets = {Data(folder, f"keywords-{name}"): [] for name in KEYWORD_SETS}
    for stage, sets in ("ranker", summary_sets), ("extractor", keyword_sets):
        names = [data.path.name.split(".")[0].removeprefix("keywords-") for data in sets]
        print_header(f"Each {stage}", stage.capitalize(), *names)
        for name in sorted(set(nutgraf.installed(f"{stage}s")) - {"auto", "chat", "embedding"}):
            rows = (data.evaluate(*options, f"--{stage}", name) for data, options in sets.items())
            print_row(name, *(f"{row['score']:.1f}" for row in rows))


def queries(folder):
    print_header("Queries on meetings", "Sentences", "With the query", "Without", "Ratio")
    data = Data(folder, "queries-en")
    for count in (2, 3, 5):
        asked, plain = data.evaluate("-n", count), data.evaluate("-n", count, "--no-query")
        ratio = f"{asked['score'] / plain['score']:.2f}"
        print_row(count, with_interval(asked), f"{plain['score']:.1f}", ratio)


def embeddings(folder):
    title = "Embeddings: score (ms a record, with start-up and scoring)"
    print_header(title, "Set", "Method", "By words", "By embeddings")
    rows = [
        (name, "--similarity", "cosine")
        for name in ("news-en", "abstracts-en", "genres-en", "news-zh")
    ]
    rows += [("queries-en", "--similarity", "cosine")]
    rows += [(f"keywords-{name}", "--extractor", "auto") for name in ("en-inspec", "zh-csl")]
    for name, stage, plain in rows:
        data = Data(folder, name)
        method = "lexrank" if name in SENTENCES else "auto"
        options = (
            ["-n", SENTENCES.get(name, 3), "--ranker", method] if stage == "--similarity" else []
        )
        found = (data.evaluate(*options, stage, each) for each in (plain, MODELS[data.language]))
        print_row(name, method, *(f"{row['score']:.1f} ({figure(row['ms'])})" for row in found))


TABLES = {
    table.__name__: table
    for table in (summaries, points, tags, keywords, queries, methods, embeddings)
}

if __name__ == "__main__":
    print_tables(TABLES, __doc__)
