"""Chats and timed transcripts, which come as plain text and in Word files."""

from bisect import bisect_right
from dataclasses import replace

from nutgraf import Document
from nutgraf_plugins.readers.text.blocks import Blocks
from nutgraf_plugins.readers.text.chats import Message, messages_of, placeholders
from nutgraf_plugins.readers.text.cues import transcript_cues
from nutgraf_plugins.readers.text.masking import blanked
from nutgraf_plugins.readers.text.speakers import regular_speakers

#: How far into its line a time may stand, in characters.
_LATEST_TIME = 100
_MOST_TEXT_TO_A_TIME = 2500


def read_conversation(source: str, text: str) -> Document | None:
    """None if `text`, which is the masked source, is neither a chat nor a timed transcript."""
    starts = _timed_lines(text)
    if len(starts) < max(2, len(text) / _MOST_TEXT_TO_A_TIME):
        return None
    if messages := messages_of(text, starts):
        return _read_chat(source, text, messages)
    cues = transcript_cues(text, starts)
    # Where a label opens each turn, its time is a part of the label.
    if not cues or ("->" not in text[: cues[0].start] and regular_speakers(text)):
        return None
    from nutgraf_plugins.readers.text.speech import read_speech

    speech = read_speech(source, text, cues)
    # What stands above the first time is a title or a preface, unless it is a subtitle file's own.
    preface = text[: text.rfind("\n", 0, cues[0].start) + 1]
    if preface.strip().partition("\n")[0].startswith("WEBVTT") or preface.strip().isdigit():
        return speech
    return replace(speech, blocks=(*Blocks(preface).found, *speech.blocks))


def as_conversation(document: Document) -> Document:
    """An extracted document read anew if it is a chat or a transcript, or else as it is."""
    return read_conversation(document.source, document.source.replace("\xa0", " ")) or document


def _timed_lines(text: str) -> list[int]:
    """The starts of the lines that have a time early in them. Most texts have none."""
    # Some transcribers count seconds, as in [0.00s -> 4.00s]. `find` is far quicker than a pattern.
    mark = "s -> " if "s -> " in text[:200] else ":"
    starts: dict[int, None] = {}
    position = 0
    while (position := text.find(mark, position + 1)) >= 0:
        if text[position - 1].isdigit():
            earliest = max(0, position - _LATEST_TIME)
            if (start := text.rfind("\n", earliest, position) + 1) or not earliest:
                starts[start] = None
    return list(starts)


def _read_chat(source: str, text: str, messages: list[Message]) -> Document:
    starts = [message.start for message in messages]
    spans = zip((message.end for message in messages), [*starts[1:], len(text)], strict=True)
    unsaid = placeholders(text, spans)
    # A header turns into a blank line and an indent, so that wrapped lines keep their widths.
    headers = [(start, end, "\n".ljust(end - start)) for start, end, _ in messages]
    blocks = Blocks(blanked(text, sorted([*headers, *unsaid])))
    speakers = ["", *(message.speaker for message in messages)]
    turns = [
        block._replace(speaker=speakers[bisect_right(starts, block.start)])
        for block in blocks.found
    ]
    return Document(source, tuple(turns), (), (*unsaid, *blocks.hidden))
