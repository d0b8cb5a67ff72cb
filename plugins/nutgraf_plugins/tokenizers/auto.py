"""The default tokenizer: any language, and English and Chinese mixed."""

from collections.abc import Sequence
from functools import partial

import nutgraf
from nutgraf import Corpus, Document, Prose
from nutgraf_plugins.language.detection import detect_language
from nutgraf_plugins.language.lexicons import background_for, lexicon_for
from nutgraf_plugins.tokenizers.words import (
    Segmenter,
    scan_words,
    segment_chinese,
    segment_japanese,
)


class MultilingualTokenizer:
    """Works out the language; stems words, and segments Chinese with rjieba."""

    @nutgraf.hookimpl
    def tokenize(self, documents: Sequence[Document], language: str | None) -> Corpus:
        return build_corpus(documents, language, segment_chinese)


def build_corpus(documents: Sequence[Document], language: str | None, segment: Segmenter) -> Corpus:
    prose = Prose(documents)
    language = language or detect_language(prose.text)
    japanese = language == "ja"
    return Corpus.build(
        prose,
        language=language,
        scan=partial(
            scan_words, segment=segment_japanese if japanese else segment, simplify=not japanese
        ),
        lexicon=lexicon_for(language),
        background=background_for(language),
    )
