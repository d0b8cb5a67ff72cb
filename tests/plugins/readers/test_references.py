"""A cross-reference reads as what it points to, or else is marked as a placeholder."""

import pytest

import nutgraf


def placeholders(source, format):
    inlines = nutgraf.Pipeline().read(source, format=format).inlines
    return [inline for inline in inlines if inline.kind == "placeholder"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("markdown", "(f)=\n## Night *fares*\n\nSee {ref}`f` now.", "See Night fares now."),
        ("markdown", "## Night fares\n\nSee [](#night-fares) now.", "See Night fares now."),
        ("markdown", "## Fares {#sec-f}\n\nSee @sec-f.", "See “Fares”."),
        ("markdown", "## Fares {#f}\n\nSee \\@ref(f) now.", "See “Fares” now."),
        ("markdown", "## 票价\n:label:`sec_f`\n\n详见:numref:`sec_f`。", "详见“票价”。"),
        ("rst", "See :ref:`F`.\n\n.. _f:\n.. _g:\n\n=====\nFares\n=====\n", "See Fares."),
        ("asciidoc", "See <<f>>.\n\n[[f]]\n== Night fares\n", "See Night fares."),
        ("asciidoc", "See xref:f[].\n\n[#f]\n.Fares\n|===\n|a\n|===\n", "See “Fares”."),
        ("asciidoc", "See <<other#_night_fares>>.", "See night fares."),
        (
            "latex",
            "\\newacronym{r}{RoRo}{car ferry}\n\\Acrlong{r} and \\glspl{r} sail.",
            "Car ferry and RoRos sail.",
        ),
        ("latex", "\\newglossaryentry{u}{name={North Uist}}\nSee \\gls{u}.", "See North Uist."),
    ],
)
def test_a_reference_that_can_be_resolved_is(said, format, source, expected, line_end):
    source = "\ufeff" + source.replace("\n", line_end)
    assert said(source, format) == [expected]
    assert not placeholders(source, format)


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("markdown", "As @fig-route shows, it sails."),
        ("markdown", "See Figure \\@ref(fig:route) for it."),
        ("markdown", "See [](other.md) for it."),
        ("markdown", "It took `r nrow(cars)` cars."),
        ("markdown", "It is {% if open %}on{% else %}off{% endif %} today."),
        ("rst", "See :ref:`elsewhere` for it."),
        ("asciidoc", "See <<fig-3>> for it."),
    ],
)
def test_any_other_is_a_placeholder(format, source):
    assert len(placeholders(source, format)) == 1


def test_a_title_may_refer_to_itself(said):
    assert said("[[f]]\n== On <<f>>\n\nSee <<f>>.", "asciidoc") == ["See On f."]
