"""Kendall's τ between each of `nutgraf.score`'s measures and people's judgements of summaries.

Usage: python tests/benchmarks/judgements.py [FOLDER]

τ-b is taken over the summaries of one article, and averaged over the articles. Where a measure
gives all of an article's summaries one value, that article counts as 0.
"""

import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy.stats import kendalltau

import nutgraf
from nutgraf_plugins.learning.records import read_records


def correlations(record):
    source = nutgraf.Pipeline().tokenize(record["text"], language="en")
    measured = [
        asdict(nutgraf.score(each["summary"], source, references=record["references"]))
        | {"(length)": len(each["summary"].split())}
        for each in record["summaries"]
    ]
    judged = [each["scores"] for each in record["summaries"]]
    return {
        measure: {
            aspect: np.nan_to_num(
                kendalltau([m[measure] for m in measured], [j[aspect] for j in judged]).statistic
            )
            for aspect in judged[0]
        }
        for measure in measured[0]
    }


def main(folder):
    paths = sorted((folder / "data").glob("judgements-*.jsonl.gz"))
    if not paths:
        sys.exit(f"no data/judgements-*.jsonl.gz in {folder}")
    for path in paths:
        articles = [correlations(record) for record in read_records(path)]
        aspects = list(articles[0]["coverage"])
        print(f"\n{path.name}, {len(articles)} articles")
        print(f"{'':16}", *(f"{aspect:>18}" for aspect in aspects))
        for measure in articles[0]:
            means = (np.mean([each[measure][aspect] for each in articles]) for aspect in aspects)
            print(f"{measure:16}", *(f"{mean:18.3f}" for mean in means))


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared"))
