"""The numbers that `\\ref` prints."""

import re
from collections import Counter

from nutgraf_plugins.readers.latex.vocabulary import NUMBERED_SECTIONS

_NUMBERED = re.compile(
    rf"\\(?:({'|'.join(NUMBERED_SECTIONS)})(?=\s*[\[{{])|label\{{([^{{}}]++)\}}"
    r"|(begin|end)\{(figure|table|equation|align|algorithm|theorem|lemma|definition)\*?\})|%.*|\\%"
)


def label_numbers(text: str) -> dict[str, tuple[str, str]]:
    """What each label names, and its number as the standard classes would count it."""
    numbers = {}
    counts: Counter[str] = Counter()
    sections = NUMBERED_SECTIONS[0 if "\\chapter" in text else 1 :]
    current = section = ("Section", "1")
    for level, label, edge, environment in _NUMBERED.findall(text):
        if label:
            numbers[label] = current
        elif level:
            depth = sections.index(level) + 1
            counts[level] += 1
            for deeper in sections[depth:]:
                counts[deeper] = 0
            current = section = "Section", ".".join(str(counts[name]) for name in sections[:depth])
        elif edge == "begin":
            name = environment.replace("align", "equation")
            counts[name] += 1
            current = name.title(), str(counts[name])
        elif edge:
            current = section
    return numbers
