"""How often a summary holds the answer to a question, and how soon, beside BM25.

python training/focus/fit.py DATA_FOLDER MODELS_FOLDER           fits the held-out models
python training/focus/fit_head.py DATA_FOLDER MODELS_FOLDER      and the heads, for `rerank`
python tests/benchmarks/questions.py quality DATA_FOLDER MODELS_FOLDER
python tests/benchmarks/questions.py rerank DATA_FOLDER MODELS_FOLDER
python tests/benchmarks/questions.py speed DATA_FOLDER           needs the `benchmark` extra
"""

import gzip
import json
import math
import re
import sys
import time
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import Stemmer

import nutgraf
from nutgraf_plugins.embeddings.cross_encoder import Text, load_cross_encoder
from nutgraf_plugins.focusers.questions.model import FocusModel
from nutgraf_plugins.focusers.rerank import ENGLISH_CROSS_ENCODER, Rerank
from nutgraf_plugins.focusers.rerank.head import Head

SETS = ["en-wiki", "en-papers", "en-policies", "zh-wiki", "zh-passages"]
BM25_CANDIDATES = 24
TIMED_TEXTS = 20
PORTER = Stemmer.Stemmer("porter")


def read_set(folder, name):
    with gzip.open(folder / f"questions-{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def bm25_terms(text):
    """Porter stems, and characters and their pairs for Chinese."""
    terms = PORTER.stemWords(re.findall(r"[^\W\u3400-\u9fff]+", text.lower()))
    for run in () if text.isascii() else re.findall("[\u3400-\u9fff]+", text):
        terms += [*run, *map(str.__add__, run, run[1:])]
    return list(filter(None, terms))  # the stem of "s" is empty


class BM25:
    """The baseline: k1 1.2, b 0.75, and Lucene's IDF."""

    def __init__(self, corpus):
        self._corpus = corpus
        counts = [Counter(bm25_terms(text)) for text in corpus.texts]
        lengths = np.array([each.total() for each in counts])
        self._saturation = 1.2 * (0.25 + 0.75 * lengths / lengths.mean())
        self._postings = {}
        for row, each in enumerate(counts):
            for term, count in each.items():
                self._postings.setdefault(term, []).append((row, count))

    def __call__(self, query, count):
        scores = np.zeros(len(self._corpus))
        for term in filter(self._postings.__contains__, bm25_terms(query)):
            rows, counts = np.array(self._postings[term]).T
            idf = math.log((len(scores) + 1) / (len(rows) + 0.5))
            scores[rows] += idf * counts * 2.2 / (counts + self._saturation[rows])
        return self._corpus.sentences_at(np.argsort(-scores, kind="stable")[:count])


def holds(sentences, question):
    spans = question["answers"]
    return any(each.start < end and start < each.end for each in sentences for start, end in spans)


def found_by_bm25(bm25, question):
    return [holds(bm25(question["query"], count), question) for count in (1, 3)]


def found_by_cross_encoder(bm25, question):
    """The cross-encoder alone, over BM25's best."""
    best = bm25(question["query"], BM25_CANDIDATES)
    encoder = load_cross_encoder(ENGLISH_CROSS_ENCODER)
    readings = encoder.read(question["query"], [Text("", each.text) for each in best])
    order = np.argsort(-readings.logits)
    return [holds([best[place] for place in order[:count]], question) for count in (1, 3)]


def found_by(pipeline, corpus, question):
    analysis = pipeline.analyze(corpus, query=question["query"])
    return [holds(analysis.summary(nutgraf.Budget(count)), question) for count in (1, 3)]


def questions_of(folder, name):
    """Each question with the number of its text, its corpus, and BM25 over that."""
    for number, record in enumerate(read_set(folder, name)):
        corpus = nutgraf.Pipeline().tokenize(record["text"])
        bm25 = BM25(corpus)
        yield from ((number, corpus, bm25, question) for question in record["questions"])


def print_table(header, rows):
    print(f"| Set | {' | '.join(header)} |\n|---|{'--:|' * len(header)}")
    for name, cells in {**rows, "mean": np.mean(list(rows.values()), axis=0)}.items():
        print(f"| {name} |", " | ".join(f"{one:.1f} / {three:.1f}" for one, three in cells), "|")


def quality(folder, models):
    @cache
    def fitted_without(part):
        return nutgraf.Pipeline(focuser=f"auto:model={models / part}.json.gz")

    rows = {}
    for name in SETS:
        found = [
            [
                found_by_bm25(bm25, question),
                found_by(fitted_without(f"texts-{number % 3}"), corpus, question),
                found_by(fitted_without(f"set-{name[3:]}"), corpus, question),
            ]
            for number, corpus, bm25, question in questions_of(folder, name)
        ]
        rows[name] = 100 * np.mean(found, axis=0)
    print_table(["BM25", "Unseen texts", "Unseen set"], rows)


def rerank(folder, models):
    @cache
    def fitted_without(part):
        class HeldOut(Rerank):
            focus_model = FocusModel.load(models / f"{part}.json.gz")
            head = Head.load(models / f"head-{part}.json.gz")

        return nutgraf.Pipeline(focuser=HeldOut(ENGLISH_CROSS_ENCODER))

    rows, seconds = {}, []
    for name in SETS[:3]:
        found = []
        for number, corpus, bm25, question in questions_of(folder, name):
            pipeline, start = fitted_without(f"texts-{number % 3}"), time.process_time()
            ours = found_by(pipeline, corpus, question)
            seconds.append(time.process_time() - start)
            baselines = found_by_bm25(bm25, question), found_by_cross_encoder(bm25, question)
            on_unseen_set = found_by(fitted_without(f"set-{name[3:]}"), corpus, question)
            found.append([*baselines, ours, on_unseen_set])
        rows[name] = 100 * np.mean(found, axis=0)
    print_table(["BM25", "Cross-encoder alone", "Unseen texts", "Unseen set"], rows)
    print("ms of CPU time, median and 95th percentile:", *np.percentile(seconds, [50, 95]) * 1000)


def with_nutgraf(text, _sentences):
    pipeline = _default_pipeline()
    corpus = pipeline.tokenize(text)
    return lambda query: pipeline.summarize(corpus, query=query, sentences=3)


_default_pipeline = cache(nutgraf.Pipeline)


def with_rank_bm25(_text, sentences):
    from rank_bm25 import BM25Okapi

    index = BM25Okapi(list(map(bm25_terms, sentences)))
    return lambda query: index.get_top_n(bm25_terms(query), sentences, 3)


def with_bm25s(_text, sentences):
    import bm25s

    index = bm25s.BM25()
    index.index(list(map(bm25_terms, sentences)), show_progress=False)
    return lambda query: np.argsort(-index.get_scores(bm25_terms(query)))[:3]


def with_tantivy(_text, sentences):
    import tantivy

    schema = tantivy.SchemaBuilder().add_text_field("text", tokenizer_name="whitespace").build()
    index = tantivy.Index(schema)
    writer = index.writer(15_000_000, 1)
    for sentence in sentences:
        writer.add_document(tantivy.Document(text=" ".join(bm25_terms(sentence))))
    writer.commit()
    index.reload()
    searcher = index.searcher()
    return lambda query: searcher.search(index.parse_query(" ".join(bm25_terms(query))), 3)


def speed(folder):
    rivals = [with_nutgraf, with_rank_bm25, with_bm25s, with_tantivy]
    sets = {name: read_set(folder, name)[:TIMED_TEXTS] for name in SETS}
    papers = read_set(folder, "en-papers")
    sets["all the papers as one text"] = [
        {**papers[0], "text": "\n\n".join(record["text"] for record in papers)}
    ]
    print("ms of CPU time, from text to answer / for a further question")
    print("| Set | Sentences |", " | ".join(each.__name__[5:] for each in rivals), "|")
    for name, records in sets.items():
        sizes, times = [], []
        for record in records:
            sentences = [sentence.text for sentence in nutgraf.sentences(record["text"])]
            sizes.append(len(sentences))
            times.append([_least_times(rival, record, sentences) for rival in rivals])
        cells = (f"{first:.2f} / {further:.2f}" for first, further in 1000 * np.mean(times, 0))
        print(f"| {name} | {np.mean(sizes):.0f} |", " | ".join(cells), "|")


def _least_times(rival, record, sentences):
    queries = [question["query"] for question in record["questions"][:5]]
    times = []
    for _ in range(3):
        start = time.process_time()
        ask = rival(record["text"], sentences)
        ask(queries[0])
        middle = time.process_time()
        for query in queries:
            ask(query)
        times.append((middle - start, (time.process_time() - middle) / len(queries)))
    return np.min(times, axis=0)


if __name__ == "__main__":
    job = {"quality": quality, "rerank": rerank, "speed": speed}[sys.argv[1]]
    job(*map(Path, sys.argv[2:]))
