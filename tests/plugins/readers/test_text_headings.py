"""The headings of plain text, which has no marks for them."""

import textwrap

import pytest

import nutgraf

ENGLISH = "The ferry leaves at ten, and the crew has run it since May. Nobody wants it to stop."
CHINESE = "渡轮每晚十点起航，船长已经在这条航线上工作了二十年。岛上的居民都希望保留这个航班。"


def headings(text):
    blocks = nutgraf.Pipeline().read(text).blocks
    return [(b.level, text[b.start : b.end]) for b in blocks if b.kind == "heading"]


@pytest.mark.parametrize(
    ("lines", "body"),
    [
        (["1. Fares", "2. Winter routes", "3. Other business"], ENGLISH),
        (["1 Fares", "2 Winter routes", "3 Other business"], ENGLISH),
        (["1.0 FARES", "2.0 WINTER ROUTES"], ENGLISH),
        (["I. Fares", "II. Winter routes"], ENGLISH),
        (["FARES", "WINTER ROUTES"], ENGLISH),
        (["I", "II", "III"], ENGLISH),
        (["一、票价", "二、冬季航线"], CHINESE),
        (["壹、票價", "貳、冬季航線", "參、臨時動議"], CHINESE),
        (["（一）票价", "（二）冬季航线"], CHINESE),
        (["第一節 票價", "第二節 冬季航線"], CHINESE),
    ],
    ids=lambda each: each[0],
)
@pytest.mark.parametrize("below", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [28, 1000])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_headings_are_found_by_their_numbers_or_capitals(said, lines, body, below, width, line_end):
    wrapped = textwrap.fill(body, width if body is CHINESE else 2 * width)
    sections = [line + below + wrapped for line in lines]
    text = "\n\n".join([wrapped, *sections]).replace("\n", line_end)
    assert headings(text) == [(1, line) for line in lines]
    assert said(text) == said(body) * (len(lines) + 1)


@pytest.mark.parametrize(
    "outline",
    [
        [
            (1, "1. Fares"),
            (2, "1.1 Adults"),
            (2, "1.2 Dogs"),
            (3, "1.2.1 Guides"),
            (1, "2. Routes"),
        ],
        [(1, "一、票价"), (2, "（一）成人"), (2, "（二）儿童"), (1, "二、航线")],
        [(1, "PART ONE"), (2, "Chapter 1"), (2, "Chapter 2"), (1, "PART TWO"), (2, "Chapter 3")],
        [(1, "FARES"), (2, "1. Adults"), (2, "2. Dogs"), (1, "ROUTES")],
    ],
)
def test_numbering_gives_the_levels(outline):
    text = "Ferry rules\n\n" + "".join(f"{line}\n\n{ENGLISH}\n\n" for _, line in outline)
    assert headings(text) == outline
    assert nutgraf.outline(text)[0].title == "Ferry rules"


def test_a_title_in_capitals_is_not_one_of_the_numbered_headings(outline):
    text = f"FERRY USERS\n{ENGLISH}\n\n1. FARES\n{ENGLISH}\n\n2. ROUTES\n{ENGLISH}"
    assert outline(text)[0] == ("title", "FERRY USERS")


def test_a_numbered_list_does_not_break_the_count_of_headings():
    lines = ["1. Fares", "2. Routes", "3. Crews"]
    text = "".join(f"{line}\n\n1. Ask.\n2. Pay.\n\n{ENGLISH}\n\n" for line in lines)
    assert headings(text) == [(1, line) for line in lines]


def test_a_line_at_the_margin_heads_indented_text():
    body = textwrap.indent(textwrap.fill(ENGLISH, 60), "   ")
    lines = ["Abstract", "1.  Fares", "2.  Routes", "Thanks"]
    text = "      Ferry Rules\n\n" + "".join(f"{line}\n\n{body}\n\n" for line in lines)
    assert headings(text) == [(1, line) for line in lines]


def test_labels_head_their_lists():
    lines = ["Done", "Next week", "Risks"]
    items = "- new ropes for both boats\n- paint for the deck\n"
    text = "We are on time.\n" + "".join(f"{line}\n{items}" for line in lines)
    assert headings(text) == [(1, line) for line in lines]


def test_a_line_may_be_underlined_with_wide_characters():
    text = f"票价\n＝＝＝\n{CHINESE}\n\n成人\n－－－\n{CHINESE}"
    assert headings(text) == [(1, "票价"), (2, "成人")]


def test_the_stories_of_a_collection_hold_their_own_chapters():
    body = f"\n\n{CHINESE}" * 3
    text = f"上集\n\n\n夜航{body}\n\n\n船长\n\n第一章 出海{body}\n\n第二章 归来{body}"
    text += f"\n\n\n下集\n\n\n灯塔{body}\n\n写于北岛\n\n\n码头{body}"
    assert headings(text) == [
        *[(1, "上集"), (2, "夜航"), (2, "船长"), (3, "第一章 出海"), (3, "第二章 归来")],
        *[(1, "下集"), (2, "灯塔"), (2, "码头")],
    ]


@pytest.mark.parametrize(
    ("lines", "body"),
    [
        (["CHAPTER 1. The Pier.", "CHAPTER 2. The Boat.", "CHAPTER 3. The Sea."], ENGLISH),
        (["1. The pier", "2. The boat", "3. The sea"], ENGLISH),
        (["第一回 码头", "第二回 渡轮", "第三回 大海"], CHINESE),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_list_of_contents_is_left_out(said, lines, body, gap):
    text = "\n\n".join([body, gap.join(lines), body, *(f"{line}\n\n{body}" for line in lines)])
    assert headings(text) == [(1, line) for line in lines]
    assert said(text) == said(body) * 5


@pytest.mark.parametrize(
    "lines",
    [
        ["1. Buy ropes", "2. Paint the deck", "3. Hire a cook", ENGLISH],
        ["Do this:", "1. Buy ropes", ENGLISH, "2. Paint the deck", ENGLISH],
        ["一、购买缆绳", "二、粉刷甲板", "三、聘请厨师", CHINESE],
        ["一、时间：周五", CHINESE, "二、地点：码头", CHINESE],
        ["SCROLL DOWN FOR VIDEO", ENGLISH, "THE END", ENGLISH],
        ["Photo: Ann Ross", ENGLISH, "Advertisement", ENGLISH, "Advertisement", ENGLISH],
        ["ANN", ENGLISH, "CAPTAIN", ENGLISH] * 3,
        ["The sign said:", "NO DOGS", ENGLISH, "The other said:", "NO BIKES", ENGLISH],
        ["ILLUSTRATED", ENGLISH, "ANN ROSS", *[ENGLISH] * 40],
    ],
    ids=lambda lines: lines[0],
)
def test_lists_captions_and_names_are_no_headings(lines):
    assert headings("\n\n".join([ENGLISH, *lines])) == []


STATEMENTS = [
    ["1. The board approved the merger with Acme", "2. The Leeds office will close in May"],
    ["一、明年起全員加薪百分之五", "二、台中分公司三月關閉"],
    ["1. Turn off the power at the mains", "2. Remove the cover", "3. Replace the fuse"],
    ["1. Sales fell 12%", "2. Ann has resigned", "3. Fares now £14"],
    ["一、食堂已关闭", "二、不得吸烟", "三、補助500元"],
    ["DO NOT DRINK THE TAP WATER", "THE SCHOOL IS SHUT"],
]


@pytest.mark.parametrize("lines", STATEMENTS, ids=lambda lines: lines[0])
@pytest.mark.parametrize("body", ["Two members abstained.", "人事部負責落實。", ENGLISH])
def test_a_statement_is_no_heading(said, lines, body):
    text = "".join(f"{line}\n\n{body}\n\n" for line in lines)
    assert headings(text) == []
    assert all(line[3:] in " ".join(said(text)) for line in lines)


@pytest.mark.parametrize(
    "text",
    [
        "MILK\nEGGS\nBREAD\n\nGet them before six.\n\nCALL MUM\n\nShe is home today.",
        f"MILK\nEGGS\nBREAD\n\n{ENGLISH}\n\nNAILS\nGLUE\n\n{ENGLISH}",
        "一、全員加薪\n\n辦法另行通知。\n\n二、分公司關閉\n\n人事部負責落實。",
    ],
)
def test_a_heading_has_more_under_it_than_in_it_and_is_no_item(text):
    assert headings(text) == []


@pytest.mark.parametrize(
    ("lines", "body"),
    [
        (["Background", "What we have learned", "The $5 fare", "Next steps"], ENGLISH),
        (["1. Background", "2. What you can do", "3. The $5 fare", "4. Next steps"], ENGLISH),
        (["项目背景", "目前已知问题", "我们学到了", "后续计划"], CHINESE),
        (["一、项目背景", "二、目前已知问题", "三、必须遵守的规定", "四、后续计划"], CHINESE),
    ],
    ids=lambda each: each[0],
)
def test_what_could_be_a_statement_is_a_heading_among_headings(lines, body):
    text = body + "".join(f"\n\n{line}\n\n{body}" for line in lines)
    assert headings(text) == [(1, line) for line in lines]
