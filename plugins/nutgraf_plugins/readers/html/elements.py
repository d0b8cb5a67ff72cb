"""What each element is for, by its tag and attributes."""

import re
from functools import lru_cache
from typing import Literal

from nutgraf import BlockKind, InlineKind
from nutgraf_plugins.readers.css import Look

#: `never` is not prose, and a `notice` is a site's small print. An `aside`, `comments` and a
#: `teaser` of other pages seem to stand beside the article, unless they prove to hold it.
#: A `doubtful` element has a name like theirs, but is prose if it holds a sentence.
#: What is `awaiting_script` is invisible, but may be the article that a script would reveal.
Role = Literal[
    "never", "notice", "aside", "doubtful", "comments", "teaser", "awaiting_script",
    "main", "headline", "table", "data_table", "code", "",
]  # fmt: skip

VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav
    ol p pre section summary table tbody td tfoot th thead tr ul""".split()
)
KINDS: dict[str, tuple[BlockKind, int]] = {
    **{f"h{level}": ("heading", level) for level in range(1, 7)},
    "li": ("list_item", 0),
    "blockquote": ("quotation", 0),
    "dt": ("heading", 6),
    "summary": ("heading", 6),
}
_INLINE_KINDS: dict[str, InlineKind] = {
    **dict.fromkeys(("em", "i"), "emphasis"),
    **dict.fromkeys(("strong", "b"), "strong"),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "code"),
    **dict.fromkeys(("math", "script"), "math"),
}
#: What stands between the parts of a MathML element.
MATH_SIGNS = {"msup": "^", "msub": "_", "msubsup": " ", "mfrac": "/"}
AFTER_CAPTION = frozenset("tbody td tfoot th thead tr".split())
#: A start tag closes the innermost open element while that is one of these.
IMPLIED_ENDS = {
    **{tag: frozenset(("p",)) for tag in BLOCKS},
    "li": frozenset(("p", "li")),
    **dict.fromkeys(("dd", "dt"), frozenset(("p", "dd", "dt"))),
    **dict.fromkeys(("td", "th"), frozenset(("p", "td", "th"))),
    "tr": frozenset(("p", "td", "th", "tr")),
    **dict.fromkeys(("tbody", "tfoot"), frozenset(("p", "td", "th", "tr", "thead", "tbody"))),
    "a": frozenset(("a",)),
    **dict.fromkeys(("rt", "rp"), frozenset(("rt", "rp"))),
}

_NEVER = """annotation annotation-xml audio button canvas caption datalist del dialog figcaption
    iframe label legend menu nav noembed noframes noscript object rp rt s script select strike
    style svg template textarea title video xmp"""
_TAG_ROLES: dict[str, Role] = {
    **dict.fromkeys(_NEVER.split(), "never"),
    **dict.fromkeys("address aside footer form header".split(), "aside"),
    **dict.fromkeys(("article", "main"), "main"),
    "table": "table",
    "pre": "code",
    "h1": "headline",
}
_NEVER_ROLES = frozenset(
    """alertdialog banner complementary contentinfo dialog doc-backlink doc-bibliography
    doc-endnotes doc-footnote doc-noteref doc-pagebreak menu menubar navigation search tablist
    toolbar""".split()
)
#: The parts of a book that are not the author's running text.
_APPARATUS = frozenset(
    """bibliography colophon copyright-page cover endnote endnotes footnote footnotes halftitlepage
    imprint index loi lot noteref pagebreak rearnote rearnotes titlepage toc""".split()
)
#: An <aside> with one of these names is the author's own.
_ADMONITION = re.compile(r"admonition|callout|\b(?:note|tip|warning|caution|danger|important)\b")
_BODY_NAME = re.compile(r"content|article|body|main|post|page|app\b", re.IGNORECASE)
# Bootstrap's and Tailwind's classes, unless another shows the element on wider screens.
_HIDING_CLASS = re.compile(r"(?<!\S)(?:hidden|d-none|is-hidden)(?!\S)")
_SHOWING_CLASS = re.compile(r":(?:block|flex|inline|grid|table)|\bd-(?:sm|md|lg|x+l)-(?!none)")
# These tell of a page's state or topic, and not of what the element is.
_STATE_NAME = re.compile(
    r"(?<!\S)(?:(?:has|with|without|no|is|show|hide|tag|category|topic|author)[-_A-Z]\S*"
    r"|\S*[-_](?:open|closed|enabled|disabled|on|off)(?!\S)|\S*[-_](?:has|with|no)[-_]\S*)"
)
_FORMULA_CLASS = re.compile(r"math|\b(?:la)?tex\b|equation|formula")
_FORMULA_STYLE = re.compile(r"\{\\(?:display|text)style (.*)\}")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_NEVER_NAMES = frozenset(
    """footnote-ref footnote-reference footnotes-end-of-document footnotes-end-of-section
    duokan-footnote-content headerlink katex-html mw-cite-backlink mw-editsection
    linenos lineno noprint pg-boilerplate pagenum screen-reader-text sr-only visually-hidden
    sitesub""".split()
)
_ASIDE_WORDS = frozenset(
    """ad ads advert advertisement banner bibliography breadcrumb breadcrumbs byline caption
    catlinks consent cookie cookies copyright credit dablink disclaimer footer footnotes hatnote
    infobox jump masthead menu modal nav navbar navbox navigation newsletter pager pagination
    paywall popup printfooter promo recommend recommended references reflist related share sharing
    sidebar signup social sponsored subscribe thumb toc toolbar fenxiang pinglun tuijian""".split()
)
_CONTAINER_WORDS = frozenset(
    """area articles bar block body bottom box btn button buttons card col column columns container
    content dialog form group icons info inner item items left link links list main media message
    module news notice outer overlay panel popover posts primary right row section slot stories text
    title tools top unit widget widgets window wrap wrapper""".split()
)
#: Whether a block opens as a site's small print does.
is_notice = re.compile(
    r"[【\[（(]?(?:特别声明|免责声明|版权声明|责任编辑|责编|特別聲明|免責聲明|版權聲明|責任編輯)(?:[：:】\]]|$)"
    r"|声明[：:].{0,20}本(?:文|网|站|平台)|分享[到至][：:]|[【\[](?:纠错|打印|关闭|返回顶部)[】\]]"
    r"|[^。]{0,40}(?:ICP[备備证]\d|版[权權]所有 ?[©(（]"
    r"|未[经經](?:授[权權]|许可|允许).{0,6}(?:不得|禁止|请勿)[转轉][载載]。?$)"
).match
#: Whether a label introduces other pages, or buttons.
is_teaser = re.compile(
    r"(?i)(?:(?:阅读|閱讀)?[上下]一篇|(?:相关|相關|热门|熱門|推荐|推薦|更多|精彩|延伸)"
    r"(?:阅读|閱讀|文章|推荐|推薦|新闻|新聞)|猜你喜[欢歡]|为[你您]推荐|大家都在看|分享[到至]"
    r"|read next|up next|(?:next|previous) (?:article|story|post)|you (?:may|might) also like"
    r"|(?:related|recommended|more|popular) (?:articles|stories|posts)|most (?:read|popular)"
    r"|share this(?: \w+)?)[:：]?"
).fullmatch
_MAIN_NAMES = frozenset(
    "articlebody article-body article-content entry-content post-content post-body".split()
)


def inline_kind(tag: str, attributes: dict[str, str]) -> InlineKind:
    return "link" if tag == "a" and "href" in attributes else _INLINE_KINDS.get(tag, "markup")


def emoji_in_picture(attributes: dict[str, str]) -> str:
    return attributes.get("alt", "") if "emoji" in attributes.get("class", "") else ""


def formula_in_picture(attributes: dict[str, str]) -> str:
    """Many sites show a formula as a picture, with its TeX as the alternative text."""
    text = attributes.get("alt", "") if _FORMULA_CLASS.search(attributes.get("class", "")) else ""
    styled = _FORMULA_STYLE.fullmatch(text)
    return (styled[1] if styled else text).strip()


def role_of(tag: str, attributes: dict[str, str], look: Look, in_sentence: bool = False) -> Role:
    role = _TAG_ROLES.get(tag, "")
    if role == "never" and not _is_text_after_all(tag, attributes, in_sentence):
        return role
    role = "" if role == "never" else role
    if not attributes or (tag in ("html", "body") and "epub:type" not in attributes):
        return role
    if look == "gone" or _is_left_out(attributes):
        return "never"
    names = attributes.get("class", "")
    # Webflow marks what it fades in.
    if look == "invisible" and "data-w-id" not in attributes:
        is_body = tag in ("main", "article") or _BODY_NAME.search(names + attributes.get("id", ""))
        return "awaiting_script" if is_body and tag in BLOCKS and tag != "p" else "never"
    if tag == "aside" and (attributes.get("role") == "note" or _ADMONITION.search(names)):
        return "never" if "footnote" in names else ""
    if attributes.get("role") == "main" or attributes.get("itemprop") == "articleBody":
        return "main"
    # The id of a section or heading is made of its title, which may be about cookies or menus.
    if tag in ("div", "ul", "ol", "table") and "section" not in names:
        names += " " + attributes.get("id", "")
    named = _role_by_name(tag, names[:300])
    if (role == "code" and named != "never") or (role and named == "doubtful"):
        return role
    return role if not named or (role == "main" and named == "aside") else named


def _is_text_after_all(tag: str, attributes: dict[str, str], in_sentence: bool) -> bool:
    """A button's name or MathJax's formula may be words of a sentence, and a label a task."""
    if tag == "label":
        return in_sentence or "for" not in attributes
    return in_sentence and (tag == "button" or attributes.get("type") == "math/tex")


def _is_left_out(attributes: dict[str, str]) -> bool:
    return bool(
        attributes.get("hidden", "until-found") != "until-found"
        or attributes.get("aria-hidden") == "true"
        or attributes.get("role") in _NEVER_ROLES
        or ("epub:type" in attributes and _APPARATUS & set(attributes["epub:type"].split()))
    )


@lru_cache(4096)
def _role_by_name(tag: str, names: str) -> Role:
    whole = names.lower().split()
    if not _NEVER_NAMES.isdisjoint(whole) or (tag == "sup" and "reference" in whole):
        return "never"
    if _HIDING_CLASS.search(names) and not _SHOWING_CLASS.search(names):
        return "never"
    if tag not in BLOCKS:
        return ""
    compounds = [_WORD.findall(name) for name in _STATE_NAME.sub("", names).split()]
    words = {word.lower() for compound in compounds for word in compound}
    if "comment" in words or "comments" in words or "disqus" in words:
        return "comments"
    if not _MAIN_NAMES.isdisjoint(whole):
        return "main"
    # A compound's last word says what it is: "share-buttons" is furniture, "share-economy" not.
    last_words = {
        compound[-1].lower()
        for compound in compounds
        if any(word.lower() in _ASIDE_WORDS for word in compound)
    }
    if last_words & (_ASIDE_WORDS | _CONTAINER_WORDS):
        return "aside"
    return "doubtful" if last_words else ""
