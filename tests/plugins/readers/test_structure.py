"""Every markup tells its emphasis, links, lists and quotations in the same way."""

import pytest

import nutgraf

PIPELINE = nutgraf.Pipeline()

INLINE = {
    "markdown": "The *night* ferry is **late**, says [the port](http://a.b) in `log`.",
    "html": "<p>The <em>night</em> ferry is <b>late</b>, says "
    "<a href=x>the port</a> in <code>log</code>.",
    "rst": "The *night* ferry is **late**, says `the port <http://a.b>`_ in ``log``.",
    "asciidoc": "The _night_ ferry is *late*, says http://a.b[the port] in `log`.",
    "org": "The /night/ ferry is *late*, says [[http://a.b][the port]] in ~log~.",
    "latex": r"The \emph{night} ferry is \textbf{late}, says \href{a.b}{the port} in \texttt{log}.",
}
NESTED = {
    "markdown": "- Boats\n  - Ferries\n- Trains\n\nShe said:\n\n> Go by sea.\n\nWe did.",
    "html": "<ul><li>Boats<ul><li>Ferries</ul><li>Trains</ul><p>She said:"
    "<blockquote><p>Go by sea.</blockquote><p>We did.",
    "rst": "- Boats\n\n  - Ferries\n\n- Trains\n\nShe said:\n\n   Go by sea.\n\n"
    ".. note::\n\n   We did.",
    "asciidoc": "* Boats\n** Ferries\n* Trains\n\nShe said:\n\n____\nGo by sea.\n____\n\nWe did.",
    "org": "- Boats\n  - Ferries\n- Trains\n\nShe said:\n#+begin_quote\n"
    "Go by sea.\n#+end_quote\nWe did.",
    "latex": r"\begin{itemize}\item Boats \begin{itemize}\item Ferries\end{itemize}\item Trains"
    r"\end{itemize} She said: \begin{quote}Go by sea.\end{quote} We did.",
}


@pytest.mark.parametrize("format", INLINE)
def test_each_kind_of_inline_has_its_spans(format):
    prose = nutgraf.Prose([PIPELINE.read(INLINE[format], format=format)])
    found = {
        kind: [prose.text[start:end] for start, end in zip(*prose.inline_spans(kind), strict=True)]
        for kind in ("emphasis", "strong", "link", "code", "math")
    }
    assert found == {
        "emphasis": ["night"],
        "strong": ["late"],
        "link": ["the port"],
        "code": ["log"],
        "math": [],
    }
    assert list(prose.literals) == ["code"]


@pytest.mark.parametrize("format", NESTED)
def test_items_and_quotations_tell_their_nesting(format):
    blocks = PIPELINE.read(NESTED[format], format=format).blocks
    assert [(block.kind, block.level) for block in blocks] == [
        ("list_item", 1),
        ("list_item", 2),
        ("list_item", 1),
        ("paragraph", 0),
        ("quotation", 1),
        ("paragraph", 0),
    ]
