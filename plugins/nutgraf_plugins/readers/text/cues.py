"""The times of subtitles and transcripts, and the text that belongs to each."""

import re
from itertools import pairwise

from nutgraf import Cue
from nutgraf.patterns import compile_on_first_use

_TIME = r"(?:\d{1,4}:)?\d\d?:\d\d?(?:[.,]\d{1,3})?"
# A cue's text ends at a blank line, or at the next cue if that line is missing.
_SUBTITLE = compile_on_first_use(
    rf"^[ \t]*+({_TIME}) *+--> *+({_TIME}).*"
    r"((?:\n(?!\r?$|(?:\d++\s*?\n)?[ \t\d:.,]++-->).*)*+)",
    re.MULTILINE,
)
_MOMENT = rf"{_TIME}|\d{{1,5}}\.\d{{1,3}}s"
_STAMP = compile_on_first_use(
    rf"^ ?(?:[\[(]?({_MOMENT}) ?(?:--?>|[-–,]) ?({_MOMENT})(?:[\])]|(?=\s*?$))"
    rf"|[\[(]({_TIME})[\])]|({_TIME})(?=\s))",
    re.MULTILINE,
)
_IS_SUBTITLES = compile_on_first_use(rf"\s*+(?:WEBVTT|\d++\s*?\n{_TIME} *+-->)")
#: With more text than this to each time, the times are no part of how the text is laid out.
_LONGEST_MEAN_CUE = 1500
_FIRST_HOUR = re.compile(r"\D*+00?[:.]")
#: In characters a second.
_SLOWEST_SPEECH = 2


def subtitle_cues(text: str) -> list[Cue]:
    return [
        Cue(*found.span(3), _seconds(found[1]), _seconds(found[2]))
        for found in _SUBTITLE.finditer(text)
    ]


def transcript_cues(text: str, timed_lines: list[int]) -> list[Cue]:
    """The cues of a plain text whose lines open with times, as Whisper and YouTube give them."""
    if _IS_SUBTITLES.match(text) and (cues := subtitle_cues(text)):
        return cues
    stamps = list(filter(None, (_STAMP.match(text, start) for start in timed_lines)))
    if len(stamps) < max(2, len(text) / _LONGEST_MEAN_CUE):
        return []
    begins = [_seconds(stamp[1] or stamp[3] or stamp[4]) for stamp in stamps]
    if not _is_recording(text, stamps, begins):
        return []
    ends = [*(stamp.start() for stamp in stamps[1:]), len(text)]
    next_begins = [*begins[1:], begins[-1]]
    return [
        Cue(stamp.end(), end, begin, _seconds(stamp[2]) if stamp[2] else next_begin)
        for stamp, end, begin, next_begin in zip(stamps, ends, begins, next_begins, strict=True)
    ]


def _is_recording(text: str, stamps: list[re.Match[str]], begins: list[float]) -> bool:
    """Whether the times count through speech, unlike those of an agenda, a log or chapters."""
    first, last = stamps[0], stamps[-1]
    if "->" in first[0]:
        return True
    if not _FIRST_HOUR.match(first[0]) or any(one > other for one, other in pairwise(begins)):
        return False
    are_bare = first[4] and text[first.end()] in " \t"
    return not are_bare or last.start() - first.start() > _SLOWEST_SPEECH * (begins[-1] - begins[0])


def _seconds(time: str) -> float:
    parts = time.rstrip("s").replace(",", ".").split(":")
    return round(sum(float(part) * 60**power for power, part in enumerate(reversed(parts))), 3)
