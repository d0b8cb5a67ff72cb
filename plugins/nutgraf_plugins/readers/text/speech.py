"""Speech that comes in timed cues. Sentences run across the cues, and keep their times."""

import html
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from nutgraf import Cue, Document
from nutgraf.characters import HAN_RANGES
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.light.inline import InlineRules
from nutgraf_plugins.readers.text.lines import BLANK_LINE, FILLED_LINE, is_closed, is_wide
from nutgraf_plugins.readers.text.speakers import (
    is_a_speaker,
    is_only_a_name,
    regular_speakers,
    speaker_at,
)

_ACCOUNT = re.compile(r"([^:\n<>]{1,60}+): ++")
_TURN = re.compile(
    r"(?:<[ibu]>|\{\\\w++\})*+(?:<v(?:\.[\w.-]++)? ([^<>]++)>|- ?(?!\d)|– |>> ?|&gt;&gt; ?)"
)
_TAG = re.compile(r"<[^<>]*+>")
_SOUND = re.compile(r"[-\s]*+(?:\([^()]*+\)|（[^（）]*+）|[♪♫].*)")
_SENTENCE_END = re.compile(r"[.!?。！？]")
_HAN = re.compile(f"[{HAN_RANGES}]")
_INLINE = InlineRules(
    (r"<rt>[^<>]*+</rt>", "omit"),
    *((rf"<{tag}>([^<>]++)</{tag}>", "markup") for tag in "ibu"),
    (r"</?[a-zA-Z\d][^<>]*+>", "omit"),
    (r"\{\\[^{}]*+\}", "omit"),
    (r"\[[^\[\]]*+\]", "omit"),
    (r"&(#?\w{1,30};)", lambda name: html.unescape(f"&{name}")),
)
#: Seconds of silence that end a paragraph.
_PAUSE = 2
#: Rolling captions follow one another within so many seconds.
_NO_GAP = 0.1
_MOST_ROLLED = 4
#: Where there is no punctuation, cues are gathered into stretches of about this many bytes.
_STRETCH = 100


class _Line(NamedTuple):
    """A line of a cue. `words` are without their tags."""

    start: int
    end: int
    words: str
    #: The name that stood on a line of its own above it.
    speaker: str | None = None


def read_speech(source: str, text: str, cues: Sequence[Cue]) -> Document:
    """`text` is the source with line feeds for line ends."""
    lines = _in_one_language(cues, _with_speakers([_lines(text, cue) for cue in cues]))
    speech = _Speech(source, text, lines)
    shown: list[str] = []
    finished = 0.0
    for cue, own in zip(cues, lines, strict=True):
        silence = cue.begins - finished
        speech.add(_new_lines(text, shown, own) if silence < _NO_GAP else own, silence)
        shown, finished = [line.words for line in own] or shown, cue.finishes
    return replace(speech.builder.document(), cues=tuple(cues))


def _lines(text: str, cue: Cue) -> list[_Line]:
    found = FILLED_LINE.finditer(text, cue.start, cue.end)
    lines = (_Line(*line.span(), _TAG.sub("", line[0]).strip()) for line in found)
    return [line for line in lines if line.words and not _SOUND.fullmatch(line.words)]


def _new_lines(text: str, shown: list[str], lines: list[_Line]) -> list[_Line]:
    """Rolling captions show again the last lines of the cue before, and may add to the last."""
    words = [line.words for line in lines]
    for count in range(min(len(shown), len(lines), _MOST_ROLLED), 0, -1):
        last = lines[count - 1]
        if shown[-count:] == words[:count]:
            return lines[count:]
        has_grown = text.startswith(f"{shown[-1]} ", last.start, last.end) and " " in shown[-1]
        if has_grown and shown[-count:-1] == words[: count - 1]:
            return [last._replace(start=last.start + len(shown[-1]) + 1), *lines[count:]]
    return lines


def _with_speakers(cues: list[list[_Line]]) -> list[list[_Line]]:
    """Teams gives the name of the speaker as the first line of every cue."""
    are_named = [
        len(cue) > 1 and is_only_a_name(cue[0].words) and not cue[1].words.isupper() for cue in cues
    ]
    names = [cue[0].words for cue, is_named in zip(cues, are_named, strict=True) if is_named]
    if len(names) < 0.8 * len(cues) or len(set(names)) > 0.7 * len(names):
        return cues
    return [
        [cue[1]._replace(speaker=cue[0].words), *cue[2:]] if is_named else cue
        for cue, is_named in zip(cues, are_named, strict=True)
    ]


def _in_one_language(cues: Sequence[Cue], lines: list[list[_Line]]) -> list[list[_Line]]:
    """Where most cues carry a translation in another script, only the script that is on top."""
    # A translation may also be a cue of its own, with the same times.
    scripts: defaultdict[tuple[float, float], list[bool]] = defaultdict(list)
    for cue, own in zip(cues, lines, strict=True):
        scripts[cue.begins, cue.finishes] += map(_is_chinese, own)
    tops = [each[0] for each in scripts.values() if each and each[0] != each[-1]]
    top = 2 * sum(tops) > len(tops)
    if tops.count(top) < max(2, 0.6 * sum(map(bool, scripts.values()))):
        return lines
    with_top = {times for times, each in scripts.items() if top in each}
    return [
        [line for line in own if _is_chinese(line) == top]
        if (cue.begins, cue.finishes) in with_top
        else own
        for cue, own in zip(cues, lines, strict=True)
    ]


def _is_chinese(line: _Line) -> bool:
    return bool(_HAN.search(line.words))


def _is_all_labelled(cues: list[list[_Line]]) -> bool:
    """Zoom opens every cue with the name of an account, which may look like anything."""
    labels = [_ACCOUNT.match(cue[0].words) for cue in cues if cue]
    names = [label[1] for label in labels if label and is_a_speaker(label[1])]
    return len(set(names)) < len(names) == len(labels) and all(len(cue) < 2 for cue in cues)


class _Speech:
    def __init__(self, source: str, text: str, cues: list[list[_Line]]) -> None:
        self._text = text
        self.builder = Builder(source)
        sample = "".join(f"\n{line.words}" for cue in cues[:500] for line in cue)
        self._punctuated = len(_SENTENCE_END.findall(sample)) * 400 > len(sample)
        self._has_labels = bool(regular_speakers(sample))
        self._is_all_labelled = _is_all_labelled(cues)
        self._last, self._size = _Line(0, 0, ""), 0

    def add(self, lines: list[_Line], silence: float) -> None:
        """Take the new lines of a cue that comes after so many seconds of silence."""
        if self._punctuated:
            ends = silence > (_PAUSE if is_closed(self._last.words) else 5 * _PAUSE)
        else:
            ends = silence > _PAUSE / 2 or self._size > _STRETCH
        if ends:
            self._end_block()
        for number, line in enumerate(lines):
            if number and BLANK_LINE.search(self._text, self._last.end, line.start):
                self._end_block()
            self._line(line.start, line.end, line.speaker)
            self._last = line
            self._size += len(line.words.encode(errors="replace"))

    def _line(self, start: int, end: int, speaker: str | None) -> None:
        builder = self.builder
        if turn := _TURN.match(self._text, start, end):
            start, speaker = turn.end(), (turn[1] or "").strip()
        label = speaker_at(self._text, start, end)
        if self._is_all_labelled and (account := _ACCOUNT.match(self._text, start, end)):
            start, speaker = account.end(), account[1]
        elif label and (self._has_labels or label["name"].isupper()):
            start, speaker = label.end(), label["name"]
        # WebVTT names the voice again in every cue, and a dash may only mark a cue that goes on.
        goes_on = speaker == builder.speaker and (
            speaker or self._text[start : start + 1].islower()
        )
        if speaker is not None and not goes_on:
            self._end_block()
            builder.speaker = speaker
        elif builder.has_text:
            # Unpunctuated Chinese has one clause a cue, and these must not run together.
            apart = not self._punctuated and is_wide(self._last.words[-1])
            builder.replace(self._last.end, self._last.end + 1, " " if apart else "\n")
        _INLINE.read(builder, self._text, start, end)

    def _end_block(self) -> None:
        self.builder.end_block()
        self._size = 0
