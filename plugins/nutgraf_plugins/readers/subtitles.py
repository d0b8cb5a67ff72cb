"""SubRip and WebVTT subtitles. Sentences run across cues, and keep their times."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

import nutgraf
from nutgraf import Cue, Document, NutgrafError
from nutgraf_plugins.readers.builder import Builder
from nutgraf_plugins.readers.light.inline import InlineRules
from nutgraf_plugins.readers.text.lines import is_closed, is_wide, with_line_feeds
from nutgraf_plugins.readers.text.speakers import regular_speakers, speaker_at

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,](\d{1,3}))?"
_TIMING = rf"[ \t]*+{_TIME} *+--> *+{_TIME}.*"
# A cue's text ends at a blank line, or at the next cue if that line is missing.
_CUE = re.compile(
    rf"^{_TIMING}(?P<text>(?:\n(?!\r?$|(?:\d++\s*?\n)?[ \t\d:.,]++-->).*)*+)", re.MULTILINE
)
_LINE = re.compile(r"\S(?:.*\S)?")
_TURN = re.compile(
    r"(?:<[ibu]>|\{\\\w++\})*+(?:<v(?:\.[\w.-]++)? ([^<>]++)>|- ?(?!\d)|– |>> ?|&gt;&gt; ?)"
)
_TAG = re.compile(r"<[^<>]*+>")
_SOUND = re.compile(r"[-\s]*+(?:\([^()]*+\)|（[^（）]*+）|[♪♫].*)")
_SENTENCE_END = re.compile(r"[.!?。！？]")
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
#: Where there is no punctuation, cues are gathered into stretches of about this many bytes.
_STRETCH = 100


class SubRip:
    """SubRip subtitles."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        text = with_line_feeds(source)
        cues = tuple(_cues(text))
        if not cues and text.strip() and not text.lstrip().startswith("WEBVTT"):
            raise NutgrafError("no subtitles here: no line like 00:00:01,000 --> 00:00:02,000")
        return replace(_Speech(source, text, cues).document(), cues=cues)


class WebVtt(SubRip):
    """WebVTT subtitles."""


def _cues(text: str) -> Iterator[Cue]:
    for cue in _CUE.finditer(text):
        times = cue.groups("0")
        yield Cue(*cue.span("text"), _seconds(*times[:4]), _seconds(*times[4:8]))


def _seconds(hours: str, minutes: str, seconds: str, fraction: str) -> float:
    return float(f"{int(hours) * 3600 + int(minutes) * 60 + int(seconds)}.{fraction}")


class _Speech:
    def __init__(self, source: str, text: str, cues: tuple[Cue, ...]) -> None:
        self._text, self._cues = text, cues
        self._builder = Builder(source)
        sample = _TAG.sub("", "".join(text[cue.start : cue.end] for cue in cues[:500]))
        self._punctuated = len(_SENTENCE_END.findall(sample)) * 400 > len(sample)
        self._has_labels = bool(regular_speakers(sample))
        self._last_words, self._last_end, self._size = "", 0, 0

    def document(self) -> Document:
        finished = 0.0
        for cue in self._cues:
            silence = cue.begins - finished
            if self._punctuated:
                ends = silence > (_PAUSE if is_closed(self._last_words) else 5 * _PAUSE)
            else:
                ends = silence > _PAUSE / 2 or self._size > _STRETCH
            if ends:
                self._end_block()
            for number, line in enumerate(_LINE.finditer(self._text, cue.start, cue.end)):
                words = _TAG.sub("", line[0]).strip()
                # Rolling captions show each line again at the top of the next cue.
                rolled = not number and words == self._last_words and silence < 0.05
                if words and not rolled and not _SOUND.fullmatch(words):
                    self._line(*line.span())
                    self._last_words, self._last_end = words, line.end()
                    self._size += len(words.encode(errors="replace"))
            finished = cue.finishes
        return self._builder.document()

    def _line(self, start: int, end: int) -> None:
        builder, speaker = self._builder, None
        if turn := _TURN.match(self._text, start, end):
            start, speaker = turn.end(), (turn[1] or "").strip()
        label = speaker_at(self._text, start, end)
        if label and (self._has_labels or label["name"].isupper()):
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
            apart = not self._punctuated and is_wide(self._last_words[-1])
            builder.replace(self._last_end, self._last_end + 1, " " if apart else "\n")
        _INLINE.read(builder, self._text, start, end)

    def _end_block(self) -> None:
        self._builder.end_block()
        self._size = 0
