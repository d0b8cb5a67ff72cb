"""RAKE (Rose, Engel, Cramer & Cowley 2010)."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus, Keyword, KeywordControls, fold
from nutgraf.arrays import divide, numbered
from nutgraf_plugins.extractors.phrases import Phrases
from nutgraf_plugins.extractors.words import content_words, short_runs


@dataclass(frozen=True)
class RAKE:
    """The phrases between stop words and punctuation, by their words' degree / frequency."""

    max_words: int = nutgraf.option(4, "the most words in a phrase", minimum=1)

    @nutgraf.hookimpl
    def extract_keywords(
        self, corpus: Corpus, count: int, known: Corpus | None, controls: KeywordControls
    ) -> list[Keyword]:
        longest = controls.max_words or self.max_words
        corpus = corpus.with_headings
        joined = corpus.joined
        members = content_words(corpus)
        firsts, lengths = short_runs(members, joined, longest)
        # RAKE does not stem: in the paper's example, "set" and "sets" score differently.
        words = numbered([fold(corpus.spellings)])[0][corpus.forms]
        degrees = np.bincount(words[members], lengths.repeat(lengths), len(corpus.spellings))
        scores = divide(degrees, np.bincount(words[members], minlength=len(degrees)))
        phrases = Phrases(corpus, firsts, lengths)
        return phrases.best(phrases.sum_over_words(scores[words]), count, known)
