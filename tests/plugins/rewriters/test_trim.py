"""`trim` only deletes, and never what changes a sentence's meaning."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nutgraf
from nutgraf import Budget, Document

#: What stands in ⟦⟧ goes, and all else stays.
ENGLISH = """
⟦However, ⟧the ferry stays in port.
⟦But ⟧nobody was hurt.
⟦And yet, ⟧prices rose again.
⟦Moreover, ⟧iPhone sales fell sharply.
The plan⟦, however,⟧ failed in its first week.
If it rains⟦, however⟧, we stay at home.
The fare is⟦, of course,⟧ higher at night.
⟦We would like to announce that ⟧the office will not reopen.
⟦We're very excited to share that ⟧version 2 is out.
⟦It is worth noting that ⟧prices may rise.
⟦Please note that ⟧if you cancel, no refund is paid.
⟦So, um, ⟧we⟦, uh,⟧ decided to ship ⟦the ⟧the patch.
⟦Well, you know, ⟧I think it might work.
If you like it, ⟦um, ⟧we will order more.
The budget⟦, you know,⟧ is too small.
We use beam search⟦ (Lee et al., 2019; Okafor and Diaz, 2020a)⟧ for decoding.
Sleep improves memory⟦ [3, 7]⟧.
Lee et al.⟦ [4]⟧ found no effect.
The loss falls quickly⟦ (see Figure 2)⟧.
Some fruit⟦ (e.g., apples and pears)⟧ keeps for months.
The bridge⟦ (first proposed in 1990)⟧ opens in May.
The mayor⟦ — a former teacher —⟧ resigned on Monday.
However you configure it, the cache is cleared.
However hard we tried, it failed.
Otherwise, the file is deleted.
But for the rain, we would have won.
So far, nobody has replied.
So long as it is dry, we sail.
Yet another delay was announced.
Hence the delay in shipping.
Instead of trains, buses will run.
AND gates take two inputs.
Like, share and subscribe to the channel.
No, we did not agree.
Perhaps, the tide was wrong.
Apparently, the deal is off.
According to police, nobody was hurt.
The mayor announced that the bridge is closed.
We are not pleased to announce that it is over.
Note that number down for later.
We would like to note that fares rise and that boats are late.
Do you know what it costs?
It took, like, 50 minutes to load.
The film is 5 um thick.
In World War I I served at sea.
She said that that was all she had had.
The shop opens daily (but not on Sundays).
You may share it (with their permission).
The drug is safe (according to its maker).
Sales doubled (a figure that may be revised).
Refunds are paid (e.g., if the boat is late).
The delay (in seconds) is 5.
The World Health Organization (WHO) replied at once.
The results are in (Table 2).
We follow the method in (Lee et al., 2019).
Our work extends [3] to trees.
Scores lie in the range [1, 5].
It was signed at the summit (March, 2019).
He said, "Well, um, we lost the the vote."
But we won," he said.
It rained, however, we went out.
And so on.
"""
CHINESE = """
⟦然而，⟧食堂仍然没有盈利。
⟦因此⟧我们可能推迟发布。
⟦我们很高兴地宣布，⟧新版本今天发布。
⟦值得注意的是，⟧如果逾期，押金不退。
⟦嗯，那个，我⟧我们下周开会。
这个方案，⟦呃，⟧成本太高。
该方法提高了准确率⟦[3]⟧。
睡眠有助于记忆⟦（张三等，2019）⟧。
很多水果⟦（例如苹果、梨）⟧可以存放数月。
损失下降很快⟦（见图2）⟧。
否则，文件会被删除。
但愿明天不下雨。
那么多人都来了。
另外一个方案更便宜。
不过三天他就回来了。
那个方案已经通过。
据警方称，无人受伤。
商店每天营业（周日除外）。
可以申请退款（如果航班取消）。
销量翻了一番（即公司所称的纪录）。
文献[3]提出了这个方法。
他说：“嗯，那个，我们输了。”
"""


def trimmed(sentence, language="en"):
    source = Document.from_sentences([sentence])
    return nutgraf.summarize(source, rewriter="trim", language=language).text


@pytest.mark.parametrize(
    ("marked", "language"),
    [(line, "en") for line in ENGLISH.strip().split("\n")]
    + [(line, "zh") for line in CHINESE.split()],
)
def test_what_goes_and_what_stays(marked, language):
    expected = re.sub("⟦.*?⟧", "", marked)
    if not expected.startswith("iPhone"):
        expected = expected[0].upper() + expected[1:]
    assert trimmed(re.sub("[⟦⟧]", "", marked), language) == expected


def test_a_connective_stays_after_the_sentence_that_it_answers():
    text = "The ferry is fast. However, it is costly. Um, nobody minds that."
    summary = nutgraf.summarize(text, sentences=3, rewriter="trim")
    assert summary.text == "The ferry is fast. However, it is costly. Nobody minds that."
    assert summary.sentences == nutgraf.summarize(text, sentences=3).sentences


def test_code_is_left_as_it_is():
    text = "However, `make` prints `rows (see below)` and `um x`."
    summary = nutgraf.summarize(text, format="markdown", rewriter="trim")
    assert summary.text == "make prints rows (see below) and um x."


def test_other_languages_are_left_as_they_are():
    assert trimmed("Also, wir bitten um Geduld.", "de") == "Also, wir bitten um Geduld."


def test_a_span_is_trimmed_at_its_own_sentences():
    text = "The ferry is fast. However, it is costly."
    assert nutgraf.summarize(text, span=(19, 99), rewriter="trim").text == "It is costly."


def test_the_saved_room_goes_to_a_further_sentence():
    text = "We would like to announce that the ferry is back. Tickets cost nine euros. Rain is due."
    options = {"words": 10, "ranker": "lead"}
    assert len(nutgraf.summarize(text, **options)) == 1
    summary = nutgraf.summarize(text, rewriter="trim", **options)
    assert summary.text == "The ferry is back. Tickets cost nine euros."
    assert [each.index for each in summary] == [0, 1]


KEPT = "not|never|if|unless|may|perhaps|probably|said|according to Lee|没有|如果|可能|据称".split(
    "|"
)
PIECES = [
    *"the ferry|costs|we|is|fares|24|食堂|开业|,|，|um|uh,|you know,|however,|so|嗯，|那个，".split(
        "|"
    ),
    *'(|(e.g.,|(a|)|（例如|）|—|[3]|(Lee, 2019)|please note that|"'.split("|"),
    *KEPT,
]
SENTENCES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map(
    lambda pieces: " ".join(pieces).replace(" ,", ",").replace(" )", ")") + "."
)


@settings(max_examples=400)
@given(SENTENCES)
def test_it_only_deletes_and_keeps_every_qualifier(sentence):
    [source], result = (
        nutgraf.sentences(Document.from_sentences([sentence])) or [""],
        trimmed(sentence),
    )
    remaining = iter(str(source).lower())
    assert all(character in remaining for character in result.lower())
    for word in KEPT:
        pattern = rf"(?i)(?<![a-z]){word}(?![a-z])"
        assert len(re.findall(pattern, result)) == len(re.findall(pattern, str(source)))


@given(
    st.lists(SENTENCES, min_size=1, max_size=8),
    st.sampled_from([(15, nutgraf.count_words, "words"), (70, len, "chars"), (60, len, len)]),
)
def test_the_budget_holds_and_no_sentence_is_lost(sentences, budget):
    (limit, measure, cost), source = budget, Document.from_sentences(sentences)
    options = {"budget": Budget(limit, cost), "language": "en"}
    summary = nutgraf.summarize(source, rewriter="trim", **options)
    assert measure(summary.text) <= limit
    assert set(nutgraf.summarize(source, **options)) <= set(summary)
