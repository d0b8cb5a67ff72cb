"""Checks what callers pass to a pipeline, and brings it into one form."""

import os
import re
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from nutgraf.background import Background
from nutgraf.corpus import Corpus
from nutgraf.document import Document
from nutgraf.errors import UsageError
from nutgraf.results import Summary

OneSource: TypeAlias = str | bytes | os.PathLike[str] | Document
Source: TypeAlias = OneSource | Iterable[OneSource] | Corpus
BackgroundOrFile: TypeAlias = Background | str | os.PathLike[str] | None

_NEVER_SEVERAL = (str, bytes, dict, Summary)
_LANGUAGE_TAG = re.compile(r"([a-zA-Z]{2}|und)(?:[-_]\w+)*")


def plugin_tuple(given: Any) -> tuple[Any, ...]:
    """One name or object will do in place of a list of them."""
    if given is None or isinstance(given, tuple):
        return given or ()
    return tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)


def source_list(source: Any) -> list[Any]:
    if isinstance(source, _NEVER_SEVERAL) or not isinstance(source, Iterable):
        return [source]
    return list(source)


def loaded_background(background: BackgroundOrFile) -> Background | None:
    if background is None or isinstance(background, Background):
        return background
    return Background.load(background)


def language_code(language: str | None) -> str | None:
    """`zh` for `zh`, `ZH` and `zh-Hant`."""
    if language is None:
        return None
    code = _LANGUAGE_TAG.fullmatch(str(language))
    if not code:
        raise UsageError(f"language must be an ISO 639-1 code such as en or zh, not {language!r}")
    return code[1].lower()


def within_span(corpus: Corpus, span: tuple[int, int] | None) -> Corpus:
    if span is None:
        return corpus
    if len(corpus.documents) != 1:
        raise UsageError("span needs a single document")
    pair = isinstance(span, tuple | list) and len(span) == 2
    if not (
        pair and all(isinstance(n, int | np.integer) for n in span) and 0 <= span[0] <= span[1]
    ):
        raise UsageError(f"span must be (start, end) with 0 <= start <= end, not {span!r}")
    return corpus.within(*span)
