import random
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nutgraf

ENGLISH = [
    "The Night Ferry",
    "The ferry to North Uist leaves at ten, and Captain Mary Morrison has run it since May. "
    "Fares rose by 12. Some say - and they may be right - that Mr. Ross set them too high.",
    "Note: nobody on the islands was asked. The council of Port Ellen meets again on Friday, "
    "and the Harbour Trust will then decide whether the winter crossing can be kept.",
]
CHINESE = [
    "夜班渡轮",
    "开往北岛的渡轮每晚十点起航，船长已经在这条航线上工作了二十年。今年票价上涨了12%，岛上的居民并不满意。",
    "港务局表示，冬季的航班是否保留，要等到周五的会议才能决定。不少居民打算到场旁听，并且当面提出意见。",
]


@pytest.mark.parametrize("paragraphs", [ENGLISH, CHINESE], ids=["en", "zh"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_hard_wrap_gives_the_blocks_of_the_clean_form(outline, paragraphs, line_end):
    for width in range(16, 130):
        wrapped = "\n\n".join(textwrap.fill(p, width, break_on_hyphens=False) for p in paragraphs)
        found = outline(wrapped.replace("\n", line_end))
        assert found == [("paragraph", p) for p in paragraphs], width


@pytest.mark.parametrize("paragraphs", [ENGLISH, CHINESE], ids=["en", "zh"])
@pytest.mark.parametrize("invisible", ["\0", "\0" * 9, "\xad", "\u200b", "\u200e", "\x1b[31m"])
def test_invisible_characters_do_not_change_how_lines_are_joined(said, paragraphs, invisible):
    rng = random.Random(0)
    for width in range(20, 80, 3):
        text = "\n\n".join(textwrap.fill(p, width) for p in [*paragraphs[1:], "- One item"])
        ends = [place for place, character in enumerate(text) if character == "\n"]
        for place in rng.randrange(len(text)), rng.choice(ends), rng.choice(ends) + 1:
            assert said(text[:place] + invisible + text[place:]) == said(text), (width, place)


@pytest.mark.parametrize(("paragraphs", "indent"), [(ENGLISH, "    "), (CHINESE, "\u3000\u3000")])
@pytest.mark.parametrize("width", [30, 45, 72, 1000])
def test_an_indent_alone_marks_a_paragraph(outline, paragraphs, indent, width):
    text = "\n".join(textwrap.fill(p, width, initial_indent=indent) for p in paragraphs)
    assert outline(text) == [("paragraph", p) for p in paragraphs]


@pytest.mark.parametrize("paragraphs", [ENGLISH, CHINESE], ids=["en", "zh"])
def test_one_paragraph_a_line(outline, paragraphs):
    assert outline("\n".join(paragraphs)) == [("paragraph", p) for p in paragraphs]


def test_chinese_chopped_through_its_latin_words(said):
    text = (
        "港务局在2019年买下了两艘Catamaran渡轮，每艘都装有GPS和 radar 设备，票价因此上涨了12.5%。"
        * 4
    )
    for width in range(20, 45):
        chopped = "\n".join(text[start : start + width] for start in range(0, len(text), width))
        assert said(chopped) == said(text), width


def test_spaces_past_the_margin_cut_no_number_in_two(said):
    text = "港务局在2019年买下了两艘渡轮，共花费3850万元，票价因此上涨了125元。" * 4
    for width in range(20, 45):
        chopped = "  \n".join(text[start : start + width] for start in range(0, len(text), width))
        assert said(chopped) == said(text), width


def test_wrapped_dialogue_with_many_short_lines(said):
    long = "Bo: We asked all, and then we went down to the pier to see the new boat that I like."
    turns = [*["Ann: Yes.", "Bo: No."] * 5, long] * 5
    for width in range(30, 85):
        assert said("\n".join(textwrap.fill(turn, width) for turn in turns)) == said(
            "\n".join(turns)
        )


def test_one_line_that_was_edited_longer_cuts_no_sentence(said):
    text = textwrap.fill(ENGLISH[1], 60).replace("Fares", "All of the passenger fares")
    assert said(text) == said(text.replace("\n", " "))


def test_wrapped_capitals_are_joined(said):
    text = ENGLISH[2].upper()
    assert said(textwrap.fill(text, 40)) == said(text)


def test_headings_lists_and_quotations(outline):
    text = (
        "Ferries\n=======\n\n## Fares ##\nBring these:\n- a ticket that is\n  valid\n- a coat\n\n"
        "1. Board early.\n2. Sit down.\n\n> The sea was calm\n> all night.\n\nIt ends here.\n---\n"
    )
    assert outline(text) == [
        ("heading", "Ferries"),
        ("heading", "Fares"),
        ("paragraph", "Bring these:"),
        ("list_item", "a ticket that is valid"),
        ("list_item", "a coat"),
        ("list_item", "Board early."),
        ("list_item", "Sit down."),
        ("quotation", "The sea was calm all night."),
        ("paragraph", "It ends here."),
    ]


@pytest.mark.parametrize(
    "figure",
    [
        "```python\nsail(now)\n\n# Then stop. At once.\n```",
        "~~~\nsail now\n~~~",
        "$$\nt = d / v\n$$",
        "| Port | Fare |\n|------|------|\n| Uist | 12 |",
        "Port      Fare\nUist      12\nBarra     15",
        "+------+\n| deck |\n+------+",
        "1. Fares .......... 2\n2. Ports .......... 14",
        "    fare = base * 2;\n    if (late) {\n        fare++;\n    }",
    ],
)
def test_figures_are_not_prose(said, figure):
    assert said(f"It sails.\n\n{figure}\n\nIt docks.") == ["It sails.", "It docks."]


@pytest.mark.parametrize(
    "text",
    [
        "```\nThe fence is never closed.",
        "---\nA rule stands above this line.\n---",
        "        Indented prose is still prose.",
        "The   ferry   leaves   the\nharbour   at   ten   every\nnight of the year.",
        "Note: bring a coat.\nNote: bring a hat.\nWarning: it is cold.\nWarning: it is wet.",
        "$$ is what it costs.\n\nThey want more $$ each year.",
        "他说：船要开了。\n她问：几点开？\n他说：十点。\n她问：真的吗？",
    ],
)
def test_prose_is_never_lost(said, text):
    assert [c for c in "".join(said(text)) if c.isalnum()] == [c for c in text if c.isalnum()]


@given(st.lists(st.sampled_from([*ENGLISH, *CHINESE, " ", "\n", "\n\n", "\n  ", "\r\n"])))
def test_blocks_cover_ordinary_prose(pieces):
    text = "".join(pieces)
    blocks = nutgraf.Pipeline().read(text).blocks
    assert "".join("".join(text[b.start : b.end] for b in blocks).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("names", "label"),
    [
        (["Ann", "Dr. Bo Li (Harbour Trust)"], "{}: "),
        (["ANN", "SPEAKER 2"], "[00:12] {}: "),
        (["Ann", "Bo"], "{}:\n"),
        (["主持人", "王船长"], "{}："),
    ],
)
def test_speaker_labels_stand_outside_their_turns(names, label):
    turns = list(zip(names * 2, ["Is it late", "no, it is not.", "Good.", "We sail."], strict=True))
    text = "\n".join(label.format(name) + words for name, words in turns)
    blocks = nutgraf.Pipeline().read(text).blocks
    assert [(block.speaker, text[block.start : block.end]) for block in blocks] == turns


def test_a_sentence_runs_on_across_a_page_break(said):
    bodies = ["The ferry leaves at ten and", "docks at six.", "It is never late."]
    pages = [
        f"Ferry Rules    May\n\n   {b}\n\n\nRoss     [Page {n}]\n" for n, b in enumerate(bodies)
    ]
    assert said("\f\n".join(pages)) == ["The ferry leaves at ten and docks at six.", bodies[2]]
    assert said("The ferry leaves\fat ten.\fIt docks.") == ["The ferry leaves at ten.", "It docks."]
    long = CHINESE[1] * 2
    assert said(f"{long}港务局\n\f\n表示同意。") == said(f"{long}港务局表示同意。")


def test_front_matter_and_gutenberg_boilerplate_are_not_prose(said):
    assert said("\ufeff---\r\ntitle: Ferries\r\n---\r\nIt sails.") == ["It sails."]
    mark = "*** {} OF THE PROJECT GUTENBERG EBOOK FERRIES ***"
    book = f"It is free.\n{mark.format('START')}\n\nIt sails.\n\n{mark.format('END')}\nGive money."
    assert said(book) == ["It sails."]


@pytest.mark.parametrize("tail", ["Give money.", "Join our newsletter to hear about new eBooks."])
def test_every_book_in_a_file_is_read(said, tail):
    mark = "*** {} OF THE PROJECT GUTENBERG EBOOK FERRIES ***"
    book = f"The Project Gutenberg eBook\n{mark}\n\n{{}}\n\n{mark}\n{tail}\n"
    books = book.format("START", "It sails.", "END") + book.format("START", "It docks.", "END")
    assert said(books) == ["It sails.", "It docks."]


@pytest.mark.parametrize(
    "marks",
    [
        "(a) |(b) |(c) ",
        "a) |b) |c) ",
        "a. |b. |c. ",
        "(i) |(ii) |(iii) ",
        "(1) |(2) |(3) ",
        "(A)\t|(B)\t|(C)\t",
        "1.\t|2.\t|3.\t",
        "4.1\t|4.2\t|4.3\t",
        "(a)    |(b)    |(c)    ",
        "（一）|（二）|（三）",
        *(f"{mark}|{mark}|{mark}" for mark in ["o\t", "o   ", "•\t", "§\t", "\uf0b7\t", "-\t"]),
    ],
)
@pytest.mark.parametrize("ending", [";", ""])
def test_clauses_and_pasted_bullets_are_list_items(outline, marks, ending):
    items = [item + ending for item in ("pay the fare(s)", "obey rule 3(a)", "board [in time]")]
    lines = [mark + item for mark, item in zip(marks.split("|"), items, strict=True)]
    assert outline("\n".join(["Passengers shall:", *lines])) == [
        ("paragraph", "Passengers shall:"),
        *(("list_item", item) for item in items),
    ]


def test_letters_within_a_wrapped_sentence_make_no_list(said):
    text = "Those who board must (a) hold a ticket for the day and (b) show it when they are asked."
    for width in range(20, 60):
        assert said(textwrap.fill(text, width)) == [text], width


@pytest.mark.parametrize("mark", ["~~~", "~~~~", "* * *", "***", "---", "###", "~ ~ ~", "⁂", "$$$"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_no_scene_is_lost_between_two_breaks(outline, mark, gap):
    scenes = ["“Go!”", "The ferry was late.", "她到了。", "“Stay!”"]
    found = [block for block in outline(f"{gap}{mark}{gap}".join(scenes)) if block[1] != mark]
    assert found == [("paragraph", scene) for scene in scenes]


def included(text):
    document = nutgraf.Pipeline().read(text).including(["tables", "code"])
    return [(s.text, text[s.start : s.end]) for s in nutgraf.sentences(document)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("| Port | Fare |\n|---|--:|\n{}", "| Uist | 12 |"),
        ("Port | Fare\n--- | ---\n{}", "Uist | 12"),
        (
            "+------+------+\n| Port | Fare |\n+======+======+\n{}\n+------+------+",
            "| Uist | 12   |",
        ),
        (
            "┌──────┬──────┐\n│ Port │ Fare │\n├──────┼──────┤\n{}\n└──────┴──────┘",
            "│ Uist │ 12   │",
        ),
        ("Port\tFare\n{}", "Uist\t12"),
        ("Port    Fare\n----    ----\n{}", "Uist    12"),
    ],
)
def test_a_row_is_read_on_request_with_its_header(table, row, line_end):
    text = f"The fares:\n{table.format(row)}\n\nIt sails.".replace("\n", line_end)
    assert included(text) == [
        ("The fares:",) * 2,
        ("Port: Uist | Fare: 12", row),
        ("It sails.",) * 2,
    ]


@pytest.mark.parametrize(
    ("block", "code"),
    [
        ('```python title="a.py"\n{}\n```', "sail()\n\ndock()"),
        ("````\n{}\n````", "```\nsail()\n```"),
        ("~~~\n{}\n~~~", "sail now"),
        ("    {}", "fare = 2;\n    sail(fare);"),
    ],
)
def test_code_is_read_on_request(block, code):
    found = included(f"Run this.\n\n{block.format(code)}\n\nIt sails.")
    assert [typed for _, typed in found] == ["Run this.", code, "It sails."]


@pytest.mark.parametrize("fence", ["```", "```python"])
def test_a_passage_that_begins_inside_a_fence_loses_no_prose(said, fence):
    assert said(f"```\n\nThen it sails.\n\n{fence}\ndock()\n```\n") == ["Then it sails."]


@pytest.mark.parametrize(
    "lines",
    [
        ["1\tBuy ropes", "2\tPaint the deck", "3\tHire a cook"],
        ["一\t购买缆绳", "二\t粉刷甲板", "三\t聘请厨师"],
        ["Ann\tOrder new ropes for the winter", "Bo\tAsk the yard for a price", "Cy\tRest"],
    ],
)
def test_a_tab_does_not_make_a_table_of_prose(said, lines):
    assert " ".join(said("\n".join(lines))).split() == " ".join(lines).split()


def test_the_bullets_of_each_level_of_a_word_list_start_items(said):
    items = ["Approve the budget for 2026", "One for nights", "Close the east wing", "Go home"]
    typed = zip(["\uf0b7\t", "o\t", "Ø\t", "·        "], items, strict=True)
    assert said("\n".join(mark + item for mark, item in typed)) == items


def test_a_code_goes_on_after_the_no_of_a_numbered_thing(said):
    sentences = ["Our contract no. AB-17 ends.", "She said no.", "COVID-19 was over."]
    assert said(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("CHAPTER 2. The Night of the Ferry.", "heading"),
        ("Chapter Twelve", "heading"),
        ("BOOK IV.", "heading"),
        ("第十二回 夜渡北岛", "heading"),
        ("Chapter 2 describes the ferry.", "paragraph"),
        ("Part 2. We then pay the fare.", "paragraph"),
        ("第三章 介绍了渡轮。", "paragraph"),
    ],
)
def test_the_line_that_opens_a_chapter_is_a_heading(outline, line, kind):
    assert outline(f"It sailed.\n\n{line}\n\nIt came back.")[1] == (kind, line)


@pytest.mark.parametrize("wrap", ["-\n", "-\r\n", "- \n", "-\n   "])
def test_a_word_that_was_hyphenated_at_a_wrap_is_whole_again(wrap):
    text = (
        "All the tickets that we sell to a passenger ex|pire at the end of the day, and the "
        "well|known rule on refunds is a long|term matter for the depart|ment of the anti|Viking "
        "league, which is up|to-date."
    )
    source = text.replace("|", wrap)
    [sentence] = nutgraf.sentences(source)
    assert sentence.text == text.replace("ex|", "ex").replace("t|m", "tm").replace("|", "-")
    assert source[sentence.start : sentence.end] == source


def test_a_hyphen_stays_where_the_wrapper_breaks_no_words(said):
    text = "The captain was asked to re-\nsign the log, and to re-\ncover the seats."
    assert said(text) == [text.replace("\n", "")]


@pytest.mark.parametrize("word", ["re-sign", "re-cover", "re-lease", "un-ionized", "pre-serve"])
@pytest.mark.parametrize("other", ["The old ones ex-\npire.", "Nobody says {}."])
def test_a_hyphen_that_may_change_the_word_stays(said, word, other):
    broken, joined = word.replace("-", "-\n"), word.replace("-", "")
    assert (
        said(f"They wrote {broken} twice. {other.format(joined)}")[0] == f"They wrote {word} twice."
    )


def test_the_writers_own_spelling_decides_on_a_hyphen(said):
    text = "Die Fähre fährt zur Nord-\ninsel. Die Nordinsel hat einen Ost-\nwest-Weg."
    assert said(text) == ["Die Fähre fährt zur Nordinsel.", "Die Nordinsel hat einen Ost-west-Weg."]


@pytest.mark.parametrize("size", range(60, 130, 5))
def test_line_endings_do_not_tip_a_text_from_brief_to_long(size):
    body = ("The crew rests on deck. " * 9)[:size].strip()
    source = "Ports:\n\n2.1 FARES\n1.1.1 船员休息。\n\n"
    source += f"{body}\nHarwick\n\nNorth\n\nSouth\n\n{body[:50]}\n"
    plain, windows = (
        nutgraf.Pipeline().tokenize(each, format="text").texts
        for each in (source, source.replace("\n", "\r\n"))
    )
    assert plain == windows
