"""The default tokenizer: any language, and English and Chinese mixed."""

from collections.abc import Sequence
from functools import partial

import nutgraf
from nutgraf import Corpus, Document, Prose
from nutgraf_plugins.language.detection import detect_language
from nutgraf_plugins.language.lexicons import background_for, lexicon_for
from nutgraf_plugins.language.parts_of_speech import PartsOfSpeech
from nutgraf_plugins.tokenizers.words import (
    Segmenter,
    scan_words,
    segment_chinese,
    segment_japanese,
)


class MultilingualTokenizer:
    """Works out the language; stems words, and segments Chinese with rjieba."""

    takes_chunks = True

    @nutgraf.hookimpl
    def tokenize(
        self, documents: Sequence[Document], language: str | None, prose: Prose | None
    ) -> Corpus:
        return build_corpus(prose or Prose(documents), language, segment_chinese, PartsOfSpeech())

    @nutgraf.hookimpl
    def detect_languages(self, texts: Sequence[str]) -> list[str]:
        return [detect_language(text) for text in texts]


def build_corpus(
    prose: Prose, language: str | None, segment: Segmenter, tagger: PartsOfSpeech
) -> Corpus:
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
        tagger=tagger,
    )
