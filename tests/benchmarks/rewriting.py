"""The `local` rewriter with BART, beside BART alone on the text cut at its window.

Usage: python tests/benchmarks/rewriting.py CACHE.json [FOLDER] [--news N] [--papers N]

The two take turns on each document, and are timed in CPU seconds once loaded. What the model wrote
is kept in CACHE.json, so that a run can be continued, and the check can be measured again.
"""

import argparse
import json
import random
import time
from functools import cache
from itertools import zip_longest
from pathlib import Path
from unittest import mock

import numpy as np

import nutgraf
from nutgraf_plugins.common.chat_server import Reply
from nutgraf_plugins.learning.records import read_records
from nutgraf_plugins.rewriters import generating, local
from nutgraf_plugins.rewriters.tracing import Passage

MODEL = "facebook/bart-large-cnn"


@cache
def bart():
    local.load_language_model(MODEL, "cpu")
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    return AutoTokenizer.from_pretrained(MODEL), AutoModelForSeq2SeqLM.from_pretrained(MODEL)


def run_both(text):
    tokenizer, network = bart()
    started = time.process_time()
    with mock.patch.object(local, "faithful_statements", wraps=local.faithful_statements) as check:
        nutgraf.summarize(text, rewriter=local.LocalRewriter(MODEL))
    between = time.process_time()
    output = network.generate(
        **tokenizer(text, truncation=True, max_length=1024, return_tensors="pt")
    )
    reply, reading = check.call_args.args[:2]
    return {
        "reply": reply,
        "reading": [sentence.text for sentence in reading],
        "alone": tokenizer.decode(output[0], skip_special_tokens=True),
        "seconds": [between - started, time.process_time() - between],
    }


def measures(record, run):
    pipeline, reply = nutgraf.Pipeline(), Reply(*run["reply"])
    analysis = pipeline.analyze(record["text"])
    reading = nutgraf.Summary(
        pipeline.sentences(nutgraf.Document.from_sentences(run["reading"])), "en"
    )
    statements = generating.faithful_statements(
        reply, reading, analysis.extract(), analysis.budget, pipeline
    )
    traces = Passage(run["reading"], "en").trace(
        generating.written_sentences(reply, "en", pipeline)
    )
    found = {"written": len(traces), "replaced": sum(bool(trace.fault) for trace in traces)}
    texts = " ".join(statement.text for statement in statements), run["alone"]
    scores = [pipeline.score(t, analysis.corpus, references=record["references"]) for t in texts]
    for name in "rouge1", "rouge2", "rougeL":
        found[name] = [100 * getattr(each, name) for each in scores]
    found["words"] = [nutgraf.count_words(text) for text in texts]
    return found | {"seconds": run["seconds"]}


def report(name, rows):
    replaced, written = (sum(row[field] for row in rows) for field in ("replaced", "written"))
    print(f"\n{name}: {len(rows)} documents, {replaced} of {written} statements replaced")
    for measure in "rouge1", "rouge2", "rougeL", "words", "seconds":
        ours, alone = np.array([row[measure] for row in rows]).T
        samples = np.random.default_rng(0).choice(ours - alone, (2000, len(rows))).mean(axis=1)
        low, high = np.percentile(samples, [2.5, 97.5])
        print(
            f"{measure:8} local {ours.mean():5.1f}  alone {alone.mean():5.1f}"
            f"  difference {low:+.1f} to {high:+.1f}"
        )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("cache", type=Path)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("../shared"))
    parser.add_argument("--news", type=int, default=50)
    parser.add_argument("--papers", type=int, default=50)
    arguments = parser.parse_args()
    runs = json.loads(arguments.cache.read_text()) if arguments.cache.exists() else {}
    samples = {}
    for name in "papers", "news":
        records = list(read_records(arguments.folder / "data" / f"{name}-en.jsonl.gz"))
        random.Random(0).shuffle(records)
        samples[name] = records[: getattr(arguments, name)]
    for records in zip_longest(*samples.values()):
        for record in filter(None, records):
            if record["id"] not in runs:
                runs[record["id"]] = run_both(record["text"])
                arguments.cache.write_text(json.dumps(runs))
    for name, records in samples.items():
        if records:
            report(name, [measures(record, runs[record["id"]]) for record in records])


if __name__ == "__main__":
    main()
