"""The number of a clause is markup, and any other number is a part of its sentence."""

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
            "4.1 |4.2 |4.3 ",
            "4.1. |4.2. |4.3. ",
            "1.1 |2.1 |3.1 ",
            "2.3.1 |2.3.2 |2.3.3 ",
            "(a) |(b) |(c) ",
            "a) |b) |c) ",
            "(iv) |(v) |(vi) ",
            "A. |B. |C. ",
            "(7) |(8) |(9) ",
            "Article 9. |Article 10. |Article 11. ",
            "§ 1 |§ 2 |§ 3 ",
        )
    ),
    *(
        (marks, CHINESE)
        for marks in (
            "第九条 |第十条 |第十一条 ",
            "第一百零九條\u3000|第一百一十條\u3000|第一百一十一條\u3000",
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
            "5.1|5.2|5.3",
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
    ],
    ids=lambda lines: lines[0],
)
@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_number_that_belongs_to_its_sentence_stays(said, lines, format):
    assert " ".join(said("\n\n".join(lines), format)) == " ".join(lines)


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_reference_that_was_wrapped_to_the_start_of_a_line_stays(said, format):
    source = "6.1 Fares are paid on board, except as set out in clause\n6.2. Children ride free.\n"
    assert "clause 6.2." in " ".join(said(source, format))


@pytest.mark.parametrize(
    ("format", "heading"), [("text", "2. Rules"), ("markdown", "# Logging in")]
)
def test_a_heading_refers_to_no_clause(said, format, heading):
    assert said(f"{heading}\n2.1 Dogs ride.\n2.2 Cats pay.", format)[-2] == "Dogs ride."


def test_the_only_clause_of_a_section_follows_its_heading(said):
    assert said("## 7. Pets\n\n7.1 Dogs travel free.\n", "markdown") == ["Dogs travel free."]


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
