"""Rebuilds the table of words through which a question finds an answer that is put otherwise.

Usage: python training/focus/related_words.py

Each word that all-MiniLM-L6-v2 (Reimers & Gurevych 2019; Apache-2.0) has as one token is embedded
alone. A term's vector is the mean of its words' vectors, and its nearest terms are its relatives.
So are its forms in word-forms.txt. The hints are those of answer-words.txt.
"""

import json
from collections import defaultdict
from pathlib import Path

import numpy as np

from nutgraf_plugins.embeddings import ENGLISH_MODEL, load_encoder
from nutgraf_plugins.embeddings.models import find_weights
from nutgraf_plugins.focusers.questions.related import RELATED_WORDS, save_related
from nutgraf_plugins.language.lexicons import lexicon_for

MOST_RELATIVES = 8
LEAST_COSINE = 0.55
SAME_WORD = 0.99
# The model's vocabulary goes by frequency, and its tail is mostly names.
MOST_WORDS = 16_000


def words_by_term():
    folder, _ = find_weights(ENGLISH_MODEL)
    tokens = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    words = [word for word in tokens if word.isascii() and word.isalpha() and len(word) > 2]
    words, lexicon, found = words[:MOST_WORDS], lexicon_for("en"), defaultdict(list)
    for word, term in zip(words, lexicon.terms(words), strict=True):
        if term not in lexicon.stop_words:
            found[term].append(word)
    return found


def relatives(words_of):
    encoder, terms = load_encoder(ENGLISH_MODEL), list(words_of)
    vectors = encoder.encode([word for words in words_of.values() for word in words])
    firsts = np.cumsum([0, *map(len, words_of.values())])[:-1]
    vectors = np.add.reduceat(vectors, firsts)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, 0)
    for term, row in zip(terms, cosines, strict=True):
        near = (row >= LEAST_COSINE).nonzero()[0]
        nearest = near[np.argsort(-row[near], kind="stable")[:MOST_RELATIVES]]
        if len(nearest):
            yield term, {terms[other]: float(row[other]) for other in nearest}


def listed_in(name):
    """Each term before a line's colon leads to those after it, or, with no colon, to the others."""
    lexicon, found = lexicon_for("en"), defaultdict(set)
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            sides = [lexicon.terms(words.split()) for words in line.split(":")]
            for term in sides[0]:
                found[term] |= set(sides[-1]) - {term}
    return {term: sorted(others) for term, others in sorted(found.items())}


if __name__ == "__main__":
    related = defaultdict(dict, relatives(words_by_term()))
    for term, forms in listed_in("word-forms.txt").items():
        related[term] |= dict.fromkeys(forms, SAME_WORD)
    save_related(related, listed_in("answer-words.txt"), RELATED_WORDS)
