"""A keyword's spans are all of its occurrences, and nothing else."""

import pytest

import nutgraf


def unmarked(text):
    return text.replace("[", "").replace("]", "")


def with_marks(text, spans):
    for _, start, end in reversed(spans):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text


@pytest.mark.parametrize(
    ("phrase", "marked"),
    [
        ("whale", "[Whales] sing. A [whale]'s [whale]-bone, a sperm-[whale]. Whaling whalers."),
        ("harpooneer", "The [harpooneer] threw a harpoon. Two [harpooneers] harpooned it."),
        ("harpoon", "The harpooneer threw a [harpoon]. Two [harpoons] missed."),
        ("ferries", "One [ferry], two [Ferries]; we ferried them."),
        ("cache", "The [cache] and the [caches] were cached."),
        ("open source", "[Open-source] code is [open source]. It is open, source and all."),
        ("night ferry", "It is night. Ferry lights shine. The [night\nferry] left."),
        ("Go", "We go home and write [Go]."),
        ("a", "[A]-b and a-b-c-d-e-f-g-h-i."),
        ("a-b-c-d-e-f-g-h-i", "A-b and [a-b-c-d-e-f-g-h-i]."),
        ("C++", "[C++] is not C."),
        ("共现", "词[共现]矩阵记录[共现]次数。如[共现]概率。"),
        ("台中", "[台中]很热。这个平台中有数据。"),
        ("数据", "[数据]库保存[数据]。"),
        ("电池", "[電池]很耐用。"),
        ("Java 对象", "[Java对象]和 JavaScript 对象，还有 [Java 对象]。"),
        ("", "Nothing is here."),
        ("?!", "Nothing is here?!"),
    ],
)
def test_a_keywords_spans(phrase, marked):
    text = unmarked(marked)
    assert with_marks(text, nutgraf.Pipeline().tokenize(text).find_keywords([phrase])[0]) == marked


@pytest.mark.parametrize(
    ("phrase", "marked"),
    [
        ("sail", "We [sailed], and are [sailing] with two [sails] and a [sail]-maker."),
        ("stopping", "It [stops], as it [stopped] before."),
        ("fill", "[Filling] it, we [filled] it."),
        ("ferried", "The [ferry] is [ferrying] us."),
        ("speed", "It [speeds], and [speeding] is banned."),
        ("harpoon", "The harpooneer [harpooned] it."),
    ],
)
def test_find_takes_any_inflection(phrase, marked):
    text = unmarked(marked)
    assert with_marks(text, nutgraf.Pipeline().tokenize(text).find(phrase)) == marked


def test_another_language_goes_by_its_stemmer():
    corpus = nutgraf.Pipeline().tokenize("Das Haus steht neben den Häusern.", language="de")
    assert len(corpus.find("Haus")) == 2


@pytest.mark.parametrize("extractor", ["auto", "textrank", "tfidf", "positionrank", "rake", "yake"])
def test_every_extractor_gives_the_same_spans(extractor):
    text = "The whale, a whale-bone, the whales. A harpooneer, the harpooneer, a harpoon."
    found = {
        keyword.text: [text[start:end] for _, start, end in keyword.spans]
        for keyword in nutgraf.keywords(text, extractor=extractor)
    }
    assert found["whale"] == ["whale", "whale", "whales"]
    assert found["harpooneer"] == ["harpooneer", "harpooneer"]


def test_a_keyword_given_as_a_stem_still_gets_spans():
    class Stems:
        @nutgraf.hookimpl
        def extract_keywords(self):
            return [nutgraf.Keyword("harpoon ferri", 1.0)]

    text = "They harpooned ferries. We saw it harpooned. Ferries sank."
    assert nutgraf.keywords(text, extractor=Stems)[0].spans == [(0, 5, 22)]


@pytest.mark.parametrize("extractor", ["auto", "textrank"])
def test_hyphens_without_words(extractor):
    assert nutgraf.keywords("。 * -- ,", extractor=extractor) == []
