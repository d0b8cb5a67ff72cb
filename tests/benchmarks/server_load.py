"""Times the language server under load, and its index of a workspace.

    python tests/benchmarks/server_load.py [FOLDER] [--only NAME]

FOLDER holds files/moby-dick.txt and data/docs-en.jsonl.gz. Times are wall-clock, with the
CPU time of the server and its workers in brackets. Memory is the server's own resident set.
"""

import argparse
import gzip
import json
import random
import statistics
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

import nutgraf

sys.path.insert(0, str(Path(__file__).parents[1]))

import lsp_server.client
from lsp_server.client import Client

lsp_server.client.PATIENCE = 600


class Meter:
    """A server that has had time to warm up, and its peaks of memory and threads."""

    def __init__(self, folder):
        self.client = Client(folder)
        self.process = psutil.Process(self.client.process.pid)
        self.megabytes = self.threads = 0
        idle_until = time.monotonic() + 5
        self.client.until(lambda: time.monotonic() > idle_until)
        self._stopped = threading.Event()
        threading.Thread(target=self._sample).start()

    def _sample(self):
        while not self._stopped.wait(0.02):
            self.megabytes = max(self.megabytes, self.process.memory_info().rss >> 20)
            self.threads = max(self.threads, self.process.num_threads())

    @contextmanager
    def timing(self, label):
        began, cpu = time.perf_counter(), sum(self.process.cpu_times()[:4])
        yield
        cpu = sum(self.process.cpu_times()[:4]) - cpu
        print(f"  {label}: {time.perf_counter() - began:.2f} s ({cpu:.2f} s)")

    def stop(self):
        self._stopped.set()
        print(f"  peak: {self.megabytes} MB, {self.threads} threads")
        self.client.stop()


def documents(shared):
    with gzip.open(shared / "data" / "docs-en.jsonl.gz", "rt", encoding="utf-8") as file:
        return [row["text"] for row in map(json.loads, file) if row["format"] == "markdown"]


def typing(meter, shared):
    """30 keystrokes in a 1.2 MB file, each with a request for highlights."""
    client, text = meter.client, (shared / "files" / "moby-dick.txt").read_text("utf-8")
    uri = client.open(text, "book.txt")
    place = {"textDocument": {"uri": uri}, "position": client.position(uri, text.index("whale "))}

    def keystroke():
        client.change(uri, client.texts[uri] + "x")
        return client.start("textDocument/documentHighlight", place)

    client.finish(keystroke())
    with meter.timing("one keystroke"):
        client.finish(keystroke())
    for pause in (0, 0.1):
        for _ in range(29):
            keystroke()
            time.sleep(pause)
        with meter.timing(f"the last of 30, {pause} s apart"):
            client.finish(keystroke())


def many_files(meter, shared):
    """400 files opened at once, each with a request for its outline."""
    client = meter.client
    with meter.timing("all answered"):
        uris = [client.open(text, f"{n}.md") for n, text in enumerate(documents(shared)[:400])]
        asked = [{"textDocument": {"uri": uri}} for uri in uris]
        for request in [client.start("textDocument/documentSymbol", each) for each in asked]:
            client.finish(request)


def outline(meter, shared):
    """The outline of ever longer files."""
    text = "\n\n".join(documents(shared))
    for size in (925_000, 1_850_000, 3_700_000):
        uri = meter.client.open(text[:size], "long.md")
        with meter.timing(f"{size / 1e6:.1f} MB"):
            meter.client.outline(uri)


def index(meter, shared, size=4000):
    """5,000 notes of up to 4 KB."""
    client, texts = meter.client, documents(shared)
    pieces = [text[at : at + size] for text in texts for at in range(0, len(text), size)]
    notes = random.Random(0).choices(pieces, k=5000)
    for number, text in enumerate(notes):
        (path := client.folder / f"{number % 50}" / f"{number}.md").parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
    with meter.timing(f"indexing {sum(map(len, notes)) / 1e6:.0f} MB"):
        client.symbols("first")
    waits = {"symbols": [], "related notes": [], "symbols after saving a note": []}

    def timed(label, function, *arguments, **options):
        began = time.perf_counter()
        function(*arguments, **options)
        waits[label].append(1000 * (time.perf_counter() - began))

    paths = [client.folder / f"{number % 50}" / f"{number}.md" for number in range(0, 5000, 125)]
    keywords = [each.text for path in paths for each in nutgraf.keywords(path, count=1)]
    with meter.timing(f"{len(keywords)} searches"):
        for keyword in keywords:
            timed("symbols", client.symbols, keyword)
    with meter.timing(f"{len(paths)} lists of related notes"):
        for path in paths:
            timed("related notes", client.command, "relatedNotes", uri=path.as_uri())
    with meter.timing(f"{len(paths)} saves and searches"):
        for path in paths:
            path.write_bytes(path.read_bytes() + b"\n\nA new sentence.\n")
            client.notify("textDocument/didSave", {"textDocument": {"uri": path.as_uri()}})
            timed("symbols after saving a note", client.symbols, "sentence")
    for label, times in waits.items():
        slow = statistics.quantiles(times, n=10)[-1]
        print(f"  {label}: median {statistics.median(times):.0f} ms, 9 in 10 under {slow:.0f} ms")


def index_of_long_notes(meter, shared):
    """5,000 whole proposals and manuals."""
    index(meter, shared, size=10**6)


def main():
    scenarios = [typing, many_files, outline, index, index_of_long_notes]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--only", choices=[scenario.__name__ for scenario in scenarios])
    arguments = parser.parse_args()
    for scenario in scenarios:
        if arguments.only in (None, scenario.__name__):
            print(scenario.__doc__)
            with tempfile.TemporaryDirectory() as folder:
                meter = Meter(Path(folder))
                try:
                    scenario(meter, arguments.folder)
                finally:
                    meter.stop()


if __name__ == "__main__":
    main()
