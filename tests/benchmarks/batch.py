"""Times batches from Python and through `--jsonl`: beside the fastest peers, and on more cores.

    python tests/benchmarks/batch.py [FOLDER] [--only peers cores]

Each run is a fresh process that reads JSON Lines and prints a line for each article.

`peers` goes once through distinct articles on one core. It counts processor time, less that of a
run over the first few articles. Start-up varies by more than 300 short articles take, so each
process first loads its models by doing one article, and then starts its own clock. The rivals take
turns, and the best of five runs counts.

`cores` repeats the articles, and counts the time from start to exit; its memory is the peak of
the resident sets of the process and its workers, added up.
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil
from runner import ENVIRONMENT, HERE, PEERS_PYTHON, print_header, print_row, print_tables

from nutgraf import files

#: The job, the language, and the fastest peer with its method.
JOBS = [
    ("summarize", "en", "lede", ""),
    ("keywords", "en", "rapid_textrank", "TextRank"),
    ("summarize", "zh", "sumy", "edmundson"),
    ("keywords", "zh", "jieba", "tfidf"),
]
COUNTS = {"summarize": 3, "keywords": 10}
WARM_UP_ARTICLES = 10
RUNS = 5
LONG_RUN_ARTICLES = 40_000

# Each of these defines `run`, which takes the name of a file of records.
EACH = """
import json, sys, nutgraf
job, count, jobs = sys.argv[1:4]
options = {"sentences" if job == "summarize" else "count": int(count), "jobs": int(jobs)}
def run(records):
    texts = (json.loads(line)["text"] for line in open(records, encoding="utf-8"))
    for result in getattr(nutgraf, job + "_each")(texts, **options):
        print(json.dumps([each.text for each in result]))
"""
COMMAND = """
import sys
from nutgraf.cli.main import main
job, count, jobs = sys.argv[1:4]
def run(records):
    main([job, "-n", count, "--jsonl", records, "--jobs", jobs])
"""
PEER = """
import json, sys, peers
library, language, method, count = sys.argv[1:5]
work = getattr(peers, library)(language, method)
def run(records):
    for line in open(records, encoding="utf-8"):
        print(json.dumps(work(json.loads(line)["text"], int(count))))
"""
TIMED = """
import time
run(sys.argv[-2])
started = time.process_time()
run(sys.argv[-1])
print(time.process_time() - started, flush=True)
"""


def from_python(records, job, jobs):
    script = EACH + "run(sys.argv[-1])"
    return [sys.executable, "-c", script, job, str(COUNTS[job]), str(jobs), records]


def from_the_shell(records, job, jobs):
    options = ["-n", str(COUNTS[job]), "--jsonl", records, "--jobs", str(jobs)]
    return [sys.executable, "-m", "nutgraf", job, *options]


def articles(folder, language):
    lines = files.json_lines(folder / "data" / f"news-{language}.jsonl.gz")
    return list(dict.fromkeys(line.parse()["text"] for line in lines))


def save(path, texts):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts)
    return path


def processor_seconds(command, texts):
    with tempfile.TemporaryDirectory() as scratch:
        first, records = save(Path(scratch, "first"), texts[:1]), save(Path(scratch, "all"), texts)
        done = subprocess.run(
            [*command, first, records], capture_output=True, cwd=HERE, env=ENVIRONMENT, check=False
        )
    lines = done.stdout.splitlines()
    if len(lines) != len(texts) + 2:
        sys.exit(f"{command} lost results:\n{done.stderr.decode()}")
    return float(lines[-1])


def peers(folder):
    columns = "job", "articles", "peer", "peer's", "`_each`", "`--jsonl`"
    print_header("Microseconds an article, and how many times as fast as the peer", *columns)
    for job, language, library, method in JOBS:
        texts, count = articles(folder, language), str(COUNTS[job])
        rivals = (
            [PEERS_PYTHON, "-c", PEER + TIMED, library, language, method, count],
            [sys.executable, "-c", EACH + TIMED, job, count, "1"],
            [sys.executable, "-c", COMMAND + TIMED, job, count, "1"],
        )
        seconds = {}
        for size in [WARM_UP_ARTICLES, len(texts)] * RUNS:
            for rival, command in enumerate(rivals):
                seconds.setdefault((rival, size), []).append(
                    processor_seconds(command, texts[:size])
                )
        theirs, *ours = (
            (min(seconds[rival, len(texts)]) - min(seconds[rival, WARM_UP_ARTICLES]))
            * 1e6
            / (len(texts) - WARM_UP_ARTICLES)
            for rival in range(3)
        )
        cells = (f"{each:,.0f} ({theirs / each:.1f}x)" for each in ours)
        print_row(f"{job}, {language}", len(texts), f"{library} {method}", f"{theirs:,.0f}", *cells)


def seconds_and_megabytes(command, output):
    started, peak = time.perf_counter(), 0
    with output.open("wb") as file:
        process = psutil.Popen(command, stdout=file, stderr=subprocess.DEVNULL, env=ENVIRONMENT)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
                process.wait(0.25)
    return time.perf_counter() - started, peak / 1e6


def cores(folder):
    columns = "call", "jobs", "seconds", "articles a second", "speed-up", "peak MB"
    print_header(f"{LONG_RUN_ARTICLES:,} articles", *columns)
    calls = {
        "summarize_each": (from_python, "summarize"),
        "summarize --jsonl": (from_the_shell, "summarize"),
        "keywords --jsonl": (from_the_shell, "keywords"),
    }
    with tempfile.TemporaryDirectory() as scratch:
        texts = islice(cycle(articles(folder, "en")), LONG_RUN_ARTICLES)
        records, output = save(Path(scratch, "articles.jsonl"), texts), Path(scratch, "output")
        for call, (command, job) in calls.items():
            alone = None
            for jobs in 1, 2:
                seconds, megabytes = seconds_and_megabytes(command(records, job, jobs), output)
                if output.read_bytes().count(b"\n") != LONG_RUN_ARTICLES:
                    sys.exit(f"{call} with {jobs} jobs lost results")
                alone, rate = alone or seconds, LONG_RUN_ARTICLES / seconds
                figures = f"{seconds:.1f}", f"{rate:,.0f}", f"{alone / seconds:.2f}"
                print_row(f"`{call}`", jobs, *figures, f"{megabytes:.0f}")


if __name__ == "__main__":
    print_tables({"peers": peers, "cores": cores}, __doc__)
