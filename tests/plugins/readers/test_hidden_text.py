"""What a style hides is not read, and what it only seems to hide is."""

import pytest

OPENING = "The ferry to the outer islands leaves the north pier at ten every night."


def page(css, body):
    return f"<style>{css}</style><p>{OPENING}</p>{body}"


@pytest.mark.parametrize(
    "style",
    [
        "opacity:0",
        "OPACITY: 0.0 !important",
        "font-size:0px",
        "display:none",
        "position:absolute;left:-9999px",
        "max-height:0;overflow:hidden",
        "text-decoration:underline line-through",
    ],
)
def test_a_style_hides_text_wherever_it_is_given(said, style):
    assert said(page("", f'<p style="{style}">It <b>sank</b>.</p>'), "html") == [OPENING]
    assert said(page(f"h1, .x {{{style}}}", '<p class="a x">It sank.</p>'), "html") == [OPENING]
    assert said(page(f"/* }} */ p#x{{{style}}}", "<p id=x>It sank.</p>"), "html") == [OPENING]
    assert said(f'It <span style="{style}">never </span>sails.', "markdown") == ["It sails."]


@pytest.mark.parametrize(
    ("css", "attributes"),
    [
        ("", 'style="opacity:0.9;font-size:0.8em"'),
        ("", 'style="opacity:0;transform:translateY(20px)"'),
        (".x{opacity:0;transition:opacity 1s}", "class=x"),
        (".x{display:none} .x.active{display:block}", 'class="x active"'),
        (".x{display:none} @media (min-width:40em){.x{display:block}}", "class=x"),
        ("@media print{.x{display:none}}", "class=x"),
        (".menu .x{display:none} .x:empty{display:none} li.x{display:none}", "class=x"),
        (".x{display:none} .open{display:block}", 'class="open x"'),
        ("</style><!--[if mso]><style>.x{display:none}</style>--><style>", "class=x"),
        (".x{display:none}", 'class=x style="display:block"'),
    ],
)
def test_text_that_may_be_shown_is_read(said, css, attributes):
    assert said(page(css, f"<p {attributes}>It is free.</p>"), "html") == [OPENING, "It is free."]


def test_size_zero_that_only_closes_gaps_hides_nothing(said):
    body = '<div style="font-size:0"><span style="font-size:15px">It is free.</span></div>'
    assert said(page("", body), "html") == [OPENING, "It is free."]


def test_an_article_that_a_sheet_hides_until_a_script_runs_is_read(said):
    source = f"<style>#content{{display:none}}</style><div id=content><p>{OPENING}</p></div>"
    assert said(source, "html") == [OPENING]


@pytest.mark.parametrize("style", ["vertical-align:super", "font-size:.8em;top:-0.33em"])
def test_a_power_that_is_raised_by_a_class_stays_apart_from_its_base(said, style):
    source = page(f".c4{{{style}}}", "<p>It took 10<span class=c4>6</span> cars.")
    assert said(source, "html") == [OPENING, "It took 10⁶ cars."]
