"""nutgraf's objects behave as Python users expect of them."""

import dataclasses
import pickle
import re
import subprocess
import sys

import pytest

import nutgraf
from nutgraf import Budget, Pipeline
from nutgraf.testing import check_plugin
from samples import CHINESE, CHINESE_FILE, ENGLISH, ENGLISH_FILE


class LambdaTokenizer:
    @nutgraf.hookimpl
    def tokenize(self, documents):
        words = re.compile(r"\w+").findall
        return nutgraf.Corpus.build(documents, lambda text: words(text), stem=lambda w: w[:4])


@pytest.mark.parametrize("tokenizer", ["auto", LambdaTokenizer()])
@pytest.mark.parametrize("file", [ENGLISH_FILE, CHINESE_FILE])
def test_a_used_corpus_pickles(file, tokenizer):
    pipeline = Pipeline(tokenizer=tokenizer)

    def results(corpus):
        keywords = pipeline.keywords(corpus)
        return pipeline.summarize(corpus), keywords, corpus.find(keywords[0].text)

    corpus = pipeline.tokenize(file)
    expected = results(corpus)
    assert results(pickle.loads(pickle.dumps(corpus))) == expected


def test_a_pickled_corpus_holds_no_word_of_another_text():
    pipeline = Pipeline()
    pipeline.tokenize("The password is xylophonequartz.")
    assert b"xylophonequartz" not in pickle.dumps(pipeline.tokenize(ENGLISH))


def test_an_analysis_opens_in_another_process():
    analysis = Pipeline(ranker="lexrank", selector="mmr").analyze(ENGLISH, query="fares")
    expected = analysis.summary(Budget(3)).text
    program = "import nutgraf, pickle, sys\n"
    program += "print(pickle.load(sys.stdin.buffer).summary(nutgraf.Budget(3)))"
    command = [sys.executable, "-X", "utf8", "-c", program]
    done = subprocess.run(command, input=pickle.dumps(analysis), capture_output=True, check=True)
    assert done.stdout.decode().strip() == expected != ""


def test_a_summary_iterates_over_its_sentences_and_an_empty_one_is_false():
    summary = nutgraf.summarize(CHINESE, sentences=2)
    assert list(summary) == summary.sentences and len(summary) == 2 and summary
    assert not nutgraf.summarize("")


def test_a_summary_is_one_reference():
    summary = nutgraf.summarize(ENGLISH, sentences=3)
    assert nutgraf.score(summary, ENGLISH, references=summary).rouge1 == 1


@pytest.mark.parametrize("method", ["summarize", "analyze", "outline", "keywords", "sentences"])
def test_a_mistyped_keyword_is_blamed_on_the_method_that_was_called(method):
    with pytest.raises(TypeError, match=rf"Pipeline\.{method}\(\) .* 'sentence'"):
        getattr(Pipeline(), method)(ENGLISH, sentence=2)


def test_every_stage_is_an_argument_of_the_pipeline():
    arguments = [field.name for field in dataclasses.fields(Pipeline)]
    assert set(arguments[: arguments.index("plugins")]) == set(nutgraf.settings.STAGE_SETTINGS)


class Shouting:
    """Reads Markdown by way of the usual reader, and keeps only the blocks with a `!`."""

    @nutgraf.hookimpl
    def read(self, source, pipeline):
        document = pipeline.read(source, format="markdown")
        blocks = [block for block in document.blocks if "!" in source[block.start : block.end]]
        return dataclasses.replace(document, blocks=blocks)


def test_a_reader_can_build_on_another():
    text = "It is quiet.\n\nIt is **loud**!"
    assert [s.text for s in nutgraf.sentences(text, plugins=[Shouting()])] == ["It is loud!"]
    check_plugin(Shouting, samples=[text])
