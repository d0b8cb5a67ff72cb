"""Times nutgraf beside its peers, from text in to result out, and prints the tables.

scripts/benchmark speed [FOLDER] [--only TABLE...]
"""

import subprocess
import sys

import interfaces
from runner import (
    ENVIRONMENT,
    HERE,
    SIZE_NAMES,
    Worker,
    collection,
    figure,
    print_header,
    print_row,
    print_tables,
    side_by_side,
    texts,
)

import nutgraf

DEFAULTS = [
    ("English summary", "en", "nutgraf", "lede", 3),
    ("Chinese summary", "zh", "nutgraf", "sumy edmundson", 3),
    ("English keywords", "en", "keywords", "rapid_textrank TextRank", 10),
    ("English keywords", "en", "keywords", "rapid_textrank MultipartiteRank", 10),
    ("Chinese keywords", "zh", "keywords", "jieba tfidf", 10),
    ("Chinese keywords", "zh", "keywords", "rapid_textrank TextRank", 10),
    ("English summary", "en", "nutgraf", "floor", 3),
    ("Chinese summary", "zh", "nutgraf", "floor", 3),
]
IN_SUMY_TOO = ("textrank", "lexrank", "luhn", "edmundson", "lsa", "sumbasic", "kl")


def compared(folder, language, ours, peer, count, size):
    mine, theirs = side_by_side([ours, peer], language, texts(folder, language, size), count)
    if theirs is None:
        return f"{figure(mine.milliseconds)} / over 20,000"
    times = f"{figure(mine.milliseconds)} / {figure(theirs.milliseconds)}"
    if peer == "floor":
        return f"{times} ({mine.milliseconds / theirs.milliseconds:.1f}x the time)"
    return f"{times} (**{theirs.milliseconds / mine.milliseconds:.1f}x**)"


def defaults(folder):
    print_header("Default settings: our ms / the peer's ms", "Job", "Peer", *SIZE_NAMES)
    for name, language, ours, peer, count in DEFAULTS:
        print_row(name, peer, *(compared(folder, language, ours, peer, count, n) for n in range(3)))


def methods(folder):
    columns = [f"{language} {name}" for language in ("en", "zh") for name in SIZE_NAMES[:2]]
    print_header("The same method: our ms / sumy's or YAKE's ms", "Method", *columns)
    for name in IN_SUMY_TOO:
        pair = f"nutgraf ranker={name}", f"sumy {name}"
        cells = (compared(folder, code, *pair, 3, n) for code in ("en", "zh") for n in range(2))
        print_row(name, *cells)
    cells = (compared(folder, "en", "keywords extractor=yake", "yake", 10, n) for n in range(2))
    print_row("yake", *cells, "", "")


def every_job():
    """Each built-in stage, with the others at their defaults or, for a similarity, with LexRank."""
    for group, job in {
        "rankers": "nutgraf ranker=",
        "similarities": "nutgraf ranker=lexrank similarity=",
        "selectors": "nutgraf ranker=lexrank selector=",
        "tokenizers": "nutgraf tokenizer=",
        "extractors": "keywords extractor=",
    }.items():
        yield from (
            job + name for name in nutgraf.installed(group) if name not in ("chat", "embedding")
        )
    yield from (f"other {name}" for name in ("sentences", "score", "measure", "cluster", "explain"))


def features(folder):
    columns = [f"{language} {name}" for language in ("en", "zh") for name in SIZE_NAMES]
    title = "Every feature from Python, in ms; then Moby-Dick against a tenth of it"
    print_header(title, "Job", *columns, "growth", "peak MB")
    book = (folder / "files" / "moby-dick.txt").read_text("utf-8-sig")
    size = len(book) // 10
    tenths = [book[start : start + size] for start in range(0, 10 * size, size)]
    for job in every_job():
        count = 10 if job.startswith("keywords") else 3
        timings = [
            side_by_side([job], language, texts(folder, language, n, (30, 3, 1)[n]), count, 60)[0]
            for language in ("en", "zh")
            for n in range(3)
        ]
        (tenth,), (whole,) = (
            side_by_side([job], "en", [book[:4000], *inputs], count, 60)
            for inputs in (tenths, [book] * 3)
        )
        growth = f"{whole.milliseconds / tenth.milliseconds:.1f}x"
        name = job.split(" ", 1)[1].removeprefix("ranker=lexrank ")
        print_row(name, *(figure(t.milliseconds) for t in timings), growth, figure(whole.megabytes))


def huge(folder):
    print_header("A 50 MB text", "Language", "seconds", "peak MB")
    for language in ("en", "zh"):
        text = collection(folder, language)
        repeats = 50e6 / len(text.encode())
        with Worker("nutgraf", language) as worker:
            answer = worker.run([(text * int(repeats + 1))[: int(repeats * len(text))]], 10)
        print_row(language, figure(answer["seconds"][0]), figure(answer["megabytes"]))


def script(name, inside=""):
    def run(folder):
        print(f"\n{name.capitalize()}\n", flush=True)
        subprocess.run([sys.executable, HERE / f"{name}.py", folder / inside], env=ENVIRONMENT)

    return run


TABLES = {
    "defaults": defaults,
    "start-up": interfaces.start_up,
    "methods": methods,
    "features": features,
    "interfaces": interfaces.every_interface,
    "huge": huge,
    "readers": script("readers", "files"),
    "server": script("server"),
    "server-load": script("server_load"),
    "batch": script("batch"),
    "clustering": script("clustering"),
}

if __name__ == "__main__":
    print_tables(TABLES, __doc__)
