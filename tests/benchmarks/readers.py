"""Times each reader against the rest of a default summary, on a folder of documents.

    python tests/benchmarks/readers.py [FOLDER]

Each time is the best of several, in CPU milliseconds, and leaves out decoding.
"""

import argparse
import time
import timeit
from functools import partial
from pathlib import Path

import nutgraf


def best(job):
    job()
    return 1000 * min(timeit.repeat(job, timer=time.process_time, number=1, repeat=7))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=Path("../shared/files"))
    pipeline = nutgraf.Pipeline()
    print("| reader | file | KB | reading, ms | the rest, ms |\n|---|---|--:|--:|--:|")
    for path in sorted(parser.parse_args().folder.iterdir(), key=lambda p: (p.suffix, p)):
        format, data, document = nutgraf.format_of(path), path.read_bytes(), pipeline.read(path)
        content = data if format in ("pdf", "docx") else document.source
        reading = best(partial(pipeline.read, content, format=format))
        rest = best(partial(pipeline.summarize, document))
        print(f"| {format} | {path.name} | {len(data) >> 10} | {reading:.2f} | {rest:.2f} |")


if __name__ == "__main__":
    main()
