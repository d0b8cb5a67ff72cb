"""Times the language server, over pipes, against the library call for the same summary.

    python tests/benchmarks/server.py [FOLDER]

FOLDER holds files/moby-dick.txt and files/lu-xun.txt. Times are wall-clock, from sending a request
to having its answer. Each is the least of several rounds that alternate with the library call.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from runner import milliseconds

import nutgraf

sys.path.insert(0, str(Path(__file__).parents[1]))

from lsp_server.client import Client

SIZES = {"5 KB": 5_000, "30 KB": 30_000, "300 KB": 300_000}
BOOKS = {"English": "moby-dick.txt", "Chinese": "lu-xun.txt"}
IDLE_SECONDS = 5


def excerpt(path, size):
    """About `size` bytes, from past the book's front matter."""
    return path.read_bytes()[100_000 : 100_000 + size].decode("utf-8", "ignore")


def one_round(client, uri, text):
    """The text changes before each first request, so that it finds nothing cached."""
    listing = {
        "textDocument": {"uri": uri},
        "range": client.range(uri, 0, 50),
        "context": {"diagnostics": []},
    }
    keyword = nutgraf.keywords(text)[0].spans[0]
    hover = {"textDocument": {"uri": uri}, "position": client.position(uri, keyword.start)}

    def type_and_list():
        client.change(uri, text)
        client.request("textDocument/codeAction", listing)

    times = {"library": milliseconds(nutgraf.summarize, text)}
    times["keystroke and listing"] = milliseconds(type_and_list)
    times["summary"] = milliseconds(client.command, "summarize", uri=uri)
    type_and_list()
    times["first hover"] = milliseconds(client.request, "textDocument/hover", hover)
    times["repeated hover"] = milliseconds(client.request, "textDocument/hover", hover)
    assert client.request("textDocument/hover", hover)
    return times


def measure(text, rounds):
    with tempfile.TemporaryDirectory() as folder:
        client = Client(Path(folder))
        uri = client.open(text, "text.txt")
        idle_until = time.monotonic() + IDLE_SECONDS
        client.until(lambda: time.monotonic() > idle_until)
        first = milliseconds(client.command, "summarize", uri=uri)
        results = [one_round(client, uri, text) for _ in range(rounds)]
        client.stop()
    least = {name: min(times[name] for times in results) for name in results[0]}
    return {**least, "first request (one run)": first}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--rounds", type=int, default=15)
    arguments = parser.parse_args()
    rows = {
        f"{language}, {label}": measure(
            excerpt(arguments.folder / "files" / name, size), arguments.rounds
        )
        for language, name in BOOKS.items()
        for label, size in SIZES.items()
    }
    names = list(next(iter(rows.values())))
    print(f"| ms | {' | '.join(names)} | summary / library | repeated hover / library |")
    print("|---" * (len(names) + 3) + "|")
    for label, times in rows.items():
        ratios = (times[name] / times["library"] for name in ("summary", "repeated hover"))
        cells = [*(f"{times[name]:.1f}" for name in names), *(f"{ratio:.2f}" for ratio in ratios)]
        print(f"| {label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
