"""Chinese segmentation by jieba itself, which takes user dictionaries."""

import io
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import nutgraf
from nutgraf import Corpus, Document, NutgrafError, Prose, files, fold
from nutgraf_plugins.language.parts_of_speech import PartsOfSpeech
from nutgraf_plugins.language.simplified import simplified_text
from nutgraf_plugins.tokenizers.auto import build_corpus

_TAGGED_ENTRY = re.compile(r"(.+?)(?: [0-9]+)? ([a-z]+)")
_COLUMN_GAP = re.compile("[ \t\u3000]{2,}|[\t\u3000]")


@dataclass(frozen=True)
class Jieba:
    """Like `auto`, but segments Chinese with jieba, so that your own words stay whole."""

    dictionary: str | None = nutgraf.option(None, "a jieba user dictionary, tags and all")
    words: tuple[str, ...] = nutgraf.option((), "further words to keep whole")

    @nutgraf.hookimpl
    def tokenize(self, documents: Sequence[Document], language: str | None) -> Corpus:
        entries = "\n".join([self._dictionary_text(), *self.words])
        return build_corpus(
            Prose(documents),
            language,
            lambda text: _segmenter(entries).lcut(text),
            _tagger(entries),
        )

    def _dictionary_text(self) -> str:
        if self.dictionary is None:
            return ""
        try:
            text = files.decode(files.read_bytes(Path(self.dictionary)))
        except NutgrafError as error:
            raise NutgrafError(f"{self.dictionary}: {error}") from error
        # jieba would take a tab or a second space for a part of the word.
        return _COLUMN_GAP.sub(" ", text)


@lru_cache(maxsize=2)
def _tagger(entries: str) -> PartsOfSpeech:
    lines = (
        _TAGGED_ENTRY.fullmatch(line.strip()) for line in simplified_text(entries).splitlines()
    )
    tags = {line[1]: line[2] for line in lines if line}
    return PartsOfSpeech(dict(zip(fold(list(tags)), tags.values(), strict=True)))


@lru_cache(maxsize=2)
def _segmenter(entries: str) -> Any:
    with warnings.catch_warnings():
        # Only its own, since the filter holds for every thread meanwhile.
        warnings.filterwarnings("ignore", module=".*(?:jieba|pkg_resources)")
        import jieba

    segmenter = jieba.Tokenizer()
    # jieba's own start-up logs, and trusts a cache file in the shared temporary folder.
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    segmenter.load_userdict(io.StringIO(simplified_text(entries), newline=None))
    return segmenter
