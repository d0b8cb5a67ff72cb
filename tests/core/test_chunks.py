"""A chunk keeps its sources apart."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nutgraf
from nutgraf import Groups, Pipeline
from nutgraf.testing import ContractError, check_plugin
from samples import CHINESE, ENGLISH

PIECES = [
    *ENGLISH.split("\n\n"),
    *CHINESE.split("\n\n")[:3],
    "",
    "# Fares",
    "...",
    "ALL ABOARD. GO.",
]
DOCUMENTS = st.lists(st.sampled_from(PIECES), max_size=3).map("\n\n".join)


@given(st.lists(st.lists(st.integers(-9, 9), max_size=4), min_size=1, max_size=5))
def test_groups_reduce_each_run_alone(runs):
    groups = Groups(np.cumsum([0, *map(len, runs)]))
    values = np.array([value for run in runs for value in run], int)
    assert groups.sum(values).tolist() == [sum(run) for run in runs]
    assert groups.sum(values > 0).tolist() == [sum(v > 0 for v in run) for run in runs]
    assert groups.max(np.array([values, -values]))[1].tolist() == [-min(run or [0]) for run in runs]
    assert groups.mean(values).tolist() == [sum(run) / max(len(run), 1) for run in runs]
    assert groups.places.tolist() == [place for run in runs for place in range(len(run))]
    positive = groups.of((values > 0).nonzero()[0])
    assert positive.sizes.tolist() == groups.sum(values > 0).tolist()


@given(st.lists(st.lists(DOCUMENTS, min_size=1, max_size=2), min_size=1, max_size=4))
def test_each_source_has_the_columns_that_it_has_alone(sources):
    pipeline = Pipeline(format="markdown", language="und")
    every = [document for source in sources for document in source]
    chunk = pipeline.tokenize(every).separated([len(source) for source in sources])
    for number, source in enumerate(sources):
        alone = pipeline.tokenize(source)
        for groups, names in [
            (chunk.sentence_groups, ["texts", "starts", "lengths", "positions"]),
            (chunk.token_groups, ["stop", "joined"]),
            (chunk.form_groups, ["spellings"]),
            (chunk.term_groups, ["vocabulary", "frequencies", "idf"]),
        ]:
            rows = slice(*groups.offsets[number : number + 2])
            for name in names:
                assert list(getattr(chunk, name)[rows]) == list(getattr(alone, name)), name


GUIDE = """# Ferry tool

## Install

- Run the installer, then set the path (see `config`).
- Add your API key: it is in the settings.

## Usage

This library provides a command for booking ferries. Use it to configure the server.

... (!)"""
NEWS = """Police said a man was arrested on Tuesday after a ferry hit the pier. "He was shaken," \
his wife told reporters. Two people were taken to hospital, officials said."""


@given(st.lists(st.one_of(DOCUMENTS, st.sampled_from([GUIDE, NEWS])), min_size=2, max_size=6))
def test_news_and_working_documents_in_one_chunk_score_as_they_do_alone(texts):
    pipeline = Pipeline(format="markdown", language="en")
    chunk = pipeline.tokenize(texts).separated([1] * len(texts))
    alone = np.concatenate([pipeline.analyze(text).scores for text in texts])
    np.testing.assert_allclose(pipeline.analyze(chunk).scores, alone, rtol=1e-4)


class Careless:
    """Claims to take chunks, but scales by the longest sentence of them all."""

    takes_chunks = True

    @nutgraf.hookimpl
    def rank(self, corpus):
        return corpus.lengths / max(corpus.lengths.max(), 1)

    @nutgraf.hookimpl
    def select(self, budget):
        return [pick for own in budget.by_source for pick in own.fill(own.rows)]


def test_the_contract_finds_a_plugin_that_mixes_sources_up():
    with pytest.raises(ContractError, match="in a chunk, a source gets another result"):
        check_plugin(Careless)
