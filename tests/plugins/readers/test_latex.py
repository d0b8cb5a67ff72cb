"""LaTeX as papers are really typed."""

# ruff: noqa: E501 - one sample a line

import pytest

SAILS, DOCKS = "It sails.", "It docks."
BOTH = [SAILS, DOCKS]

SAMPLES = [
    # Conditionals
    (r"\iffalse See \figurename~1 in \fill. Hidden.\fi It sails.", [SAILS]),
    (r"It \iffalse sinks\else sails\fi. It \iftrue docks\else sinks\fi.", BOTH),
    ("\\iffalse Hidden $a \\iff b$ % \\fi\n \\ifx\\a\\b x\\else y\\fi \\ifthenelse{a}{b}{c} Hidden.\\fi It sails.", [SAILS]),
    (r"\newif\ifdraft \newif\iflong \longtrue \begin{document}\ifdraft Hidden.\else It sails.\fi \iflong It docks.\else Hidden.\fi", BOTH),
    (r"\newif\ifa\ifa\newcommand{\n}[1]{#1}\else\newcommand{\n}[1]{}\fi\begin{document}It sails.\n{Hidden.}", [SAILS]),
    ("\\if0\nHidden.\n\\fi\n\\ifpdf It sails. \\else It docks.\\fi", BOTH),
    (r"\iffalse It sails.", [SAILS]),
    # Changes
    (r"It \sout{never }sails. It \replaced[id=a]{docks}{sinks}\deleted{ soon}.", BOTH),
    # Numbers
    (r"It is \qty[mode=text]{9.8}{\metre\per\second\squared} or \SI{5}{\percent} of \SI{2}{\square\kilo\metre}.", ["It is 9.8 m/s² or 5% of 2 km²."]),
    (r"Use \SIrange{20}{80}{\celsius}, \numrange{1}{5}, \ang{30}, \SI{3}{m.s^{-1}} and \num{1e6}.", ["Use 20–80 °C, 1–5, 30°, 3 m.s⁻¹ and 1e6."]),
    (r"Add \nicefrac{1}{2} of 10\textsuperscript{6} on the 3\textsuperscript{rd}.\textsuperscript{4}", ["Add 1/2 of 10⁶ on the 3rd."]),
    (r"Take \between{20}{80} cars.", ["Take 20 80 cars."]),
    # Macros
    (r"\newcommand{\q}{Queen of Uist}\def\full{the \q}We took \full{} home.", ["We took the Queen of Uist home."]),
    (r"\newcommand{\rng}[2]{#1 to #2\%}It rose \rng{5}{8}.", ["It rose 5 to 8%."]),
    (r"\newcommand{\fig}[1]{Figure~\ref{#1}}See \fig{a}.\begin{figure}\label{a}\end{figure}", ["See Figure 1."]),
    (r"\newcommand{\two}[3]{#1 #3}\two{It sails.}{" + "x" * 80 + "}{It docks.}", BOTH),
    (r"\def\a{\a\a}\def\b#1{\b{#1}\b{#1}x}It sails.", [SAILS]),
    (r"\noindent It {\bf sails}\xspace. It \relax docks.", BOTH),
    # Citations, lists and environments
    (r"It sails \citeNP<see>[p.~4]{a}. It docks~\citep[e.g.][]{b}.", BOTH),
    (r"\begin{description}\item[Ferry] A boat.\item<2->[\textbf{Piers}] stand.\end{description}", ["Ferry: A boat.", "Piers stand."]),
    (r"\begin{quote}{\em It sails at ten tonight.}\end{quote}", ["It sails at ten tonight."]),
    (r"\abstract{It sails.}\author{Hidden}\begin{document}It docks.", BOTH),
]  # fmt: skip


@pytest.mark.parametrize(("source", "expected"), SAMPLES)
def test_only_what_was_said_is_read(said, source, expected):
    assert said(source, "latex") == expected
