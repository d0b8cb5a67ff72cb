"""The questions that the focus learns from.

People wrote those of the `questions-*` sets with the text in sight. Real queries are shorter and
vaguer, and real documents have headings, so further queries are derived from these and from the
model-labelled `points-*` sets, and searches.txt adds some that are model-written.
"""

import gzip
import json
import random
import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from searches import search_records

import nutgraf

#: Each set's weight in the fit. The large Chinese set must not outweigh the others.
QUESTION_SETS = {
    "en-wiki": 1.3,
    "en-papers": 1.3,
    "en-policies": 1.0,
    "zh-wiki": 1.0,
    "zh-passages": 0.5,
    "en-searches": 0.5,
}
POINTS_RECORDS = {"en": 400, "zh": 150}

_EXCERPTED_SETS = "en-wiki", "en-papers"
_SHORTENED_SHARE = 0.5
_UNMARKED_ONE_IN = 2
_OPENING = re.compile(r"\b(?:how \w+|what|who|when|where|why)\b")
_ABOUT_THE_TOPIC = {
    "en": [
        *("{}", "what is {}", "what are {}", "what is a {}", "how does {} work"),
        *("what does {} do", "what is {} used for", "what does {} mean"),
    ],
    "zh": ["{}", "什么是{}", "{}是什么", "{}有什么用"],
}
_PIPELINE = nutgraf.Pipeline()


class Example(NamedTuple):
    set: str
    #: The number of its record. A translated text has the same number as its original.
    record: int
    #: As "written", "shortened" from that, on a "retold" text or an "excerpt", or derived from a
    #: "topic", "tag" or "heading", perhaps on a text whose headings are "unmarked".
    origin: str
    weight: float
    corpus: nutgraf.Corpus
    request: nutgraf.Request
    #: For each sentence, whether it overlaps an answer.
    answers: np.ndarray


def read_set(folder, name):
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def question_records(folder, name):
    return search_records() if name == "en-searches" else read_set(folder, f"questions-{name}")


def all_examples(folder):
    chance = random.Random(0)
    examples = []
    for name, weight in QUESTION_SETS.items():
        for number, record in enumerate(question_records(folder, name)):
            for text, questions in _texts(name, number, record):
                corpus = _PIPELINE.tokenize(text)
                queries = _written_and_shortened(corpus, questions, weight, chance)
                examples += _examples(name, number, corpus, queries)
            if name in _EXCERPTED_SETS:
                examples += _on_excerpts(name, number, corpus, questions, chance)
            for retold in record.get("retellings", []):
                queries = [
                    ("retold", weight, each["query"], each["answers"])
                    for each in retold["questions"]
                ]
                examples += _examples(name, number, _PIPELINE.tokenize(retold["text"]), queries)
    for language, count in POINTS_RECORDS.items():
        for number, record in enumerate(read_set(folder, f"points-{language}")[:count]):
            corpus = _PIPELINE.tokenize(record["text"], format=record["format"])
            queries = [*_on_topics(record, chance), *_on_headings(record, corpus, chance)]
            examples += _examples("points", number, corpus, queries)
            if number % _UNMARKED_ONE_IN == 0 and corpus.sections:
                queries = [("unmarked", *query[1:]) for query in queries]
                examples += _examples("points", number, _with_unmarked_headings(corpus), queries)
    return examples


def _examples(name, number, corpus, queries):
    for origin, weight, text, spans in queries:
        answers = np.zeros(len(corpus), bool)
        for start, end in spans:
            answers |= (corpus.starts < end) & (corpus.ends > start)
        request = nutgraf.Request.of_text(text, corpus, partial(_PIPELINE.tokenize, text))
        if answers.any() and request.has_subject:
            yield Example(name, number, origin, weight, corpus, request, answers)


def _texts(name, number, record):
    """Every other record of unrelated passages is taken apart, so that some texts are short."""
    questions = [(each["query"], each["answers"]) for each in record["questions"]]
    if name != "zh-passages" or number % 2 == 0:
        yield record["text"], questions
        return
    for passage in re.finditer(r"[^\n]+", record["text"]):
        start, end = passage.span()
        inside = [
            (query, [(left - start, right - start) for left, right in spans])
            for query, spans in questions
            if start <= spans[0][0] < end
        ]
        yield passage[0], inside


def _on_excerpts(name, number, corpus, questions, chance):
    """Each question on a few sentences around its answer. Otherwise nearly all the short English
    texts would be those of searches.txt, whose answers seldom have the question's words."""
    for query, spans in questions:
        answer = int(corpus.ends.searchsorted(spans[0][0], "right"))
        first = max(0, answer - chance.randrange(1, 12))
        last = min(len(corpus) - 1, answer + chance.randrange(6))
        excerpt = corpus.within(corpus.starts[first], corpus.ends[last])
        yield from _examples(name, number, excerpt, [("excerpt", 1.0, query, spans)])


def _written_and_shortened(corpus, questions, weight, chance):
    for query, spans in questions:
        yield "written", weight, query, spans
        if chance.random() < _SHORTENED_SHARE:
            yield "shortened", weight / 2, shortened(query, corpus.language, chance), spans


def shortened(query, language, chance):
    """As typed into a search box: a few of its words, in lower case, perhaps after "who"."""
    words = _content_words(_PIPELINE.tokenize(query.lower(), language=language).with_headings)
    kept = sorted(chance.sample(range(len(words)), min(len(words), chance.choice([2, 3, 3, 4]))))
    opening = _OPENING.findall(query.lower())[: chance.randrange(2)]
    return " ".join([*opening, *(words[place] for place in kept)])


def _on_topics(record, chance):
    """The first tag is answered by the first point; another tag, by the points that mention it."""
    first, *others = record["keywords"]
    wording = chance.choice(_ABOUT_THE_TOPIC[record["language"]])
    yield "topic", 1.0, wording.format(first.lower()), record["points"][0]
    tag, text = chance.choice(others), record["text"]
    spans = [span for point in record["points"] for span in point]
    yield "tag", 0.4, tag, [span for span in spans if tag.lower() in text[slice(*span)].lower()]


def _on_headings(record, corpus, chance):
    """A heading, or the start of a long one, is answered by its section's points, or else its first
    sentence. With two words of one of the section's sentences, it is answered by that sentence."""
    rows = (corpus.section_numbers > 0).nonzero()[0].tolist()
    if not rows:
        return
    row = chance.choice(rows)
    section = corpus.sections[corpus.section_numbers[row]]
    if section.parent and chance.random() < 0.4:
        section = corpus.sections[section.parent]
    first = corpus.starts.searchsorted(section.start)
    good = [*(span for point in record["points"] for span in point), *record["fine"]]
    inside = [span for span in good if section.start <= span[0] < section.end]
    spans = inside or [(corpus.starts[first], corpus.ends[first])]
    yield "heading", 0.3, section.title, spans
    if len(title := section.title.split()) > 3:
        yield "heading", 0.3, " ".join(title[:2]), spans
    if len(words := _content_words(corpus.subset([row]))) > 3:
        query = " ".join([*chance.sample(words, 2), section.title])
        yield "heading", 0.3, query, [(corpus.starts[row], corpus.ends[row])]


def _with_unmarked_headings(corpus):
    """As plain text would have it, where a heading is a line like any other."""
    [document] = corpus.documents
    blocks = [
        block._replace(kind="paragraph", level=0) if block.is_heading else block
        for block in document.blocks
    ]
    return _PIPELINE.tokenize(replace(document, blocks=tuple(blocks)))


def _content_words(corpus):
    return [corpus.spellings[form] for form in corpus.forms[~corpus.stop]]
