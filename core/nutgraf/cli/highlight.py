"""The chosen sentences, marked in the prose around them."""

import os
import sys
from itertools import groupby

import numpy as np

from nutgraf.cli.output import printable
from nutgraf.corpus import Corpus
from nutgraf.results import Summary

_COLOUR = "\x1b[30;43m", "\x1b[0m"  # black on yellow reads in light and dark terminals
_BRACKETS = "[[", "]]"
_SHOWN_WHOLE = 100
_USUAL_CONTEXT = 2


def marks_for_output() -> tuple[str, str]:
    """What goes before and after a chosen sentence; see no-color.org and force-color.org."""
    terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    coloured = os.environ.get("FORCE_COLOR") or (terminal and not os.environ.get("NO_COLOR"))
    return _COLOUR if coloured else _BRACKETS


def highlighted(
    corpus: Corpus, summary: Summary, marks: tuple[str, str], context: int | None
) -> list[str]:
    """A line for each paragraph, with `context` sentences on either side of each chosen one."""
    outline = corpus.with_headings
    if context is None:
        context = len(outline) if len(corpus) <= _SHOWN_WHOLE else _USUAL_CONTEXT
    chosen = np.flatnonzero(~outline.is_heading)[[s.index for s in summary.sentences]].tolist()
    shown = np.zeros(len(outline), bool)
    for row in chosen:
        shown[max(row - context, 0) : row + context + 1] = True
    texts = [printable(text) for text in outline.texts]
    for row in chosen:
        texts[row] = texts[row].join(marks)
    paragraphs = []
    for block, group in groupby(
        range(len(outline)), lambda r: outline.blocks[r] if shown[r] else -1
    ):
        first, *rest = group
        following = (outline.prose.text[outline.prose_ends[r - 1]] for r in rest)
        gaps = [" " if character.isspace() else "" for character in following]
        paragraph = texts[first] + "".join(
            gap + texts[r] for gap, r in zip(gaps, rest, strict=True)
        )
        paragraphs.append("…" if block < 0 else paragraph)
    return ["\n\n".join(paragraphs)] if chosen else []
