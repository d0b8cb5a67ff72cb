"""Timings through the command line and the language server."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from runner import (
    ENVIRONMENT,
    PEERS_PYTHON,
    ROOT,
    SIZE_NAMES,
    figure,
    milliseconds,
    print_header,
    print_row,
    texts,
)

import nutgraf

sys.path.insert(0, str(ROOT / "tests"))
from lsp_server.client import Client

NUTGRAF = Path(sys.executable).with_name("nutgraf")
SUMY_SCRIPT = """
import sys
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words
language, path = sys.argv[1:]
summarizer = LexRankSummarizer(Stemmer(language))
summarizer.stop_words = get_stop_words(language)
print(*summarizer(PlaintextParser.from_file(path, Tokenizer(language)).document, 3), sep="\\n")
"""
STAGE_COMMANDS = {
    "ranker": ("summarize", "rankers", {}),
    "selector": ("summarize", "selectors", {"ranker": "lexrank"}),
    "tokenizer": ("summarize", "tokenizers", {}),
    "extractor": ("keywords", "extractors", {}),
}


def command_time(*command, folder=None):
    quiet = {"capture_output": True, "check": True, "env": ENVIRONMENT, "cwd": folder}
    return milliseconds(subprocess.run, command, **quiet)


def start_up(folder):
    title = "The whole command on an article, start-up included: ms"
    print_header(title, "Language", "nutgraf", "with --encoding", "a sumy script")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "article.txt")
        for language, name in ("en", "english"), ("zh", "chinese"):
            ours, rounds = [NUTGRAF, "summarize", "-n", "3", path], []
            commands = (
                ours,
                [*ours, "--encoding", "utf-8"],
                [PEERS_PYTHON, "-c", SUMY_SCRIPT, name, path],
            )
            for text in texts(folder, language, 0, 10):
                path.write_text(text, "utf-8")
                rounds.append([command_time(*command) for command in commands])
            *mine, theirs = map(statistics.median, zip(*rounds[1:], strict=True))
            cells = (f"{figure(each)} (**{theirs / each:.1f}x**)" for each in mine)
            print_row(language, *cells, figure(theirs))


def every_interface(folder):
    inputs = {
        f"{language} {name}": texts(folder, language, size, 1)[1]
        for language in ("en", "zh")
        for size, name in enumerate(SIZE_NAMES)
    }
    print_header("One run each, in ms: the whole command / a request to the server", "Job", *inputs)
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in inputs.items():
            Path(scratch, name).write_text(text, "utf-8")
        client = Client(Path(scratch))

        def request_time(command, text, options):
            uri = client.open(text, "text.txt")
            client.command(command, uri=uri, **options)  # imports the plugin
            client.change(uri, text + "\n")
            client.actions(uri)
            taken = milliseconds(client.command, command, uri=uri, **options)
            client.close(uri)
            return taken

        for stage, (command, group, others) in STAGE_COMMANDS.items():
            for plugin in sorted(set(nutgraf.installed(group)) - {"chat", "embedding"}):
                options = {**others, stage: plugin}
                flags = [f"--{key}={value}" for key, value in options.items()]
                cells = (
                    f"{figure(command_time(NUTGRAF, command, name, *flags, folder=scratch))}"
                    f" / {figure(request_time(command, text, options))}"
                    for name, text in inputs.items()
                )
                print_row(f"{stage}={plugin}", *cells)
        client.stop()
        Path(scratch, "summary").write_text(inputs["en article"][:400], "utf-8")
        for words in (
            ["sentences"],
            ["score", "summary"],
            ["measure"],
            ["explain", "-o", "page.html"],
        ):
            times = (command_time(NUTGRAF, *words, name, folder=scratch) for name in inputs)
            print_row(words[0], *map(figure, times))
