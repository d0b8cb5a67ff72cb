"""How well `nutgraf.cluster` separates shuffled news stories, and how its time grows.

Usage: python tests/benchmarks/clustering.py [FOLDER]

The default threshold was chosen on the training part. Exits with 1 if ten times the articles
take more than fifteen times as long.
"""

import random
import re
import sys
import time
from collections import Counter
from pathlib import Path

import nutgraf
from nutgraf_plugins.learning.records import read_records

MOST_GROWTH = 15


def shuffled(records):
    articles = [(topic, text) for topic, each in enumerate(records) for text in each["documents"]]
    random.Random(0).shuffle(articles)
    return articles


def pairs(labels):
    return sum(size * (size - 1) // 2 for size in Counter(labels).values())


def report_quality(name, articles):
    clusters = nutgraf.cluster([text for _, text in articles])
    found = [(n, articles[i][0]) for n, cluster in enumerate(clusters) for i in cluster.documents]
    right, made, wanted = pairs(found), pairs(n for n, _ in found), pairs(t for _, t in found)
    print(
        f"{name}: {len(articles)} articles, {len({t for _, t in found})} topics,"
        f" {len(clusters)} clusters; pairwise precision {right / made:.3f},"
        f" recall {right / wanted:.3f}, F1 {2 * right / (made + wanted):.3f}"
    )


def collection(articles, size):
    """Each round through the articles renames their long words, so topics grow with the size."""
    rounds = (divmod(number, len(articles)) for number in range(size))
    return [
        re.sub(r"\b(?=[A-Za-z]{6})", "x" + chr(ord("a") + turn % 26), articles[index][1][:4000])
        for turn, index in rounds
    ]


def seconds_for(texts):
    start = time.process_time()
    clusters = nutgraf.cluster(texts)
    seconds = time.process_time() - start
    print(f"{len(texts):,} articles: {len(clusters):,} clusters with keywords in {seconds:.2f} s")
    return seconds


def main(folder):
    path = folder / "data" / "multi-en-news.jsonl.gz"
    report_quality("held-out part", shuffled(read_records(path, "test")))
    report_quality("all", articles := shuffled(read_records(path)))
    small, large = (seconds_for(collection(articles, size)) for size in (1_000, 10_000))
    print(f"growth: {large / small:.1f}x, of at most {MOST_GROWTH}x")
    return int(large / small > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared")))
