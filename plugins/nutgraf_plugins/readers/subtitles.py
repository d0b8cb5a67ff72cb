"""SubRip and WebVTT subtitles."""

import nutgraf
from nutgraf import Document, NutgrafError
from nutgraf_plugins.readers.text.cues import subtitle_cues
from nutgraf_plugins.readers.text.lines import with_line_feeds
from nutgraf_plugins.readers.text.speech import read_speech


class SubRip:
    """SubRip subtitles."""

    @nutgraf.hookimpl
    def read(self, source: str) -> Document:
        text = with_line_feeds(source)
        cues = subtitle_cues(text)
        if not cues and text.strip() and not text.lstrip().startswith("WEBVTT"):
            raise NutgrafError("no subtitles here: no line like 00:00:01,000 --> 00:00:02,000")
        return read_speech(source, text, cues)


class WebVtt(SubRip):
    """WebVTT subtitles."""
