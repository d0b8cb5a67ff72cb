"""What LaTeX's common commands and environments mean for prose."""

import re

from nutgraf import BlockKind, InlineKind

_SECTIONS = "chapter section subsection subsubsection paragraph subparagraph".split()
#: Commands whose argument is a block of its own.
HEADINGS: dict[str, tuple[BlockKind, int]] = {
    "title": ("title", 1),
    "part": ("heading", 1),
    "frametitle": ("heading", 3),
    **{name: ("heading", level) for level, name in enumerate(_SECTIONS, 1)},
}
NUMBERED_SECTIONS = _SECTIONS[:4]
INLINE_KINDS: dict[str, InlineKind] = {
    **dict.fromkeys(("emph", "textit", "textsl"), "emphasis"),
    **dict.fromkeys(("textbf", "alert"), "strong"),
    **dict.fromkeys(("texttt", "code"), "code"),
    "ensuremath": "math",
}

#: How many of a command's first arguments are not prose.
HIDDEN_ARGUMENTS = {
    **dict.fromkeys(
        """address affil affiliation author bibitem bibliography bibliographystyle caption color
        colorbox date documentclass email footnote footnotetext graphicspath href hspace hyperlink
        hypertarget hyphenation include includegraphics index input institute keywords label
        lstinputlisting lstset marginpar nocite pagenumbering pagestyle phantom raisebox parbox
        subfile textcolor thanks thispagestyle todo usepackage vspace addbibresource
        cline foreignlanguage selectlanguage orcid hypersetup captionsetup
        sout st xout deleted DIFdel DIFdelFL ifthenelse iftoggle ifbool scalebox rotatebox
        ding cancel hphantom vphantom marginnote endnote sidenote fxnote removed""".split(),
        1,
    ),
    **dict.fromkeys(
        """addtocounter addtolength captionof fontsize markboth resizebox rule setcounter setlength
        newglossaryentry newtheorem DeclareMathOperator multicolumn multirow""".split(),
        2,
    ),
    **dict.fromkeys(
        "addcontentsline definecolor newacronym newenvironment renewenvironment".split(), 3
    ),
}
#: Their second argument is the old text, or text for bookmarks.
FIRST_ARGUMENT_ONLY = frozenset(("replaced", "texorpdfstring"))
#: These take a test, and then what is typeset if it holds and if it does not.
CHOICES = frozenset(("ifthenelse", "iftoggle", "ifbool"))
DEFINITIONS = frozenset("newcommand renewcommand providecommand DeclareRobustCommand def".split())
REFERENCES = frozenset("ref eqref pageref autoref cref Cref vref nameref".split())
#: Citations that stand in a sentence as the name of the authors.
NAMING_CITATIONS = frozenset("citet Citet textcite Textcite citeauthor newcite citeA".split())
BLOCK_ENDS = frozenset("par maketitle bigskip medskip smallskip newpage clearpage".split())

#: Whether a command only sets a font, a space or the layout.
prints_nothing = re.compile(
    r"(?i)bf|it|em|tt|sc|sf|sl|rm|tiny|small|large|huge|fi|or|relax|protect|xspace|pause|null|@.*"
    r"|unless"
    r"|centering|appendix|sloppy|leavevmode|unskip|qed\w*|phantomsection|bgroup|egroup|if\w*|end\w*"
    r"|\w*(?:series|shape|family|font|size|skip|indent|space|spacing|spaces|break|fill?|rule|line"
    r"|page|matter|group|mark|math|strut|style|columns?|contents)|(?:ragged|make|print|listof)\w*"
).fullmatch

HIDDEN_ENVIRONMENTS = frozenset(
    """algorithm algorithmic align alignat array CCSXML comment displaymath eqnarray equation figure
    filecontents flalign gather IEEEkeywords keyword keywords listing longtable lstlisting math
    minted multline picture sidewaystable tabbing table tabular tabularx thebibliography tikzpicture
    verbatim Verbatim wrapfigure alltt Highlighting Sinput Soutput wraptable""".split()
)
ENVIRONMENT_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(("itemize", "enumerate", "description"), "list_item"),
    **dict.fromkeys(("quote", "quotation", "verse"), "quotation"),
}

_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu".split()
SYMBOLS = {
    **dict(zip(_GREEK, "αβγδεζηθικλμ", strict=True)),
    **dict(zip("ss ae AE oe OE o O aa AA l L i".split(), "ßæÆœŒøØåÅłŁi", strict=True)),
    **dict.fromkeys(("ldots", "dots", "textellipsis"), "…"),
    **dict.fromkeys(("quad", "qquad", "space", "linebreak", "hfill", "and"), " "),
    **{name: name for name in ("LaTeX", "TeX", "BibTeX")},
    **{"textemdash": "—", "textendash": "–", "textbackslash": "\\", "textasciitilde": "~"},
    **{"S": "§", "P": "¶", "pounds": "£", "euro": "€", "copyright": "©", "textdegree": "°"},
    **{"eg": "e.g.", "ie": "i.e.", "etal": "et al.", "slash": "/", "textless": "<"},
    **{"textgreater": ">", "textminus": "−", "textpm": "±", "texttimes": "×", "textmu": "µ"},
    **{"textdollar": "$", "texteuro": "€", "textsterling": "£", "textperthousand": "‰"},
    **{"textonehalf": "½", "textonequarter": "¼", "textthreequarters": "¾", "degree": "°"},
    **{"textunderscore": "_", "textquotesingle": "'", "textregistered": "®", "textbar": "|"},
}
PUNCTUATION = {"~": " ", "--": "–", "---": "—", "``": "“", "''": "”", "`": "‘"}
ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
