"""The commands whose arguments are more than text: references, citations, quantities and so on."""

from nutgraf_plugins.readers.citations import is_needed
from nutgraf_plugins.readers.latex import environments, glossary, quantities, vocabulary
from nutgraf_plugins.readers.latex.reading import SHORT_CALL, Reading
from nutgraf_plugins.readers.scripts import read_script

_LONGEST_QUANTITY = 500


def read_known(reading: Reading, name: str, start: int, argument: tuple[int, int]) -> int | None:
    """Returns where to go on, or None if this is no such command. `argument` is its first."""
    builder, end = reading.builder, argument[1]
    words = reading.text[argument[0] + 1 : min(end - 1, argument[0] + 200)]
    if name == "begin":
        return environments.begin(reading, words, start, end)
    if name == "end":
        return environments.finish(reading, words, end)
    if name in vocabulary.HEADINGS:
        return reading.open_heading(vocabulary.HEADINGS[name], argument)
    if "cite" in name.lower():
        return _citation(reading, name, words, start, end)
    if name in vocabulary.CHOICES and (resume := _choice(reading, words, start, end)):
        return resume
    if name in vocabulary.HIDDEN_ARGUMENTS:
        return _hide_arguments(reading, name, start, end)
    if name in vocabulary.REFERENCES:
        _reference(reading, name, words, start, end)
        return end
    if name in reading.macros or end - start > SHORT_CALL:
        return None
    if name in quantities.ARGUMENT_COUNTS:
        return _quantity(reading, name, start, argument[0])
    if reading.is_piece:
        return None
    if name in ("textsuperscript", "textsubscript"):
        read_script(builder, start, end, reading.words_of(words), name == "textsuperscript")
        return end
    if (use := glossary.USE.fullmatch(name)) and (entry := reading.glossary.get(words)):
        builder.replace(start, end, reading.words_of(glossary.printed(use, words, entry)))
        return end
    return None


def _citation(reading: Reading, name: str, keys: str, start: int, end: int) -> int:
    # biblatex's \cites and its like take any number of keys, each with notes of its own.
    while name.endswith("cites") and reading.text.startswith(("[", "{"), end):
        if not (more := reading.groups.argument(end)):
            break
        end = more[1]
    if name in vocabulary.NAMING_CITATIONS:
        reading.builder.placeholder(start, end, keys.partition(",")[0])
    elif name != "nocite" and is_needed(reading.text, start, end):
        reading.builder.placeholder(start, end, f"[{keys}]")
    else:
        reading.builder.omit(end)
    return end


def _choice(reading: Reading, test: str, start: int, end: int) -> int | None:
    """Opens the one of the two arguments after the test that is typeset, if we can tell which."""
    holds = reading.conditionals.holds(test)
    branches = reading.groups.arguments(end, 2)
    if holds is None or len(branches) < 2:
        return None
    chosen = branches[0 if holds else 1]
    reading.skips[chosen[1]] = branches[1][1]
    return reading.open_group(start, chosen[0], "markup")


def _hide_arguments(reading: Reading, name: str, start: int, first_end: int) -> int:
    end = reading.groups.after_arguments(first_end, vocabulary.HIDDEN_ARGUMENTS[name] - 1)
    if name in ("href", "textcolor") and end in reading.groups.ends:
        return reading.open_group(start, end, "link" if name == "href" else "markup")
    reading.builder.omit(end)
    return end


def _reference(reading: Reading, name: str, labels: str, start: int, end: int) -> None:
    found = [reading.file.labels.get(label.strip()) for label in labels.split(",")]
    known = [each for each in found if each]
    if name == "pageref" or len(known) < len(found):
        reading.builder.placeholder(start, end, labels)
    elif name in ("ref", "eqref"):
        _, number = known[0]
        reading.builder.replace(start, end, number if name == "ref" else f"({number})")
    else:
        reading.builder.replace(start, end, " and ".join(map(" ".join, known)))


def _quantity(reading: Reading, name: str, start: int, first: int) -> int | None:
    count = quantities.ARGUMENT_COUNTS[name]
    arguments = reading.groups.arguments(first, count)
    if len(arguments) < count or (end := arguments[-1][1]) - start > _LONGEST_QUANTITY:
        return None
    reading.builder.replace(start, end, quantities.quantity(name, reading.contents(arguments)))
    return end
