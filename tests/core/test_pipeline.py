import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import nutgraf
from nutgraf import Document, NutgrafError, Pipeline
from samples import CHINESE, ENGLISH, ENGLISH_FILE


@pytest.mark.parametrize("text", [ENGLISH, CHINESE])
def test_a_summary_points_back_at_its_source(text):
    summary, every = nutgraf.summarize(text, sentences=4), nutgraf.sentences(text)
    assert len(summary.sentences) == 4
    assert [s.index for s in summary.sentences] == sorted(s.index for s in summary.sentences)
    for sentence in summary.sentences:
        assert " ".join(text[sentence.start : sentence.end].split()) == sentence.text
        assert every[sentence.index].text == sentence.text
    assert str(summary) == summary.text


def test_a_str_is_never_a_path():
    assert nutgraf.summarize(str(ENGLISH_FILE)).text == str(ENGLISH_FILE)
    assert "night ferry" in nutgraf.summarize(ENGLISH_FILE).text


@pytest.mark.parametrize("source", ["", " \n", "...", [], [""], Document.from_sentences([])])
def test_empty_input_gives_empty_results(source):
    assert nutgraf.summarize(source).sentences == []
    assert nutgraf.keywords(source) == []
    assert nutgraf.sentences(source) == []


def test_a_span_considers_only_whole_sentences_inside():
    start, end = ENGLISH.index("will lease"), ENGLISH.index("## Fares")
    summary, every = (
        nutgraf.summarize(ENGLISH, span=(start, end), sentences=9),
        nutgraf.sentences(ENGLISH),
    )
    assert [s.text.split()[0] for s in summary.sentences] == ["It", "Electricity", "The"]
    assert [every[s.index].start for s in summary.sentences] == [s.start for s in summary.sentences]
    for keyword in nutgraf.keywords(ENGLISH, span=(start, end)):
        assert all(start <= first and last <= end for _, first, last in keyword.spans)


def test_several_documents_keep_their_own_offsets():
    sources = ["Owls hunt at night. They eat mice.", "", "Barn owls nest in barns."]
    found = [(s.document, s.start, s.end) for s in nutgraf.sentences(sources)]
    assert found == [(0, 0, 19), (0, 20, 34), (2, 0, 24)]


def test_a_callers_own_split_is_kept():
    given = ["One thing. And another.", "no stop here", "?!"]
    assert [s.text for s in nutgraf.sentences(Document.from_sentences(given))] == given


def test_analysis_has_every_score_and_gives_any_length():
    analysis = Pipeline(ranker="lexrank").analyze(ENGLISH)
    assert len(analysis.scores) == len(analysis.similarity) == len(analysis.corpus)
    assert analysis.summary(nutgraf.Budget(5)) == nutgraf.summarize(
        ENGLISH, ranker="lexrank", sentences=5
    )


def test_a_used_pipeline_pickles():
    pipeline = Pipeline(ranker="lexrank:threshold=0.2", selector="mmr")
    summary = pipeline.summarize(ENGLISH)
    assert pickle.loads(pickle.dumps(pipeline)).summarize(ENGLISH) == summary


def test_threads_share_a_pipeline_and_a_corpus():
    pipeline = Pipeline()
    corpus = pipeline.tokenize(ENGLISH)
    with ThreadPoolExecutor(4) as pool:
        summaries = list(pool.map(pipeline.summarize, [corpus, ENGLISH] * 20))
    assert summaries == [nutgraf.summarize(ENGLISH)] * 40
    with pytest.raises(ValueError, match="read-only"):
        corpus.terms[0] = 1


def test_find_matches_inflections_and_headings():
    spans = Pipeline().tokenize(ENGLISH).find("Battery Ships")
    assert [ENGLISH[start:end] for _, start, end in spans] == ["battery ship", "battery\nship"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sentences": 2, "words": 9}, "one budget"),
        ({"sentences": 0}, "above 0"),
        ({"words": 2.5}, "whole number"),
        ({"ratio": 1.5}, "at most 1"),
        ({"ratio": float("nan")}, "at most 1"),
        ({"span": (9, 2)}, "span"),
        ({"language": "english"}, "ISO 639-1"),
        ({"format": "rtf"}, "markdown"),
        ({"ranker": "lexrnk"}, "lexrank"),
        ({"ranker": "lexrank:treshold=1"}, "threshold"),
        ({"ranker": "lexrank:threshold=high"}, "float"),
        ({"ranker": "lexrank:threshold=7"}, "at most 1"),
        ({"background": "no-such-file"}, "no-such-file"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(NutgrafError, match=message):
        nutgraf.summarize(ENGLISH, **options)


@pytest.mark.parametrize("source", [None, 7, [["nested"]], {"text": "x"}])
def test_a_wrong_source_is_named(source):
    with pytest.raises(NutgrafError, match="a source is"):
        nutgraf.summarize(source)
