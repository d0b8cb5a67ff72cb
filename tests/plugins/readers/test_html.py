"""Web pages as sites really write them."""

# ruff: noqa: E501 - one sample a line

import pytest

SAILS, DOCKS = "It sails.", "It docks."
BOTH = [SAILS, DOCKS]
LONG = "The council voted on Monday to restore the night ferry to the islands, six years after it was stopped."
BODY = f"<p>{LONG}</p>" * 3

SAMPLES = [
    # Hidden and struck text
    ("<p>It <s>never </s><strike>ever </strike><span style='text-decoration: line-through'>not </span>sails.", [SAILS]),
    (f"<p>It sails.<p style='visibility:hidden'>{LONG}", [SAILS]),
    (f"<p>It sails.<div style='display : none' class=content>{BODY}</div>", [SAILS]),
    (f"{BODY}<div class='popup-content' style='visibility:hidden'>Sign in now.</div>", [LONG] * 3),
    (f"<p>Open the app.</p><div id=app style='visibility:hidden'>{BODY}</div>", [LONG] * 3),
    ("<p class=d-none>Hidden.<p class='hidden md:block'>It sails.<p hidden=until-found>It docks.", BOTH),
    # Names that only seem to mark furniture
    (f"<div class='post tag-social category-ads comments-open'>{BODY}</div>{BODY}", [LONG] * 6),
    (f"<div class='entry comments'>{BODY}</div><p>It docks.", [*[LONG] * 3, DOCKS]),
    (f"{BODY}<div id=related-work><h2>Related work</h2><p>{LONG}</div>", [LONG] * 4),
    (f"{BODY}<div class=ad-hoc><p>It sails.</div><div class=ad-slot><p>Buy it now.</div><div class=share-x>Tweet</div>", [*[LONG] * 3, SAILS]),
    (f"<div class=content-sidebar-wrap><h1>Ferry</h1><p>{LONG}</div><div id=comments>{BODY}</div>", [LONG]),
    ("<a id=top><p>It sails.<p>It docks.", BOTH),
    ("<p>Please <a href=a>send your questions about the timetable to the harbour master</a> now.", ["Please send your questions about the timetable to the harbour master now."]),
    # Furniture with no telling name
    (f"{BODY}<div class=x><h3>You may also like</h3><p>Apples are ripe.</div>", [LONG] * 3),
    (f"{BODY}<div><div><b>相关阅读</b></div><p>苹果丰收了。</div><p>（责任编辑：王）<p><b>免责声明：</b>仅供参考。", [LONG] * 3),
    ("<p>公司发表特别声明：产品没有问题。", ["公司发表特别声明：产品没有问题。"]),
    # End tags that are left out, and XHTML's empty elements
    (f"<table><caption><b>Hidden<tr><td>{LONG}</table><p>It docks.", [LONG, DOCKS]),
    ("<script src='a.js' /><style/><p>It sails.</p><textarea/><iframe src='a'/><p>It docks.</p>", BOTH),
    ("<table><tr><td><table><tr><td>It sails.</table></table><table><td>No.<td>4</table>", [SAILS]),
    # Numbers and formulas
    ("<p>Use 10<sup>&minus;6</sup>, 2<sup><i>n</i>+1</sup>, 101<sub>2</sub> and H<sub>2</sub>O on the 1<sup>st</sup>.<sup>3</sup>", ["Use 10⁻⁶, 2^(n+1), 101₂ and H2O on the 1st."]),
    ("<p>Take <math><msup><mn>10</mn><mn>6</mn></msup></math> of it.", ["Take 10^6 of it."]),
    ("<p>Take <math><mfrac><mrow><mn>1</mn><mo>+</mo><mi>x</mi></mrow><mn>2</mn></mfrac></math> of it.", ["Take (1+x)/2 of it."]),
    ("<p>Let <img class=mwe-math-fallback alt='{\\displaystyle x^2}'> be <script type='math/tex'>y</script>.", ["Let x^2 be y."]),
    ("<p>Press <button>Save</button> now.</p><button>Hidden</button>", ["Press Save now."]),
    ("---\nlayout: page\n---\n<p>It sails.", [SAILS]),
]  # fmt: skip


@pytest.mark.parametrize(("source", "expected"), SAMPLES)
def test_only_what_was_said_is_read(said, source, expected):
    assert said(source, "html") == expected
