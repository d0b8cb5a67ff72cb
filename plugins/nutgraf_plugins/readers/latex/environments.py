"""`\\begin`, `\\end` and `\\item`. Each function returns the position at which to go on."""

import re

from nutgraf_plugins.readers.latex import vocabulary
from nutgraf_plugins.readers.latex.extras import extras_in
from nutgraf_plugins.readers.latex.reading import Reading
from nutgraf_plugins.readers.text.lines import is_closed

#: Whether the text goes on in lower case.
GOES_ON = re.compile(r"\s*+[a-z]")
_WORD = re.compile(r"[^\W\d]{3}|[^\W\x00-\x7f]")


def begin(reading: Reading, name: str, start: int, end: int) -> int:
    builder, groups = reading.builder, reading.groups
    builder.end_block()
    if name.rstrip("*") in vocabulary.HIDDEN_ENVIRONMENTS:
        end = _after(reading, f"\\end{{{name}}}", end)
        if name != "comment":
            builder.extras.add(extras_in, builder.source, start, end, reading.read_piece)
        return end
    if name in vocabulary.ENVIRONMENT_KINDS:
        builder.enter(vocabulary.ENVIRONMENT_KINDS[name])
    end = groups.after_options(end)
    if name == "frame" and end in groups.ends:
        return reading.open_heading(vocabulary.HEADINGS["frametitle"], (end, groups.ends[end]))
    while end in groups.ends and not reading.is_prose(end, groups.ends[end]):
        end = groups.ends[end]
    return end


def finish(reading: Reading, name: str, end: int) -> int:
    if name in vocabulary.ENVIRONMENT_KINDS:
        reading.builder.leave()
    reading.builder.next_block()
    return len(reading.text) if name == "document" else end


def item(reading: Reading, end: int) -> int:
    """The label of a description's item is read, but not a mere bullet or letter."""
    text = reading.text
    reading.builder.end_block()
    after_label = reading.groups.after_options(end)
    label = text[end:after_label].strip()[1:-1]
    words = reading.words_of(label) if label and not reading.is_piece else ""
    if _WORD.search(words):
        ending = "" if is_closed(words) or GOES_ON.match(text, after_label) else ":"
        reading.builder.replace(text.index("[", end), after_label, f"{words}{ending} ")
    return after_label


def _after(reading: Reading, closer: str, position: int) -> int:
    """What is never closed hides nothing."""
    if closer not in reading.never_closed:
        if (found := reading.text.find(closer, position)) >= 0:
            return found + len(closer)
        reading.never_closed.add(closer)
    return position
