"""Streams 100,000 articles through `summarize_each` and `nutgraf summarize --jsonl`.

    python tests/benchmarks/batch.py [FOLDER] [--articles N] [--jobs N]

FOLDER holds data/news-en.jsonl.gz, whose articles are repeated as often as it takes. Each case
is a fresh process, timed from start to exit, so starting the workers counts. Memory is the peak
of the resident sets of that process and its workers, added up.
"""

import argparse
import gzip
import hashlib
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

EACH = """
import json, sys, nutgraf
texts = (json.loads(line)["text"] for line in open(sys.argv[1], encoding="utf-8"))
for summary in nutgraf.summarize_each(texts, jobs=int(sys.argv[2]), sentences=3):
    print([sentence.index for sentence in summary.sentences])
"""


def commands(records, jobs):
    nutgraf, batch = [sys.executable, "-m", "nutgraf"], ["--jsonl", records, "--jobs", str(jobs)]
    return {
        "summarize_each": [sys.executable, "-c", EACH, records, str(jobs)],
        "summarize --jsonl": [*nutgraf, "summarize", "-n", "3", *batch],
        "keywords --jsonl": [*nutgraf, "keywords", *batch],
    }


def measure(command, output):
    """Seconds and peak megabytes."""
    started, peak = time.perf_counter(), 0
    with output.open("wb") as file:
        process = psutil.Popen(command, stdout=file, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
                process.wait(0.25)
    return time.perf_counter() - started, peak / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--articles", type=int, default=100_000)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    with gzip.open(arguments.folder / "data" / "news-en.jsonl.gz", "rt", encoding="utf-8") as file:
        lines = [json.dumps({"text": json.loads(line)["text"]}) + "\n" for line in file]
    print(f"{arguments.articles:,} articles, {len(lines):,} of them distinct\n")
    print("| call | jobs | seconds | articles a second | speed-up | peak MB |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        records, output = Path(folder, "articles.jsonl"), Path(folder, "output")
        with records.open("w", encoding="utf-8") as file:
            file.writelines(islice(cycle(lines), arguments.articles))
        for call in commands(records, 1):
            alone, digests = None, set()
            for jobs in 1, arguments.jobs:
                seconds, megabytes = measure(commands(records, jobs)[call], output)
                results = output.read_bytes()
                digests.add(hashlib.sha256(results).digest())
                if results.count(b"\n") != arguments.articles or len(digests) > 1:
                    sys.exit(f"{call} with {jobs} jobs lost or changed results")
                alone, rate = alone or seconds, arguments.articles / seconds
                figures = f"{seconds:.1f} | {rate:,.0f} | {alone / seconds:.2f} | {megabytes:.0f}"
                print(f"| `{call}` | {jobs} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
