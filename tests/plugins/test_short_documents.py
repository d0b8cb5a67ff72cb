"""Terse documents, in which the well-formed sentences are often the ones that matter least."""

import pytest

import nutgraf

SET_UP = """
## Install

Berthwise needs Python 3.11 or later and a running database. To install it, run:

    pip install berthwise

Then point it at the harbour's list of moorings, and restart the service.

## Contributing

Pull requests are very welcome!
"""
SET_UP_IN_CHINESE = """
## 安装

本项目需要先安装数据库，并且只支持较新的操作系统。安装完成后即可在浏览器中打开。

## 交流

如果觉得有用，欢迎给个 Star 支持一下！

本项目采用 MIT 许可协议。
"""
DESIGN = """# Ticket printing

## Background

The kiosks print every ticket on card. Card costs the harbour 9,000 pounds a year.

## Proposal

Tickets go to passengers' phones, and the kiosks print only on request.

## {heading}

### Paper

We will replace the card with thin paper at all the kiosks.
"""


def summary(source, **options):
    return nutgraf.summarize(source, format="markdown", **options).text


@pytest.mark.parametrize(
    ("top", "tagline", "rest"),
    [
        ("# Berthwise\n\n> {}\n", "Plan a harbour's moorings", SET_UP),
        ("# berth-wise\n\n[Docs](a) | [Chat](b)\n\n**{}**\n", "Tiny mooring planner", SET_UP),
        ('<h1>Berthwise</h1>\n<p align="center">{}</p>\n', "Moorings for small harbours", SET_UP),
        ("{}\n", "Assign boats to moorings by length.", SET_UP),
        ("# 泊位通\n\nEnglish | 简体中文\n\n{}\n", "轻量的港口泊位调度工具", SET_UP_IN_CHINESE),
    ],
)
def test_a_readme_is_summed_up_by_its_tagline(top, tagline, rest):
    assert summary(top.format(tagline) + rest, sentences=1) == tagline


def test_each_of_several_readmes_is_heard_by_its_tagline():
    taglines = ["Plan a harbour's moorings", "Tide tables without a network"]
    sources = [f"# Name\n\n{tagline}\n{SET_UP}" for tagline in taglines]
    assert summary(sources, sentences=2).splitlines() == taglines


@pytest.mark.parametrize("line", ["12 March 2026", "By the harbour office", "Status: in review"])
def test_what_else_stands_under_a_title_is_no_tagline(line):
    source = f"# Berthwise\n\n{line}\n\n## About\n\nBerthwise is a planner for moorings.\n{SET_UP}"
    assert summary(source, sentences=1) == "Berthwise is a planner for moorings."


@pytest.mark.parametrize("line", ["Sponsored by Eastwick Marine", "Small boats, big plans"])
def test_a_definition_outranks_whatever_line_stands_above_it(line):
    definition = "Berthwise is a command-line tool that assigns boats to moorings."
    assert summary(f"# Berthwise\n\n{line}\n\n{definition}\n{SET_UP}", sentences=1) == definition


def test_a_decision_counts_even_under_alternatives():
    decision = "We decided to move the bookings to one database, because it halves the cost."
    source = f"# Bookings\n\nThe team met on Monday.\n\n## Alternatives\n\n{decision}\n"
    assert summary(source, sentences=1) == decision


@pytest.mark.parametrize(
    ("verdict", "rest"),
    [
        ("Thank you for your bid, but we have chosen another yard.", " The panel met on Monday."),
        ("感谢贵司投标，但我们决定选用另一家船厂。", "评审组周一开了会。"),
    ],
)
def test_thanks_that_lead_to_a_verdict_are_no_courtesy(verdict, rest):
    assert summary(verdict + rest, sentences=1) == verdict


@pytest.mark.parametrize(
    "heading",
    ["Alternatives considered", "4. Rejected ideas", "Non-goals", "Pros and Cons of the Options"],
)
def test_an_option_that_was_set_aside_does_not_pass_for_the_plan(heading):
    assert "thin paper" in summary(DESIGN.format(heading="Decision"), sentences=3)
    assert "thin paper" not in summary(DESIGN.format(heading=heading), sentences=3)


@pytest.mark.parametrize(
    "scrap",
    [
        "Dear passengers,",
        "Date: March 12, 2026",
        "We apologise for any inconvenience.",
        "If you have any questions about the ferry, ask at the office.",
        "A huge thank you to the crew of the ferry.",
        "Why now?",
        "¹ Institute for Ferry Engines, University of Harwick, Harwick, UK.",
        "Department of Ferry Engineering, University of Harwick, Harwick, UK.",
        "where the wind is measured at the north pier.",
    ],
)
def test_a_roomy_budget_is_not_padded(scrap):
    source = (
        "# Ferry closure\n\nThe night ferry will not run in February, while its engine is replaced."
        f"\n\n{scrap}\n\nPassengers who hold tickets for that month will get a full refund.\n"
    )
    text = summary(source, words=200)
    assert "will not run" in text
    assert "full refund" in text
    assert scrap not in text


@pytest.mark.parametrize(
    "scrap",
    [
        "各位旅客：",
        "大家好！",
        "特此通知。",
        "给您带来的不便，敬请谅解。",
        "2026年3月12日",
        "未经港务局书面授权，任何人不得以任何方式转载本文。",
    ],
)
def test_a_roomy_budget_is_not_padded_in_chinese(scrap):
    news, refund = "夜班渡轮二月份停航，以便更换发动机。", "已经购票的旅客可以全额退款。"
    source = f"# 停航通知\n\n{news}\n\n{scrap}\n\n{refund}"
    text = summary(source, chars=200)
    assert "停航" in text
    assert "退款" in text
    assert scrap not in text


@pytest.mark.parametrize("budget", [{}, {"sentences": 3}, {"words": 100}])
def test_a_readme_leaves_out_its_appeals_and_the_lead_in_to_its_code(budget):
    english = summary(f"# Berthwise\n\nBerthwise plans moorings.\n{SET_UP}", **budget)
    chinese = summary(f"# 泊位通\n\n泊位通是一个泊位调度工具。\n{SET_UP_IN_CHINESE}", **budget)
    unwanted = "run:", "welcome", "Star", "MIT"
    assert [words for words in unwanted if words in english + chinese] == []


def test_a_changelog_is_summed_up_by_its_changes():
    source = (
        "# Changelog\n\nAll notable changes to Berthwise are listed in this file.\n\n"
        "This project adheres to Semantic Versioning.\n\n## 2.0\n\n"
        "- Moorings can now be shared between boats\n- Fixed a crash on leap days\n"
    )
    assert summary(source, sentences=2).splitlines() == [
        "Moorings can now be shared between boats",
        "Fixed a crash on leap days",
    ]


def test_a_section_that_is_only_a_list_is_not_summed_up_by_its_lead_in():
    source = "# Data\n\n## What we keep\n\nWe collect:\n\n- your name\n- the length of your boat\n"
    section = nutgraf.outline(source, format="markdown")[1]
    assert section.summary.text in ("your name", "the length of your boat")
