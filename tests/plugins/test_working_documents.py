"""The default summary of the documents that people work with."""

import random

import numpy as np
import pytest

import nutgraf
from nutgraf import chunks
from samples import CHINESE, ENGLISH, ROOT

VERSION_1 = f"auto:model={ROOT}/tests/stored/ranker-1-as-shipped.json.gz"
README = """# Tidebook

Tidebook is a command-line tool that prints tide tables for any harbour, with no network.

## Installation

Run the installer and follow its steps. Then copy the harbour file to your home directory.

## Usage

Type the name of a harbour after the command. For example, try Harwick first.

## Features

Tidebook predicts high and low water up to ten years ahead, to within five minutes.

## Thanks

Thanks to Ana Roe and Ben Poe for their help with the tide tables of Tidebook.

## License

Tidebook is released under the MIT license.
"""
POST_MORTEM = """# Booking outage of 3 May

Authors: Ana Roe, Ben Poe

## Summary

Passengers could not book a ferry for two hours on 3 May.

## Timeline

- 09:02 The first alert fires.
- 09:10 Ana looks at the dashboard and sees errors from the booking service.
- 09:40 Ben restarts the booking service, with no effect.
- 10:15 Ana opens the log of the booking database.
- 11:02 Bookings work again.

## Root cause

The disk of the booking database was full, because old backups were never deleted.

## Resolution

We deleted the old backups and added a job that removes them after thirty days.

## Links

See the dashboard of the booking service for more details.
"""
MINUTES = """# Harbour committee, 12 March

Attendees: Ana Roe, Ben Poe, Cy Lowe, Di Marsh and Ed Quay of the harbour committee.

## Agenda

- Mooring fees
- Any other business

## Mooring fees

Ben showed last year's figures. Cy asked whether visitors pay the same. Di was not sure.

The committee agreed to raise mooring fees by five percent from June.

## Any other business

Ed mentioned that the kettle is broken. The next meeting is on 9 April.
"""
DESIGN_IN_CHINESE = """# 订票缓存设计

## 背景

每到节假日，订票服务的数据库负载过高，查询经常超时。上个月我们看过几次监控。

## 目标

本文提出在订票服务前增加一层缓存，把余票查询的延迟降到五十毫秒以内。

## 配置示例

首先打开配置文件。然后输入缓存的地址，例如本机地址。最后运行启动命令。

## 参考资料

更多细节请参考缓存组件的官方文档。
"""
PLAN = """# Winter plan

The harbour will stay open all winter, but we must cut what it costs to run.

To save money this winter, we decided to:

- close the north pier at night
- share one pilot boat with Eastwick

## Notes

Ben keeps the old figures in a drawer. Ask him for the key. Some of them are hard to read.
Ana has a copy too. Hers stops in March. The office is shut on Fridays. Ring the bell twice.
"""


def summary(source, **options):
    return nutgraf.summarize(source, format="markdown", **options).text


@pytest.mark.parametrize(
    ("source", "count", "stated", "left_out"),
    [
        (README, 2, ["is a command-line tool", "predicts high and low"], []),
        (README, 4, [], ["Thanks to", "MIT"]),
        (POST_MORTEM, 3, ["could not book", "was full", "deleted the old backups"], []),
        (MINUTES, 1, ["agreed to raise"], []),
        (MINUTES, 3, [], ["Attendees"]),
        (DESIGN_IN_CHINESE, 2, ["本文提出", "负载过高"], []),
    ],
)
def test_the_points_are_stated(source, count, stated, left_out):
    text = summary(source, sentences=count)
    assert [words for words in stated + left_out if words in text] == stated


COUNCIL_MINUTES = """Minutes of the meeting of Eastwick Town Council, 4 February

Present: the mayor, seven councillors and the clerk. Apologies were received from two councillors.
The minutes of the January meeting were approved as a correct record and signed by the mayor.

1. Harbour lights
The clerk reported that three firms had quoted for the work on the north pier.
A councillor asked whether the old lamps could be kept for the museum.
It was resolved to replace the harbour lights at a cost of 18,000 pounds, to be paid from reserves.

2. Correspondence
A letter from the rowing club was noted. The county has sent its new bus timetable.

The meeting closed at 9.10 pm. The next meeting will be held on 3 March.
"""
MINUTES_IN_CHINESE = """港务公司第三次办公会会议纪要

时间：3月12日下午。参会人员：总经理、财务部、运营部、工程部负责人。

运营部汇报了二月份的客流情况。工程部介绍了北码头照明设施的现状。
有同志提出，旧灯具是否可以留给博物馆。大家就施工时间交换了意见。
会议决定，投入18万元更换北码头的全部照明设施，五月底前完工。

下次会议时间另行通知。
"""


@pytest.mark.parametrize(
    ("source", "decision"),
    [(COUNCIL_MINUTES, "It was resolved to"), (MINUTES_IN_CHINESE, "会议决定")],
    ids=["English", "Chinese"],
)
def test_minutes_in_plain_text_are_summed_up_by_their_decision(source, decision):
    assert nutgraf.summarize(source, sentences=1).text.startswith(decision)


@pytest.mark.parametrize("source", [COUNCIL_MINUTES, MINUTES_IN_CHINESE], ids=["en", "zh"])
def test_the_formalities_of_minutes_stay_out(source):
    text = nutgraf.summarize(source, sentences=4).text
    formalities = "Present", "Apologies", "January", "closed at", "时间：", "参会人员"
    assert [words for words in formalities if words in text] == []


def test_a_document_that_lost_its_markup_is_still_understood():
    plain = POST_MORTEM.replace("## ", "").replace("# ", "")
    text = nutgraf.summarize(plain, sentences=3).text
    assert "could not book" in text
    assert "was full" in text


@pytest.mark.parametrize("budget", [{}, {"sentences": 4}, {"words": 45}])
def test_a_short_list_comes_with_its_lead_in(budget):
    assert "decided to:\nclose the north pier at night\nshare one" in summary(PLAN, **budget)


def test_a_lead_in_is_not_left_hanging():
    for count in (1, 2, 3):
        assert not summary(PLAN, sentences=count).endswith(":")


def test_a_lead_in_whose_list_does_not_fit_brings_part_of_it():
    assert "decided to:\nclose the north pier" in summary(PLAN, sentences=3)


class Favouring:
    """Scores one sentence a little above all the others."""

    def __init__(self, words):
        self.words = words

    @nutgraf.hookimpl(wrapper=True)
    def rank(self, corpus):
        yield
        return np.array([1.2 if self.words in text else 1.0 for text in corpus.texts])


@pytest.mark.parametrize(
    ("source", "words", "is_taken"),
    [
        (PLAN, "Ring the bell", True),
        (PLAN, "close the north pier", False),
        (PLAN.replace("## Notes", "This is a plan for two winters."), "This is a plan", False),
        (PLAN.replace("To save", "This is a plan for two winters.\n\nTo save"), "This is a", True),
    ],
    ids=["whole", "an item alone", "points back", "introduces the text"],
)
def test_a_sentence_is_taken_alone_only_if_it_can_stand_alone(source, words, is_taken):
    assert (words in summary(source, sentences=1, plugins=[Favouring(words)])) == is_taken


@pytest.mark.parametrize(
    "lead",
    [
        "By 2030 all ferries will be electric.",
        "By noon all ferries had stopped.",
        "The ferry company must rewrite its privacy policy, the regulator said.",
        "Thanks to new batteries, all ferries will be electric.",
        "Thanks to new batteries, the ferries will be electric for good.",
        "Two storms contributed to this year's record of cancelled ferries.",
    ],
)
def test_a_statement_is_not_taken_for_boilerplate(lead):
    rest = "The ferries carry a million people a year. Fares will not change. Work began in May."
    assert lead in nutgraf.summarize(f"{lead} {rest}", sentences=2).text


def test_a_word_budget_is_not_padded_with_scraps():
    source = README.replace("## Usage", "See above.\n\nget_tide, put_tide\n\n## Usage")
    for words in range(17, 40):
        picks = [each.text for each in nutgraf.summarize(source, format="markdown", words=words)]
        assert not {"See above.", "get_tide, put_tide", "For example, try Harwick first."} & {
            *picks
        }
        assert picks[0].startswith("Tidebook is a command-line tool")


@pytest.mark.parametrize("budget", [{}, {"sentences": 4}, {"words": 200}])
def test_a_sentence_with_an_unfilled_reference_stays_out(budget):
    opening = "见 :numref:`sec_a`中的订票缓存，它是本文最重要的设计。它让查询更快。\n\n## 背景"
    assert "sec_a" not in summary(DESIGN_IN_CHINESE.replace("## 背景", opening), **budget)


def test_with_no_budget_the_length_follows_the_points():
    steps = "".join(f"Click the button number {n} and wait.\n\n" for n in range(11))
    guide = f"# Tidebook\n\n{README.splitlines()[2]}\n\n## Installation\n\n{steps}"
    counts = [len(nutgraf.summarize(each, format="markdown")) for each in (guide, POST_MORTEM)]
    assert counts[0] <= 2 < counts[1]


@pytest.mark.parametrize("budget", [{}, {"sentences": 4}])
def test_several_documents_are_each_heard(budget):
    aside = "Ed mentioned that the kettle in the office is broken."
    sources = [README, POST_MORTEM, ENGLISH, aside]
    picks = nutgraf.summarize(sources, format="markdown", **budget)
    assert {each.document for each in picks} == {0, 1, 2, 3}


def test_a_book_follows_its_chapters_and_skips_their_epigraphs():
    rng = random.Random(0)
    nouns = "whale ship sea captain rope mast storm island boat sailor harbour lamp".split()

    def chapter(number, size):
        line = "The {} saw the {} near the {} on day {}."
        body = "\n\n".join(line.format(*rng.sample(nouns, 3), day) for day in range(size))
        epigraph = f"“The {', the '.join(nouns)} and chapter {number} are all one.” —Old Song"
        return f"# Chapter {number}\n\n{epigraph}\n\n{body}\n\n"

    book = "".join(chapter(n, size) for n, size in enumerate([500, 60, 60, 400, 60]))
    picks = nutgraf.summarize(book, format="markdown", sentences=5)
    assert [book.count("# Chapter", 0, each.start) for each in picks] == [1, 2, 3, 4, 5]
    assert "all one" not in picks.text


@pytest.mark.parametrize("ranker", ["auto", VERSION_1])
@pytest.mark.parametrize("budget", [{}, {"sentences": 2}, {"words": 30}])
def test_sources_that_are_ranked_together_get_their_own_results(ranker, budget):
    pipeline, rng = nutgraf.Pipeline(ranker=ranker, format="markdown"), random.Random(0)
    news = " ".join(line for line in ENGLISH.splitlines() if not line.startswith("#"))
    texts = [README, POST_MORTEM, MINUTES, PLAN, DESIGN_IN_CHINESE, CHINESE, news, news]
    texts += ["It is. So it is.", "# Only a title", "", "Fine. ***", "- a\n- b"]
    sources = [
        [pipeline.read(text[rng.choice([0, len(text) // 3]) :]) for text in rng.sample(texts, size)]
        for size in [1] * 50 + [2] * 10
    ]
    together = chunks.results_together(pipeline, "summarize", sources, budget)
    assert len(together) > 30
    for index, found in together.items():
        alone = pipeline.summarize(sources[index], **budget)
        assert [each.index for each in found] == [each.index for each in alone]
        assert [each.score for each in found] == pytest.approx([s.score for s in alone], rel=1e-4)


def test_a_version_1_model_still_gives_sensible_summaries():
    text = summary(MINUTES, sentences=3, ranker=VERSION_1)
    assert "agreed to raise" in text
    assert "Attendees" not in text


def test_a_reply_counts_for_more_than_the_message_that_it_answers():
    thread = (
        "From: Bo\nSubject: RE: Winter budget\n\nThanks for the note. I read it on the boat. "
        "I can pay for the new anchor now, but the rest has to wait until June.\n\n"
        "-----Original Message-----\nFrom: Ann\nSubject: Winter budget\n\n"
        "The winter budget needs $9k more to cover a new anchor and five ropes for the ferry.\n"
    )
    assert nutgraf.summarize(thread, sentences=1).text.startswith("I can pay")


@pytest.mark.parametrize(("budget", "is_whole"), [({"sentences": 3}, False), ({"words": 30}, True)])
def test_an_item_that_stands_alone_leaves_counted_places_to_other_points(budget, is_whole):
    source = PLAN.replace("- close", "- Close").replace("- share", "- Share")
    text = summary(source, plugins=[Favouring("north pier")], **budget)
    assert "north pier" in text
    assert ("we decided to:" in text) == is_whole


def test_an_epigraph_needs_no_quotation_marks_if_its_source_follows():
    source = PLAN.replace("\n\n", "\n\n*Every harbour has its winter.*\n\n— Old saying\n\n", 1)
    assert "Every harbour" not in summary(source, sentences=2, plugins=[Favouring("Every harbour")])
