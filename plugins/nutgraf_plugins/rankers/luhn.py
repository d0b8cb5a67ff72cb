"""Luhn 1958, The Automatic Creation of Literature Abstracts."""

from dataclasses import dataclass

import numpy as np

import nutgraf
from nutgraf import Corpus
from nutgraf.arrays import Floats


@dataclass(frozen=True)
class Luhn:
    """Favours sentences that pack frequent words closely.
    A sentence's densest cluster of frequent words: significant² / span.
    """

    min_frequency: int = nutgraf.option(2, "rarer words are not significant", minimum=1)
    max_frequency: int | None = nutgraf.option(None, "nor are commoner ones", minimum=1)
    gap: int = nutgraf.option(4, "the most other words between two in a cluster", minimum=0)

    @nutgraf.hookimpl
    def rank(self, corpus: Corpus) -> Floats:
        counts = corpus.frequencies
        significant = (counts >= self.min_frequency) & (counts <= (self.max_frequency or np.inf))
        places = significant[corpus.terms].nonzero()[0]
        sentences = corpus.token_sentences[places]
        breaks = np.ones(len(places) + 1, bool)
        breaks[1:-1] = (places[1:] - places[:-1] > self.gap + 1) | (sentences[1:] != sentences[:-1])
        bounds = breaks.nonzero()[0]
        firsts, lasts = bounds[:-1], bounds[1:] - 1
        clusters = (lasts - firsts + 1) ** 2 / (places[lasts] - places[firsts] + 1)
        scores = np.zeros(len(corpus))
        np.maximum.at(scores, sentences[firsts], clusters)
        return scores
