"""Fits the English tagger on texts that spaCy's en_core_web_sm (MIT) labels.

Usage, where spaCy and that model are installed: python training/tagger.py DATA_FOLDER
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import spacy
from sets import texts_by_set
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

import nutgraf
from nutgraf_plugins.language import tagging
from nutgraf_plugins.language.tagging import FIXED_CLASSES, Tag, Tagger

MOST_CHARACTERS_A_SET = 4_000_000
FUNCTION_WORDS = 90
CLUSTERS = 110
SHAPES = 5
# Finer than `Tag`, so that classes also tell what a word does to its neighbours.
FINE_TAGS = "NN NNS NNP JJ VB VBD VBG VBN VBP VBZ RB CD DT IN MD PRP PRP$ CC WDT".split()
COARSE_TAGS = {
    "NN": Tag.NOUN,
    "JJ": Tag.ADJECTIVE,
    "VB": Tag.VERB,
    "RB": Tag.ADVERB,
    "CD": Tag.NUMBER,
}


def coarse_tag(token):
    if token.tag_.startswith("NNP"):
        return Tag.NAME
    if token.tag_ in ("VBG", "VBN") and token.dep_ in ("amod", "compound"):
        return Tag.ADJECTIVE if token.dep_ == "amod" else Tag.NOUN
    return COARSE_TAGS.get(token.tag_[:2], Tag.OTHER)


def label(corpora):
    """For each corpus, the fine and coarse tag of each of our tokens."""
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    parses = nlp.pipe((corpus.prose.text.replace("\n", " ") for corpus in corpora), batch_size=8)
    for corpus, parse in zip(corpora, parses, strict=True):
        words = [token for token in parse if token.tag_ != "POS"]
        places = np.searchsorted([word.idx for word in words], corpus.token_ends) - 1
        fine, coarse = [], []
        for place, start in zip(places.tolist(), corpus.token_starts.tolist(), strict=True):
            word = words[place]
            # spaCy splits at hyphens; a compound that ends in a participle or particle modifies.
            modifier = word.idx > start and word.tag_[:2] not in ("NN", "CD")
            fine.append("JJ" if modifier else word.tag_)
            coarse.append(Tag.ADJECTIVE if modifier else coarse_tag(word))
        yield fine, np.array(coarse)


def profile(tags):
    counts = np.array([tags[tag] for tag in FINE_TAGS], float)
    counts[FINE_TAGS.index("NNP")] += tags["NNPS"]
    counts[FINE_TAGS.index("JJ")] += tags["JJR"] + tags["JJS"]
    return counts


def word_classes(seen):
    """The words and suffix keys of each class. A word that its suffix predicts is left out."""
    stop_words = nutgraf.Pipeline().tokenize("a").tokens.lexicon.stop_words
    by_count = sorted(seen, key=lambda word: (-seen[word].total(), word))
    own = [word for word in by_count if word in stop_words][:FUNCTION_WORDS]
    suffixes, members = defaultdict(lambda: np.zeros(len(FINE_TAGS))), Counter()
    for word in by_count:
        counts = profile(seen[word])
        if 0 < counts.sum() <= 20:
            for key in set(tagging.guesses(word)):
                suffixes[key] += counts / counts.sum()
                members[key] += 1
    shares = {}
    for key in sorted(suffixes, key=lambda key: (len(key), key)):
        if members[key] >= 8:
            # A suffix with few words leans on the next shorter one.
            shorter = shares.get(re.sub(r"(?<=[*-])[^-]", "", key, count=1), 0)
            counts = suffixes[key] + 6 * shorter
            shares[key] = counts / counts.sum()

    def guess(word):
        return next(key for key in tagging.guesses(word) if key in shares)

    for word in by_count:
        if word not in own and seen[word].total() >= 2:
            counts = profile(seen[word]) + 0.5 * shares[guess(word)]
            shares[word] = counts / counts.sum()
    weights = [np.log1p(seen[key].total() if key in seen else members[key]) for key in shares]
    kmeans = KMeans(CLUSTERS, n_init=1, random_state=0)
    labels = kmeans.fit_predict(np.sqrt(list(shares.values())), sample_weight=weights)
    cluster_of = dict(zip(shares, labels, strict=True))
    clusters = [[] for _ in range(CLUSTERS)]
    for key in sorted(shares):
        if key.startswith("*") or cluster_of[key] != cluster_of[guess(key)]:
            clusters[cluster_of[key]].append(key)
    return own + [" ".join(keys) for keys in clusters]


def fit_weights(words, corpora, labels):
    classes = len(FIXED_CLASSES) + len(words)
    sizes = {"own": classes, "before": classes, "after": classes, "shape": SHAPES}
    classifier = Tagger({"words": words, **{name: [] for name in sizes}})
    rows, targets = [], []
    for corpus, (_, coarse) in zip(corpora, labels, strict=True):
        window = np.column_stack(tagging.windows(corpus, classifier.classes(corpus)))
        rows.append(window[~corpus.stop])
        targets.append(coarse[~corpus.stop])
    encoder = OneHotEncoder(categories=[np.arange(size) for size in sizes.values()])
    features, target = encoder.fit_transform(np.concatenate(rows)), np.concatenate(targets)
    model = LogisticRegression(max_iter=150, fit_intercept=False).fit(features, target)
    print(f"agrees with spaCy on {model.score(features, target):.1%} of the training content words")
    weights = np.zeros((features.shape[1], len(Tag)))
    weights[:, Tag.ACTION] = -10
    weights[:, model.classes_] = model.coef_.T
    for number, tag in enumerate(FIXED_CLASSES.values()):
        weights[number, tag] = 100
    tables = np.split(weights.round(2), np.cumsum(list(sizes.values()))[:-1])
    return {name: table.tolist() for name, table in zip(sizes, tables, strict=True)}


def main(folder):
    corpora, pipeline = [], nutgraf.Pipeline(language="en")
    for texts in texts_by_set(folder, "en").values():
        share = min(1, MOST_CHARACTERS_A_SET / sum(map(len, texts)))
        corpora += [pipeline.tokenize(text[: int(len(text) * share)]) for text in texts]
    corpora = [corpus for corpus in corpora if len(corpus.terms)]
    labels = list(label(corpora))
    seen = defaultdict(Counter)
    for corpus, (fine, _) in zip(corpora, labels, strict=True):
        folded = [word.removesuffix("'s") for word in nutgraf.fold(corpus.spellings)]
        for form, tag in zip(corpus.forms.tolist(), fine, strict=True):
            if folded[form].isascii() and not tagging.fixed_class(folded[form]):
                seen[folded[form]][tag] += 1
    words = word_classes(seen)
    fields = {"words": words, **fit_weights(words, corpora, labels)}
    nutgraf.stored.save_file(tagging.TAGGER_FILE, "tagger", tagging.TAGGER_VERSION, fields)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
