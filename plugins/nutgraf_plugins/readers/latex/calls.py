"""Reads a call of one of the file's own macros."""

from nutgraf_plugins.readers.latex.macros import Macro
from nutgraf_plugins.readers.latex.reading import SHORT_CALL, Reading


def read_call(reading: Reading, macro: Macro, start: int, end: int) -> int:
    """A call reads as its expansion, but arguments that are prose are read where they stand."""
    arguments = reading.groups.arguments(end, macro.arguments)
    end = arguments[-1][1] if arguments else end
    shown = [span for number, span in enumerate(arguments, 1) if number in macro.shown]
    if shown and macro.heading:
        longest = max(shown, key=lambda span: span[1] - span[0])
        reading.skips[longest[1]] = end
        return reading.open_heading(macro.heading, longest)
    # Beside prose, any other argument that is shown is a tag or a number.
    prose = [span for span in shown if reading.is_prose(*span)]
    can_expand = end - start <= SHORT_CALL and not reading.is_piece
    if shown and (prose or macro.only_wraps or not can_expand):
        return _read_in_place(reading, start, prose or shown, end)
    text = "" if macro.arguments > 0 else macro.text
    if arguments and can_expand:
        text = reading.words_of(macro.body_with(reading.contents(arguments)))
    if text:
        reading.builder.replace(start, end, text)
    else:
        reading.builder.omit(end)
    return end


def _read_in_place(reading: Reading, start: int, groups: list[tuple[int, int]], end: int) -> int:
    """Reading jumps from the end of each group to the next, and from the last to `end`."""
    next_starts = [group_start for group_start, _ in groups[1:]]
    for (_, group_end), resume in zip(groups, [*next_starts, end], strict=True):
        reading.skips[group_end] = resume
    return reading.open_group(start, groups[0][0], "markup")
