import random
import unicodedata
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nutgraf
from nutgraf import Block, Document


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Lee met Mrs. Ortiz at St. Paul's. |They talked.",
        "J. R. Hartley lives in the U.S. |He fishes for the U.S. Navy.",
        "See Fig. 3 and No. 5 on p. 12. |Then stop.",
        "We sell pens, ink, etc. and paper. |We sell maps, etc. |Nothing is free.",
        "It starts at 5 p.m. Monday. |It ends at 9 p.m. |Bring a coat.",
        "Acme Inc. rose sharply. |So did Apex Ltd. |The rest fell.",
        '"Why?" Ann asked. |"Stop!" he cried. |"It is late. |Go home."',
        "He paused... then left. |She waited... |Nobody came.",
        "The rule holds (see above. It is old) in most cases. |Few doubt it.",
        "(This is an aside. |It is long.) |The text goes on.",
        "It was built in 1901.[4] |It burned in 1950. [5] [6] |It stands again.",
        "The service was poor.|There was no soap.",
        "Use Node.js or ASP.NET for it. |Yahoo! makes neither.",
        "The court relied on Marsh v. Delta Mfg. Co., 512 F. Supp. 2d 101 (S.D.N.Y. 2007), to "
        "dismiss the claim. |A motion under Fed. R. Civ. P. 12(b)(6) tests only the pleadings.",
        "See Roe v. Acme Ins. Co., 88 F.3d 12, 15 (9th Cir. 1996). |The rule is in Cal. Civ. "
        "Code § 1542 and 85 Fed. Reg. 4410. |It stands.",
        "It was enacted as Pub. L. No. 111-148, 124 Stat. 119. |See U.S. Const. amend. XIV, § "
        "1. |It binds them.",
        "The view comes from 110 Harv. L. Rev. 1785 (1997). |Fed. R. Evid. 702 governs experts."
        " |See Tex. Bus. & Com. Code Ann. § 17.46.",
        "It appeared in Phys. Rev. Lett. 116, 061102 and Proc. Natl. Acad. Sci. USA last year. "
        "|We agree.",
        "They blame the Fed. |20 banks failed. |I spoke to Ann. |Mr. Ross left. |We went to "
        "Mass. |Nobody came.",
        "See Fig. S1 and Eq. A3 for more. |Case No. CV 12-345 is closed. |Art. IV applies. "
        "|Order No. PO-88 shipped.",
        "Is it over? |No. |COVID-19 is still here. |The answer is no. |B2B sales fell.",
        "Statins lower the risk of stroke.12 |The effect is smaller in the very old.3,4 |Few "
        'trials include them.[5] |More are planned.¹² |Rates fell by 5%.7-9 |He said "stop."3 '
        "|We did.",
        "See Fig.3 Panel A and version 2.5 Beta. |He lives at No.10 Downing Street.",
        "The harvest was the largest in a decade.|The growers expect prices to fall.|Buyers are"
        " waiting until October.|Officials said so in 2019.|They left.",
        "You can pass it any io.Reader that you like. |We then make a shop.Basket for each "
        "user. |It then calls the shop.Till method on them. |He bought it from Amazon.Com last "
        "year too.",
        "Id. at 5 cites N.Y. Gen. Bus. Law § 349. |So does Zon. § 4, cert. denied. |We agree.",
        "It mends DNA.3 |It is old.[citation needed] |It is safe.(4) |Use it.",
        "It rained hard.|Farmers cheered.",
        "it rained all day. |we stayed in.",
        "That was fun! :) |See you soon.",
        "Preheat the oven. |2. Mix the flour well.",
        "Er kam am 3. Oktober mit der Bahn, z.B. aus Köln. |Sie war nicht da.",
        "“你来吗？”他问。|“不来！”|她转身走了。",
        "他说：“走吧。|天黑了。”|大家都站了起来。",
        '他笑了。|"好。"|她也笑了。',
        "我读了《你好吗？》这本书。|写得很好。",
        "产量增长了3.5%.|结果表明该方法有效.",
        "他想了想……还是走了。|真的吗？！|真的。",
        "「本当ですか？」と聞いた。|答えはなかった。",
    ],
)
def test_boundaries(marked):
    found = nutgraf.sentences(marked.replace("|", ""))
    assert [s.text for s in found] == [part.strip() for part in marked.split("|")]


def test_a_stop_in_inline_code_neither_splits_nor_joins():
    text = "Type `a. B` now.\n\nType `done. ^`\n\nNext one."
    found = nutgraf.sentences(text, format="markdown")
    assert [s.text for s in found] == ["Type a. B now.", "Type done. ^", "Next one."]


def test_a_span_takes_in_the_markup_around_its_sentence():
    text = "**Stay back.** [Read this](a.html) &amp; *that.*"
    spans = [text[s.start : s.end] for s in nutgraf.sentences(text, format="markdown")]
    assert spans == ["**Stay back.**", "[Read this](a.html) &amp; *that.*"]


def test_text_with_no_punctuation_comes_in_readable_pieces():
    found = nutgraf.sentences("and the river ran on " * 1000)
    assert max(len(s.text) for s in found) <= 4000
    assert sum(len(s.text.split()) for s in found) == 5000


PIECES = [
    *"ab Z9 中文 é . ! ? 。 ！ … \" ” “ ( ) （ ） [1] Dr. e.g. - ' 😀 :) :D".split(),
    " ",
    " ",
    "\n",
    "\r\n",
]
ODD = ["\x00", "\ud800", "\u200b", "\u2028", "\xa0", "\t"]


@given(st.lists(st.sampled_from(PIECES + ODD), max_size=40).map("".join))
def test_sentences_are_in_order_and_hold_every_word(text):
    def letters(of):
        return "".join(filter(str.isalnum, of))

    found = nutgraf.sentences(Document(text, [Block("paragraph", 0, len(text))]))
    assert letters("".join(s.text for s in found)) == letters(text)
    edges = [edge for s in found for edge in (s.start, s.end)]
    assert edges == sorted(edges)
    for sentence in found:
        assert letters(text[sentence.start : sentence.end]) == letters(sentence.text)
        assert sentence.text.isprintable()
        assert sentence.text == " ".join(sentence.text.split())


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("A well-\nknown tale.", "A well-known tale."),
        ("Prices eased --\nat last.", "Prices eased -- at last."),
        ("Prices eased--\nat last.", "Prices eased--at last."),
        ("It is \x1b[32mgreen\x1b[0m now.", "It is green now."),
    ],
)
def test_wraps_and_colour_codes_leave_no_trace(typed, clean):
    assert [s.text for s in nutgraf.sentences(typed)] == [clean]


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_paragraph_splits_alike_alone_and_in_a_long_text(language):
    """A short text has each stop judged, and a long one has the plain stops settled at once."""
    words = (
        "the Next NEXT Mr U.S e.g No ﬁg II xiv PS a I 1 12 1999 etc Fed é Руб 句 他说 Com".split()
    )
    marks = [*'....     ?!。！…"“”’‘()（）《》,:²', *[". "] * 6, "? ", "[1]", " :)"]
    rng, pipeline = random.Random(0), nutgraf.Pipeline(language=language)
    paragraphs = [
        "".join(rng.choice(words) + "".join(rng.choices(marks, k=rng.randint(1, 2))) for _ in "123")
        for _ in range(3000)
    ]
    documents = [Document(text, [Block("paragraph", 0, len(text))]) for text in paragraphs]
    alone = [text for document in documents for text in pipeline.tokenize(document).texts]
    assert list(pipeline.tokenize(documents).texts) == alone


def test_a_full_stop_after_an_ellipsis_ends_a_chinese_sentence():
    assert [s.text for s in nutgraf.sentences("是的……。我知道，船开了。")] == [
        "是的……。",
        "我知道，船开了。",
    ]


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if c.isascii() and c.isalnum() else c for c in text)


@pytest.mark.parametrize("retyped", [str.upper, full_width, partial(unicodedata.normalize, "NFD")])
def test_another_way_of_typing_splits_alike(retyped):
    clean = [
        "Prof. Lee and Mrs. Ortiz like cafés.",
        '"Stop!" he cried.',
        "It rose approx. 3.5 percent in the U.S.",
        "The rest fell.",
    ]
    assert [s.text for s in nutgraf.sentences(retyped(" ".join(clean)))] == list(
        map(retyped, clean)
    )
