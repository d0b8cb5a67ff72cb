"""What the core does with a query, whichever focuser scores it."""

import numpy as np
import pytest

import nutgraf

TEXT = "Cabins cost extra. The ferry sails at night. Dogs stay on deck. Cabins have two beds."


class ByWords:
    @nutgraf.hookimpl
    def focus(self, corpus, ranking, query):
        found = corpus.matrix @ corpus.frequencies_in(query) > 0
        return found * (1 if ranking.is_default else 1 + ranking.scores)


def summarize(**options):
    return nutgraf.summarize(TEXT, focuser=ByWords(), **options)


@pytest.mark.parametrize("ranker", ["auto", "kl", "blend"])
def test_no_match_gives_an_empty_summary_that_says_why(ranker):
    summary = summarize(query="volcano", sentences=2, ranker=ranker)
    assert not summary
    assert summary.to_dict()["reason"] == "nothing in the text matches the query"


def test_a_blend_keeps_a_match_that_has_no_rival():
    assert nutgraf.summarize("Cabins cost extra.", query="cabins", ranker="blend")


@pytest.mark.parametrize("selector", ["auto", "top", "mmr"])
def test_only_a_number_of_sentences_is_made_up_with_irrelevant_ones(selector):
    found = summarize(query="cabins", words=100, selector=selector)
    assert found.text == "Cabins cost extra. Cabins have two beds."
    assert "reason" not in found.to_dict()
    assert len(summarize(query="cabins", sentences=3, selector=selector)) == 3


def test_an_answer_that_is_too_long_is_not_replaced_by_something_else():
    summary = summarize(query="ferry", words=4)
    assert summary.reason == "no sentence that matches the query fits in 4 words"


@pytest.mark.parametrize(
    "query",
    [
        *("Summarize the meeting", "Please summarise the whole document.", "TL;DR", "what is it?"),
        *(
            "What was the meeting about?",
            "What are the main points?",
            "What is the gist?",
            "What did the team discuss?",
        ),
        *("请总结一下这次会议", "这篇文章讲了什么？", "總結全文", "会议的主要内容是什么"),
    ],
)
def test_a_request_with_no_subject_is_no_query(query):
    assert nutgraf.Pipeline().analyze(TEXT, query=query).query is None


@pytest.mark.parametrize(
    "query",
    [
        *("Summarize the fares", "When is the meeting?", "report", "May", "what is the WHO?"),
        *("What is the budget debate about?", "what is a gist", "总结票价", "会议时间"),
    ],
)
def test_a_subject_makes_a_query(query):
    assert nutgraf.Pipeline().analyze(TEXT, query=query).query is not None


def test_the_ranker_runs_only_if_the_focuser_reads_its_scores():
    calls = []

    class Counted:
        @nutgraf.hookimpl
        def rank(self, corpus):
            calls.append(len(corpus))
            return np.arange(len(corpus))

    class Alone:
        @nutgraf.hookimpl
        def focus(self, corpus):
            return corpus.lengths

    nutgraf.summarize(TEXT, query="cabins", ranker=Counted(), focuser=Alone())
    assert calls == []
    assert summarize(query="cabins", sentences=1, ranker=Counted()).text == "Cabins have two beds."
    assert calls == [4]
