"""What a document's own layout says is important: its cause, its decision, its newest release."""

import pytest

import nutgraf

POST_MORTEM = """# Kiosks offline

This is a blameless review. Its purpose is to learn, and not to assign blame.

## Impact

On 9 May no kiosk in the harbour sold tickets for three hours. About 4,000 passengers queued.

## Timeline

- 07:00 The first kiosk stops answering.
- 10:05 The payment service is restarted and ticket sales recover.

## {cause}

The disk of the payment host was full. Old logs were never deleted.

## {fix}

Logs now rotate nightly. It took a minute.

## Lessons

The harbour must keep paper tickets at every gate from now on.
"""
POST_MORTEM_IN_CHINESE = """# 售票机故障复盘

复盘不是为了追责，而是为了改进。

## 一、基本情况

码头共有售票机40台，于2019年投入使用。5月9日上午，全部售票机停止售票三小时，约4000名旅客排队。

## 二、故障原因

（一）直接原因。支付主机的磁盘写满了。

## 三、整改措施

日志改为每晚轮转。

## 四、其他

6月底前，所有闸口必须备有纸质船票。
"""
RECORD = """# 4. Card payments

## Context

Only 3% of passengers still pay in cash. Counting coins takes two clerks an hour a day.

## Decision

We will:

- stop taking coins from April;
- remove the cash boxes from the kiosks; and
- sell prepaid cards at the gate.

## Consequences

The clerks save ten hours a week. The harbour must renegotiate its bank contract.
"""
CHANGELOG = """# Changelog

## {}

- Moorings can be sorted by length.
- The map no longer flickers on small screens.

## {}

- Fixed a crash at midnight.

## {}

### Added

- Berthwise is a complete new planner for the moorings of small harbours, with maps and tide tables.
"""


def summary(source, **options):
    return nutgraf.summarize(source, format="markdown", **options).text


@pytest.mark.parametrize(
    ("cause", "fix"), [("Root cause", "Resolution"), ("5 Whys", "The fix"), ("2. Cause", "3. Fix")]
)
def test_a_post_mortem_gives_its_impact_its_cause_and_its_fix(cause, fix):
    text = summary(POST_MORTEM.format(cause=cause, fix=fix), sentences=3)
    assert "no kiosk in the harbour sold tickets" in text
    assert "disk of the payment host" in text or "Old logs" in text
    assert "Logs now rotate" in text


def test_a_chinese_post_mortem_does_too():
    text = summary(POST_MORTEM_IN_CHINESE, sentences=3)
    assert all(words in text for words in ("停止售票", "磁盘写满", "每晚轮转"))


@pytest.mark.parametrize(
    ("source", "scraps"),
    [
        (POST_MORTEM.format(cause="Cause", fix="Fix"), ["blame", "10:05", "07:00"]),
        (POST_MORTEM_IN_CHINESE, ["追责", "直接原因"]),
    ],
)
def test_the_forms_of_a_post_mortem_do_not_pad_its_summary(source, scraps):
    text = summary(source, words=300)
    assert not [scrap for scrap in scraps if scrap in text]


@pytest.mark.parametrize("budget", [{}, {"sentences": 3}, {"words": 40}])
def test_a_decision_is_stated_even_as_a_lead_in_with_a_list(budget):
    assert "We will:\nstop taking coins from April;" in summary(RECORD, **budget)


@pytest.mark.parametrize(
    "headings",
    [
        ("2.1.0", "2.0.1", "2.0.0"),
        ("[1.10.0] - 2031-03-02", "[1.9.0] - 2031-01-20", "[1.0.0] - 2030-11-05"),
        ("Berthwise v3.1", "Berthwise v3.0", "Berthwise v2.9"),
        ("2031-03-02", "2031-01-20", "2030-11-05"),
    ],
)
def test_a_changelog_is_summed_up_by_its_newest_release(headings):
    text = summary(CHANGELOG.format(*headings), sentences=2)
    assert text.splitlines() == [line[2:] for line in CHANGELOG.splitlines()[4:6]]


@pytest.mark.parametrize(
    "chore",
    ["chore(deps): update the map library", "[Tests] cover moorings", "Bump tides from 1.2 to 1.3"],
)
def test_chores_and_the_stock_preamble_come_after_an_older_change(chore):
    preamble = "The format is based on Keep a Changelog."
    source = CHANGELOG.format("2.1.0", "2.0.1", "2.0.0").replace("\n", f"\n\n{preamble}\n", 1)
    text = summary(source.replace("- The map", f"- {chore}\n- The map"), sentences=3)
    assert chore not in text
    assert preamble not in text


def test_a_long_changelog_is_not_padded_with_its_old_releases():
    fixes = (f"## 1.{n}.0\n\n- Fixed a crash at berth number {n}.\n" for n in range(300, 0, -1))
    source = "# Changelog\n\n" + "\n".join(fixes)
    found = nutgraf.summarize(source, format="markdown")
    assert len(found) < 6
    assert all(sentence.index < 10 for sentence in found)


def test_numbered_sections_are_no_releases():
    source = CHANGELOG.format("1.1 Maps", "1.2 Faults", "1.3 The planner")
    assert "complete new planner" in summary(source, sentences=2)


def test_a_definition_that_leads_into_a_long_list_brings_some_of_it():
    items = ["泊位", "潮汐", "航线", "船员", "燃油", "票务", "货物", "天气"]
    listed = "".join(f"- 支持{item}数据的导入与查询\n" for item in items)
    source = f"# 泊位通\n\n泊位通是面向小型港口的开源泊位调度工具，特点如下：\n\n{listed}"
    lead_in, *others = summary(source, sentences=3).splitlines()
    assert lead_in.startswith("泊位通是")
    assert len(others) == 2


def test_an_announcement_with_a_full_stop_needs_its_list_too():
    source = RECORD.replace("We will:", "The following three changes were agreed.")
    for words in range(10, 70, 6):
        text = summary(source, words=words)
        assert "The following" not in text or "from April" in text


def test_a_row_of_links_is_not_what_a_project_is():
    links = "Features | Quick start | Benchmarks | Release notes | Contact the authors"
    source = f"{links}\n\nIt plans moorings.\n\nIt needs no network.\n"
    assert "|" not in summary(source, sentences=2)


def test_documents_in_a_batch_keep_their_own_sections():
    versions = CHANGELOG.format("2.1.0", "2.0.1", "2.0.0")
    sources = [RECORD, versions, POST_MORTEM.format(cause="Cause", fix="Fix"), "# Decision"] * 3
    together = nutgraf.summarize_each(sources, format="markdown", sentences=3)
    assert [each.text for each in together] == [summary(each, sentences=3) for each in sources]


INSTALLATION = """
## Installation

Berthwise is a Python package that is available from the harbour's own registry.

### From source

Berthwise can also be built from its source on any system that has a compiler.

## Features

Every mooring is drawn on a map. The tides of 300 ports are built in.
"""


def test_a_readme_says_what_a_project_does_and_not_where_to_get_it():
    text = summary("# Berthwise\n\nPlans a harbour's moorings.\n" + INSTALLATION, sentences=2)
    assert "registry" not in text
    assert "compiler" not in text


def test_a_guide_to_installing_keeps_its_steps():
    assert "registry" in summary("# How to install Berthwise\n" + INSTALLATION, sentences=2)


def test_a_licence_header_is_no_part_of_the_news():
    header = (
        "Berthwise is free software; you can redistribute it under the terms of the GPL. "
        "It is distributed in the hope that it will be useful, but WITHOUT ANY WARRANTY. "
        "You should have received a copy of the licence along with Berthwise.\n\n"
    )
    news = "Moorings can now be sorted by length. The map no longer flickers."
    assert summary(header + news, sentences=2) == news
