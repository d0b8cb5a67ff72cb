"""Our own TL;DR and keyword lines are not prose, and an author's are."""

import pytest

import nutgraf
from nutgraf import inserted

BODY = "The ferry is back. Fares fall by 5% & more.\n"
SENTENCES = ["The ferry is back.", "Fares fall by 5% & more."]
STALE = "The boat may return."
SEAL = inserted.seal(STALE)


def said(text, format):
    return [sentence.text for sentence in nutgraf.sentences(text, format=format)]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("format", "line"),
    [
        ("markdown", f"> **TL;DR:** {STALE} <!-- {SEAL} -->"),
        ("markdown", f"> **TL;DR:** The boat\n> may return.\n> <!-- {SEAL} -->"),
        ("markdown", f"\ufeff> **TL;DR:** {STALE} {{/* {SEAL} */}}"),
        ("markdown", f"<p>\n<strong>TL;DR:</strong> {STALE}\n</p>\n<!-- {SEAL} -->"),
        ("text", f"> **TL;DR:** {STALE} <!-- {SEAL} -->"),
        ("text", f"Keywords: {STALE} [{SEAL}]"),
        ("rst", f"**TL;DR:** {STALE}\n\n.. {SEAL}"),
        ("org", f"*Keywords:* {STALE}\n# {SEAL}"),
        # As the first release wrote them.
        ("markdown", "> **TL;DR:** The ferry is back. Fares fall by 5% \\& more."),
        ("asciidoc", "*TL;DR:* Fares fall by 5% &#38; more."),
        ("text", "TL;DR: The ferry is back."),
    ],
)
def test_our_line_is_not_prose(format, line, newline):
    assert said(f"{line}\n\n{BODY}".replace("\n", newline), format) == SENTENCES


@pytest.mark.parametrize(
    "line",
    [
        f"> **TL;DR:** {STALE}",
        "> **TL;DR:** The ferry is back. Book early.",
        "> **TL;DR:** The ferry.",
        f"> **TL;DR:** The boat will return. <!-- {SEAL} -->",
        "Keywords: ferry, fares.",
    ],
)
def test_a_line_that_the_author_wrote_or_reworded_is_prose(line):
    assert len(said(f"{line}\n\n{BODY}", "markdown")) > len(SENTENCES)


def test_what_the_author_typed_straight_beneath_our_line_is_prose():
    assert said(f"TL;DR: {STALE} [{SEAL}]\n{BODY}", "text") == SENTENCES


def test_a_file_gives_no_keyword_or_sentence_from_our_line(tmp_path):
    path = tmp_path / "a.md"
    path.write_text(f"> **TL;DR:** {STALE} <!-- {SEAL} -->\n\n{BODY}")
    assert nutgraf.summarize(path, ranker="lead", sentences=1).text == SENTENCES[0]
    assert not any("boat" in keyword.text for keyword in nutgraf.keywords(path))
