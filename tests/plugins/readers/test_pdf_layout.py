import textwrap
import zlib
from itertools import zip_longest

import pytest

from packed import pdf

SENTENCES = [
    "The ferry to the outer islands leaves the north pier at ten every night of the year.",
    "Its passengers sleep on the deck in summer and in the lounge when it is cold.",
    "The crossing takes eight hours if the wind stays in the west as it mostly does.",
    "Nobody on the islands can remember a winter in which it did not sail.",
]
TEXT = " ".join(SENTENCES)
WIDTH = 6  # of a character of Courier at 10 points


def column(lines, left=72, top=700):
    return [(left, top - 12 * row, 10, line) for row, line in enumerate(lines)]


@pytest.mark.parametrize(("count", "width"), [(2, 36), (3, 24)])
@pytest.mark.parametrize("offset", [0, 5])
def test_columns_that_are_drawn_row_by_row(outline, count, width, offset):
    lines = textwrap.wrap(TEXT, width)
    rows = -(-len(lines) // count)
    columns = [
        column(lines[n * rows : (n + 1) * rows], 50 + n * (width + 3) * WIDTH, 700 - offset * n)
        for n in range(count)
    ]
    drawn = [line for row in zip_longest(*columns) for line in row if line]
    title = "A long night on the ferry to the isles"
    found = outline(pdf([(50, 740, 18, title), *drawn]), "pdf")
    assert found[0] == ("title", title)
    assert " ".join(text for _, text in found[1:]) == TEXT


@pytest.mark.parametrize("step", [1, 5])
@pytest.mark.parametrize("margin", [40, 400])
@pytest.mark.parametrize("drawn", ["before", "after", "apart"])
def test_line_numbers_are_not_words(said, step, margin, drawn):
    lines = column(textwrap.wrap(TEXT, 30))
    rows = [
        [(margin, line[1], 8, str(number))] * (number % step == 0) + [line]
        for number, line in enumerate(lines, 1)
    ]
    page = [each for row in rows for each in (row[::-1] if drawn == "after" else row)]
    if drawn == "apart":
        page.sort(key=lambda each: each[2])
    assert said(pdf(page), "pdf") == SENTENCES


def test_years_that_open_their_lines_are_kept(said):
    page = []
    for row in range(4):
        page += [(72, 700 - 12 * row, 10, 2019 + row), (120, 700 - 12 * row, 10, "It sailed well.")]
    page += column(textwrap.wrap(TEXT, 60), top=600)
    assert said(pdf(page), "pdf")[:4] == [f"{2019 + row} It sailed well." for row in range(4)]


def test_a_level_watermark_cuts_no_sentence(outline):
    lines, mark = textwrap.wrap(TEXT, 40), (150, 400, 60, "DRAFT")
    pages = [*column(lines[:4]), mark], [mark, *column(lines[4:])]
    assert outline(pdf(*pages), "pdf") == [("paragraph", TEXT)]


@pytest.mark.parametrize(
    "opening",
    [
        "Ferries sail",
        "After dark the",
        "A ferry sails",
        "It sails",
        "A long boat",
        "Along the pier",
    ],
)
@pytest.mark.parametrize("is_first", [True, False])
def test_a_drop_cap_belongs_to_its_line(outline, opening, is_first):
    cap = [(72, 688, 30, opening[0])]
    lines = column([f"{opening[1:].strip()} far out into", "the dark of the night."], left=92)
    found = outline(pdf(cap + lines if is_first else lines + cap), "pdf")
    assert found == [("paragraph", f"{opening} far out into the dark of the night.")]


@pytest.mark.parametrize(
    ("before", "raised", "expected"),
    [
        ("the pier", "12", "the pier"),
        ("the pier,", "3,4", "the pier,"),
        ("the pier", "*", "the pier"),
        ("10", "6", "10⁶"),
        ("10", "-3", "10⁻³"),
        ("40 m", "2", "40 m²"),
    ],
)
def test_raised_numbers_are_notes_or_powers(said, before, raised, expected):
    drawn = f"BT/F 10 Tf 72 700 Td(It has {before})Tj/F 6 Tf 4 Ts({raised})Tj"
    drawn += "/F 10 Tf 0 Ts( in all of its length.)Tj ET"
    found = said(pdf([], stream=zlib.compress(drawn.encode())), "pdf")
    assert found == [f"It has {expected} in all of its length."]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("long-|term", "long-term"),
        ("low-|cost", "low-cost"),
        ("third-|party", "third-party"),
        ("with-|out", "without"),
        ("inform-|ation", "information"),
        ("data-|base", "database"),
        ("cata-|maran", "catamaran"),
    ],
)
def test_only_a_compound_keeps_its_hyphen(said, broken, whole):
    page = column(f"The word on the pier was {broken} all of the night.".split("|"))
    assert said(pdf(page), "pdf") == [f"The word on the pier was {whole} all of the night."]


def test_a_paragraph_may_open_like_a_caption(said):
    page = column(["Table 2 \\(below\\) shows the fares."]) + column(["Table 2 Fares"], top=600)
    assert said(pdf(page), "pdf") == ["Table 2 (below) shows the fares."]
