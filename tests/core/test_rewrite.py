"""What the core does with a rewriter, whichever it is."""

import json

import pytest

import nutgraf
from nutgraf import Budget, PluginError, Statement

TEXT = "The ferry is back. It sails at night. Cabins cost extra."


class Rewriter:
    def __init__(self, write):
        self.write = write

    @nutgraf.hookimpl
    def rewrite(self, analysis):
        return self.write(analysis.extract(Budget(3)).sentences)


def merged(sentences):
    return [Statement("A night ferry.", sentences[1::-1])]


def test_in_an_extract_each_statement_rests_on_itself():
    summary = nutgraf.summarize(TEXT, sentences=2)
    assert summary.statements == [Statement(each.text, [each]) for each in summary.sentences]
    assert "statements" not in summary.to_dict()


def test_the_text_is_rewritten_and_the_sentences_stay_the_source_s_own():
    summary = nutgraf.summarize(TEXT, sentences=1, rewriter=Rewriter(merged))
    assert summary.text == "A night ferry."
    assert [TEXT[s.start : s.end] for s in summary] == ["The ferry is back.", "It sails at night."]
    (statement,) = json.loads(json.dumps(summary.to_dict()))["statements"]
    assert [each["index"] for each in statement["sentences"]] == [1, 0]


def test_batches_and_outlines_are_rewritten_too():
    each = nutgraf.summarize_each([TEXT] * 40, rewriter=Rewriter(merged))
    assert {summary.text for summary in each} == {"A night ferry."}
    source = f"Before.\n\n# Ferry\n\n{TEXT}"
    (section,) = nutgraf.outline(source, format="markdown", rewriter=Rewriter(merged))
    assert [each.index for each in section.summary.statements[0].sentences] == [2, 1]


def test_a_wrapper_needs_no_rewriter():
    class Loud:
        @nutgraf.hookimpl(wrapper=True)
        def rewrite(self):
            return [Statement(each.text.upper(), each.sentences) for each in (yield)]

    assert nutgraf.summarize(TEXT, ranker="lead", plugins=[Loud]).text == "THE FERRY IS BACK."


@pytest.mark.parametrize(
    ("write", "budget", "complaint"),
    [
        (lambda s: [], {}, "no statement"),
        (lambda s: ["A ferry."], {}, "not a Statement"),
        (lambda s: [Statement(" ", s)], {}, "no text"),
        (lambda s: [Statement("A ferry.", [])], {}, "rests on no sentence"),
        (lambda s: merged(s) * 2, {"sentences": 1}, "budget of 1 sentences"),
        (lambda s: merged(s) * 2, {"words": 5}, "budget of 5 words"),
        (lambda s: merged(s) * 2, {"chars": 28}, "budget of 28 chars"),
    ],
)
def test_a_wrong_result_names_the_rewriter(write, budget, complaint):
    with pytest.raises(PluginError, match=f"rewriter 'Rewriter'.*{complaint}"):
        nutgraf.summarize(TEXT, rewriter=Rewriter(write), **budget)
