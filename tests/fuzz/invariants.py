"""What must hold for any input at all. The fuzzers and the property tests both check it."""

from bisect import bisect_right

import nutgraf
from nutgraf.text.sentences import split_sentences

TEXT_FORMATS = "text markdown html rst latex asciidoc org srt vtt ipynb".split()
#: Pieces of every markup, from which inputs are put together.
PIECES = [
    *(
        "Ferries sail. ",
        "word",
        " ",
        "  ",
        "    ",
        "\t",
        "\n",
        "\n\n",
        "\r\n",
        "\r",
        "\f",
        "\ufeff",
    ),
    *("渡轮起航。", "，", "\u3000", "\0", "\ud800", "😀", "Ann: ", "Bo: ", "1. ", "- ", "> ", "# "),
    *"*_`~=+/|$%&{}[]()<>\\:.#^!-",
    *("**", "``", "```", "---", "====", "----", "$$", "::", ".. ", "](x)", "[[", "]]", "<<", ">>"),
    *("<p>", "</p>", "<b>", "</b>", "<br>", "<li>", "<table>", "<td>", "<nav>", "<code>", "<h1>"),
    *("<!--", "-->", "&amp;", "&#10;", "<div class=share>", "</div>", "<a href=#>", "<script>"),
    *("\\emph{", "\\section{", "\\begin{quote}", "\\end{quote}", "\\cite{", "\\item ", "\\m"),
    *("\\newcommand{\\m}[1]{#1}", "\\begin{document}", "\\title{", "\\href{u}{", "\\(", "\\)"),
    *("<style>.a{opacity:0}.s{vertical-align:super}</style>", "<p class=a>", "<span class=s>"),
    *("(a)=\n# T\n", "{ref}`a`", "[[a]]\n== T\n", "<<a>>", "\nifndef::a[b]\n", "CHAPTER 1. "),
    *("\\newtoggle{a}", "\\iftoggle{a}{", "\\newacronym{a}{B}{c}", "\\gls{a}", "[Ann] "),
    *("#+begin_src\n", "#+end_src\n", ":cite:`a`", "!!! note\n", "<v Ann>", "<i>", "</i>"),
    "\n00:00:01,000 --> 00:00:02,000\n",
    *("\n1/2/24, 9:10 - Ann: ", "\n1/2/24, 9:11 - Bo: ", "\n[00:01] ", "\nAnn  9:10\n", "[图片]"),
    *("\nFrom: Ann\nSubject: ", "\nOn 4 May 2024, Bo wrote:\n", "\nThanks,\n", "\n(a) ", "~~~"),
    *("\n| a | b |\n", "|--|--|"),
]
_PIPELINE = nutgraf.Pipeline()


def check_reader(source, format):
    """A reader refuses its input, or gives spans that make sense and sentences that lie in them."""
    try:
        document = _PIPELINE.read(source, format=format)
        with_extras = document.including(["tables", "code"])
    except nutgraf.PluginError:
        raise
    except nutgraf.NutgrafError:
        return
    _check_document(document)
    if with_extras.blocks != document.blocks:
        _check_document(with_extras)


def _check_document(document):
    size = len(document.source)
    for inline in document.inlines:
        assert 0 <= inline.start <= inline.text_start <= inline.text_end <= inline.end <= size
    for start, end, _ in document.replacements:
        assert 0 <= start <= end <= size
    starts = [block.start for block in document.blocks]
    position = 0
    for sentence in _PIPELINE.sentences(document):
        assert position <= sentence.start < sentence.end
        block = document.blocks[bisect_right(starts, sentence.start) - 1]
        assert sentence.end <= block.end
        assert sentence.text == sentence.text.strip() or block.kind == "code"
        position = sentence.end


def check_splitter(text):
    """The sentences are in order, and hold every letter and digit."""
    prose = nutgraf.Prose([nutgraf.Document(text, [nutgraf.Block("paragraph", 0, len(text))])]).text
    position = 0
    for start, end in [*split_sentences(prose), (len(prose), len(prose) + 1)]:
        assert position <= start < end
        assert not any(map(str.isalnum, prose[position:start]))
        position = end
