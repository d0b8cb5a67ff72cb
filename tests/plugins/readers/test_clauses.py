"""The number of a clause is markup, and any other number is a part of its sentence."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nutgraf

ENGLISH = ["Crews must wear vests.", "The master keeps a log.", "Dogs travel free."]
CHINESE = ["船员须穿救生衣。", "船長應記錄航程。", "宠物免费乘船。"]
NUMBERED = [
    *(
        (marks, ENGLISH)
        for marks in (
            "1.1 |1.2 |2.1 ",
            "1.1. |2.1. |2.2. ",
            "(a) |(b) |(c) ",
            "a) |b) |c) ",
            "(iv) |(v) |(vi) ",
            "A. |B. |C. ",
            "(7) |(8) |(9) ",
            "Article 1. |Article 2. |Article 3. ",
            "§ 1 |§ 2 |§ 3 ",
        )
    ),
    *(
        (marks, CHINESE)
        for marks in (
            "第一条 |第二条 |第三条 ",
            "第一條\u3000|第二條\u3000|第三條\u3000",
            "第 1 條 |第 2 條 |第 3 條 ",
            "一、|二、|三、",
            "壹、|貳、|參、",
            "(一) |(二) |(三) ",
            "（九）|（十）|（十一）",
            "1、|2、|3、",
            "1．|2．|3．",
            "1.|2.|3.",
            "1）|2）|3）",
            "①|②|③",
            "1.1|1.2|2.1",
        )
    ),
]
#: How each format sets some lines.
SETTINGS = {
    "text lines": ("text", "{}\n"),
    "text paragraphs": ("text", "{}\r\n\r\n"),
    "markdown lines": ("markdown", "{}\n"),
    "markdown quotation": ("markdown", "> {}\r\n"),
    "markdown paragraphs": ("markdown", "{}\n\n"),
    "html lines": ("html", "{}<br>"),
    "html paragraphs": ("html", "<p>{}</p>"),
    "asciidoc": ("asciidoc", "{}\n\n"),
    "latex": ("latex", "{}\n\n"),
}


@pytest.mark.parametrize(("marks", "clauses"), NUMBERED, ids=[marks for marks, _ in NUMBERED])
@pytest.mark.parametrize("setting", SETTINGS)
def test_numbers_in_sequence_are_no_part_of_their_sentences(marks, clauses, setting):
    format, line = SETTINGS[setting]
    numbered = zip(marks.split("|"), clauses, strict=True)
    source = "".join(line.format(mark + clause) for mark, clause in numbered)
    found = nutgraf.sentences(source, format=format)
    assert [each.text for each in found] == clauses
    assert [source[each.start : each.end] for each in found] == clauses


@pytest.mark.parametrize(
    "lines",
    [
        ["2.5 million people took the ferry.", "2.6 million took the bus."],
        ["3.1 is out.", "3.2 follows in May."],
        ["2.1 GHz is the old speed.", "2.2 GHz is the new one."],
        ["2.0 Added the timetable.", "2.1 Added fares.", "2.2 Added maps."],
        ["1.27 Alpha of the planner.", "1.28 Beta of the planner.", "1.29 Release."],
        ["4.2 Crews must wear vests.", "Nothing else here has a number."],
        ["A. Ross took the chair.", "B. Li took the minutes."],
        ["J. Ross took the chair.", "K. Li took the minutes."],
        ["Article 1 sets the fares.", "Article 2 sets the routes."],
        ["第一条河很宽。", "第二条河很窄。"],
        ["第一条 规定了票价。", "第二条 规定了航线。"],
        ["1.1万人乘船。", "1.2万人乘车。"],
        ["3.1 版本增加了地图。", "3.2 版本增加了票价。"],
        ["一、二年级周一出发。", "二、三年级周二返回。"],
        ["1、2月停航。", "2、3号码头关闭。"],
        ["一、三號門關閉。", "二、四號門開放。"],
        *(
            [f"3.1{unit}是旧的。", f"3.2{unit}是新的。"]
            for unit in ("折", "分", "英寸", "度", "岁", "升")
        ),
        ["3.1级地震发生在花莲。", "3.2级余震随后发生。"],
        [
            "5.1 Surround sound needs six speakers.",
            "6.1 Surround adds one.",
            "7.1 Surround needs eight.",
        ],
        ["1.1 Added dark mode.", "1.2 Fixed the crash.", "2.0 Dropped Python 2."],
        ["1.1 Added maps.", "1.2 Added fares.", "2.0 Dropped fax.", "2.1 Added tides."],
        ["Releases", "1.1 Added maps.", "1.2 Added fares.", "2.1 Added tides."],
        ["1.1 新增地图", "1.2 修复应用闪退", "2.1 新增潮汐表"],
        ["1 Intro", "1.1 Million people came.", "1.2 GB of film was shot."],
        ["一、概况", "1.1万人乘船。", "1.2亿元已到账。"],
        ["2、3楼将停电。", "宿舍不受影响。"],
        ["1.0.1 Fixes the crash.", "1.0.2 Fixes the leak."],
        ["1.1 Added maps.", "1.1.1 Fixes the crash.", "1.1.2 Fixes the leak."],
        ["10.1 全体员工放假。", "10.2 张伟值班。"],
        ["10 月放假安排", "10.1 全体员工放假。", "10.2 张伟值班。"],
        ["3 People were hurt.", "3.1级地震发生在花莲。", "3.2级余震随后发生。"],
        ["1.0 API 上线。", "1.1 新增地图。"],
        ["1.1 元旦放假。", "2.1 恢复上班。"],
        ["第三条 删除。", "第四条 改为“租期两年”。", "第五条 保持不变。"],
        ["第一条 删除。", "第二条 改为“租期两年”。"],
        ["Article 3 of the treaty bans it.", "Article 4 Directions remove these rights."],
    ],
    ids=lambda lines: lines[0],
)
@pytest.mark.parametrize("format", ["text", "markdown"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_number_that_belongs_to_its_sentence_stays(said, lines, format, gap):
    assert "".join(said(gap.join(lines), format)).replace(" ", "") == "".join(lines).replace(
        " ", ""
    )


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_an_item_with_a_bullet_keeps_its_number(said, format):
    items = ["1.1 Added export.", "1.2 Added maps.", "2.1 Added fares."]
    assert said("".join(f"- {item}\n" for item in items), format) == items


def test_versions_stay_in_a_document_that_has_clauses(said):
    source = "# 1. Pets\n\n1.1 Dogs ride.\n\n1.2 Cats pay.\n\n# History\n\n"
    versions = ["1.1 Added cats.", "1.2 Added dogs."]
    assert said(source + "\n\n".join(versions), "markdown") == [
        "Dogs ride.",
        "Cats pay.",
        *versions,
    ]


@pytest.mark.parametrize(
    "source",
    [
        "The old phones in the warehouse all still run on Android\n"
        "4.1 Jelly Bean, while the tablets are all on Android\n4.2 Jelly Bean and get no updates.",
        "仓库里的旧手机到现在为止仍然全部运行安卓\n4.1系统，而办公室里的平板电脑运行的是安卓\n4.2系统，不再更新。",
        "根据双方去年签订的合同，承租人应当按照本合同\n第一条 约定支付租金，并且还应当按照本合同\n"
        "第二条 约定承担维修费用，同时还应按照本合同\n第三条 约定支付水电费。",
    ],
)
@pytest.mark.parametrize("format", ["text", "markdown"])
@pytest.mark.parametrize("heading", ["", "# 4. Devices\n\n"])
def test_a_wrap_before_a_number_cuts_no_sentence(said, source, format, heading):
    [sentence] = said(heading + source, format)
    assert "".join(sentence.split()) == "".join(source.split())


@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n"])
def test_numbers_with_no_words_stay_whatever_ends_their_lines(outline, line_end):
    assert outline(f"①{line_end}②{line_end}", "markdown") == outline("①\n②\n", "markdown")


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_reference_that_was_wrapped_to_the_start_of_a_line_stays(said, format):
    source = "6.1 Fares are paid on board, except as set out in clause\n6.2. Children ride free.\n"
    assert "clause 6.2." in " ".join(said(source, format))


@pytest.mark.parametrize(
    "heading", ["2. Rules", "2 Rules", "2.0 RULES", "# 2. Logging in", "二、规则"]
)
@pytest.mark.parametrize("format", ["text", "markdown"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_numbered_line_shows_the_outline_of_its_clauses(said, format, heading, gap):
    lines = [heading, "2.1 Dogs ride.", "2.2 Cats pay.", "2.2.1 Kittens pay half."]
    assert said(gap.join(lines), format)[-3:] == ["Dogs ride.", "Cats pay.", "Kittens pay half."]


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_wrapped_number_stays_even_where_it_would_be_the_next_clause(said, format):
    source = (
        "1.1 Be brief.\n1.2 The phones all still run on the old Android\n1.3 Cupcake.\n2.1 Pay."
    )
    assert "1.3 Cupcake." in " ".join(said(source, format))


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_label_between_sections_shows_that_they_are_no_versions(said, format):
    source = "Pets\n\n1.1 Dogs ride.\n\n1.2 Cats pay.\n\nBikes\n\n2.1 Bikes go below."
    assert said(source, format) == ["Pets", "Dogs ride.", "Cats pay.", "Bikes", "Bikes go below."]


@pytest.mark.parametrize(
    "cited",
    [
        "The first plan is drawn in Figure\n1. The other is drawn in Figure\n2. Both failed.",
        "(a) Give notice as set out in paragraph\n(b) of the lease.\n(b) Pay the fee.",
        "1. The crew meets on floor\n4. It is warm there.\n2. The ship sails.",
        "周六上午电路检修，届时办公楼的\n2、3楼将停电，同时宿舍楼的\n4、5楼将停水。",
    ],
)
def test_a_cited_number_reads_the_same_wherever_its_line_is_wrapped(said, cited):
    unwrapped = re.sub(r"(?<=[a-z])\n", " ", cited).replace("的\n", "的")
    assert said(cited) == said(unwrapped)


@pytest.mark.parametrize("lead_in", ["List of tables", "Go to the next step"])
def test_a_list_may_follow_a_word_that_could_take_a_number(said, lead_in):
    assert said(f"{lead_in}\n1. Fares\n2. Routes") == [lead_in, "Fares", "Routes"]


@pytest.mark.parametrize("marks", [["a)", "b)", "c)"], ["(a)", "(b)", "(c)"], ["1)", "2)", "3)"]])
def test_an_item_may_end_with_a_word_that_could_take_a_number(said, marks):
    items = ["Open the list", "Sort by number", "Save it"]
    assert said("\n".join(map(" ".join, zip(marks, items, strict=True)))) == items


def test_one_number_alone_shows_no_outline(said):
    source = "## 2. Speed\n\n2.1 GHz is enough.\n"
    assert said(source, "markdown") == ["2.1 GHz is enough."]


def test_a_section_may_have_only_one_clause(said):
    source = "## 7. Pets\n\n7.1 Dogs ride.\n\n## 8. Bikes\n\n8.1 Bikes pay.\n"
    assert said(source, "markdown") == ["Dogs ride.", "Bikes pay."]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "  \n", "<br>"])
def test_numbered_lines_with_no_stops_are_items(outline, line_end):
    source = line_end.join(["整改措施", "1、更换**缆绳**", "2、粉刷甲板", "3、聘請廚師"])
    assert outline(source, "markdown") == [
        ("paragraph", "整改措施"),
        *(("list_item", item) for item in ("更换缆绳", "粉刷甲板", "聘請廚師")),
    ]


@pytest.mark.parametrize(
    ("format", "line", "typed"),
    [
        ("markdown", "**{}** {}\n\n", "{1}"),
        ("markdown", "**{} {}**\n\n", "**{} {}**"),
        ("html", "<p><strong>{}</strong>&nbsp;{}</p>", "{1}"),
    ],
)
def test_a_number_in_bold_cuts_no_markup_in_two(format, line, typed):
    clauses = list(zip(["第一条", "第二条", "第三条"], CHINESE, strict=True))
    source = "".join(line.format(*clause) for clause in clauses)
    found = nutgraf.sentences(source, format=format)
    assert [each.text for each in found] == CHINESE
    assert [source[s.start : s.end] for s in found] == [typed.format(*each) for each in clauses]


def test_numbers_in_code_and_links_stay(said):
    assert said("[1.1 Fares](a)\n\n[1.2 Routes](b)", "markdown") == ["1.1 Fares", "1.2 Routes"]
    assert said("Type `x:\n1、甲\n2、乙` now.", "markdown") == ["Type x: 1、甲2、乙 now."]


_MARKS = ["", "1.1 ", "1.2 ", "一、", "二、", "1、", "2、", "(a) ", "(b) ", "第一条 ", "第二条 "]
_WORDS = ["Fares", "FARES", "票价", "Crews rest.", "船员休息。", "**Crews** rest:", "well-"]


@given(
    st.lists(st.tuples(*map(st.sampled_from, (_MARKS, _WORDS, ["\n", "\n\n", "\n\n\n"])))),
    st.sampled_from(["text", "markdown"]),
)
def test_no_word_is_lost_with_a_number(lines, format):
    # Each word differs, or some lines might be a list of contents.
    source = "".join(
        f"{mark}Q{'z' * n}Q {words}{end}" for n, (mark, words, end) in enumerate(lines)
    )
    text = nutgraf.Prose([nutgraf.Pipeline().read(source, format=format)]).text
    for word in "Q", "z", "Fares", "FARES", "票价", "Crews", "rest", "船员休息", "well":
        assert text.count(word) == source.count(word)
