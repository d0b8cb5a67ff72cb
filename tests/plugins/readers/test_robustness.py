import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nutgraf
from fuzz.invariants import PIECES, TEXT_FORMATS, check_reader, check_splitter

soup = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)

#: Inputs that once broke a reader or the splitter.
FINDINGS = [
    "1\n\n\x00``\x00\x00``",
    "l\n\n\ufeff`\ud800\ufeff`",
    "d\\item\ufeff$\ufeff $",
    "<sup>6[]()</sup>",
    "\f😀",
    "``渡轮起航。^``$$$$word",
    "```Ferries sail. ```\n\n<v Ann>",
]


def in_format(text, format):
    if format == "ipynb":
        return json.dumps({"cells": [{"cell_type": "markdown", "source": text.splitlines(True)}]})
    return f"00:01.000 --> 00:02.000\n{text}" if format in ("srt", "vtt") else text


@pytest.mark.parametrize("format", TEXT_FORMATS)
@given(text=soup)
def test_any_markup_gives_sound_spans(format, text):
    check_reader(in_format(text, format), format)


@pytest.mark.parametrize("text", FINDINGS, ids=ascii)
def test_findings_of_the_fuzzer(text):
    check_splitter(text)
    for format in TEXT_FORMATS:
        check_reader(in_format(text, format), format)


@pytest.mark.parametrize("format", TEXT_FORMATS)
@pytest.mark.parametrize("mark", ["[a ", "*a ", "{a ", "<b>a ", "(a ", "\0a\ud800 "], ids=ascii)
def test_thousands_of_unclosed_marks_lose_no_prose(said, format, mark):
    text = "".join(said(in_format(f"It sails. {mark * 3000}\nIt docks.", format), format))
    assert text.startswith("It sails.") and text.endswith("It docks.")
    assert text.count("a") == 3001


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_nothing_gives_nothing(said, format):
    assert said("", format) == said(" \n", format) == []


@pytest.mark.parametrize(("format", "mark"), [("html", "<div>"), ("latex", "{"), ("markdown", ">")])
def test_nesting_past_the_limit_is_refused(format, mark):
    with pytest.raises(nutgraf.NutgrafError, match="nested deeper than the limit of 100,000"):
        nutgraf.sentences(mark * (nutgraf.files.MAX_NESTING + 1) + "a", format=format)
