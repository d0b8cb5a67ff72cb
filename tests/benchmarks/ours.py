"""nutgraf's jobs, in the shape of those in peers.py. The method is a stage, as `ranker=lsa`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import nutgraf as library


def _stages(method):
    return dict(stage.split("=", 1) for stage in method.split())


def nutgraf(language, method):
    stages = _stages(method)
    return lambda text, count: [library.summarize(text, sentences=count, **stages).text]


def keywords(language, method):
    stages = _stages(method)
    return lambda text, count: [each.text for each in library.keywords(text, count=count, **stages)]


def other(language, method):
    return {
        "sentences": lambda text, count: library.sentences(text)[:0],
        "score": lambda text, count: [
            str(library.score(text[:400], text, references=text[400:800]))
        ],
        "measure": lambda text, count: [str(library.measure(text))],
        "cluster": lambda text, count: library.cluster(pieces(text))[:0],
        "explain": lambda text, count: explain(text),
    }[method]


def pieces(text):
    size = min(4000, len(text) // 4)
    return [text[start : start + size] for start in range(0, len(text), size)]


def explain(text):
    from nutgraf.cli.main import main

    with TemporaryDirectory() as folder:
        Path(folder, "text.txt").write_text(text, "utf-8")
        main(["explain", f"{folder}/text.txt", "--encoding", "utf-8", "-o", f"{folder}/page.html"])
    return []
