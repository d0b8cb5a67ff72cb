"""What each element is for, by its tag and attributes."""

import re
from functools import lru_cache
from typing import Literal

from nutgraf import BlockKind, InlineKind

#: `never` is not prose. `aside` seems to stand beside the article, unless it proves to hold it.
Role = Literal["never", "aside", "comments", "main", "table", "data_table", "headline", ""]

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
INLINE_KINDS: dict[str, InlineKind] = {
    **dict.fromkeys(("em", "i"), "emphasis"),
    **dict.fromkeys(("strong", "b"), "strong"),
    "a": "link",
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "code"),
    "math": "math",
}
#: A start tag closes the innermost open element while that is one of these.
IMPLIED_ENDS = {
    **{tag: frozenset(("p",)) for tag in BLOCKS},
    "li": frozenset(("p", "li")),
    **dict.fromkeys(("dd", "dt"), frozenset(("p", "dd", "dt"))),
    **dict.fromkeys(("td", "th"), frozenset(("p", "td", "th"))),
    "tr": frozenset(("p", "td", "th", "tr")),
    "a": frozenset(("a",)),
    **dict.fromkeys(("rt", "rp"), frozenset(("rt", "rp"))),
}

_NEVER = """annotation annotation-xml audio button canvas caption datalist del dialog figcaption
    iframe label legend menu nav noembed noframes noscript object pre rp rt script select style svg
    template textarea title video xmp"""
_TAG_ROLES: dict[str, Role] = {
    **dict.fromkeys(_NEVER.split(), "never"),
    **dict.fromkeys("address aside footer form header".split(), "aside"),
    **dict.fromkeys(("article", "main"), "main"),
    "table": "table",
    "h1": "headline",
}
_NEVER_ROLES = frozenset(
    """alertdialog banner complementary contentinfo dialog doc-backlink doc-bibliography
    doc-endnotes doc-noteref menu menubar navigation search tablist toolbar""".split()
)
_HIDING_STYLE = re.compile(r"display: ?none|visibility: ?hidden", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_NEVER_NAMES = frozenset(
    """footnote-ref footnote-reference headerlink katex-html mw-cite-backlink mw-editsection
    noprint screen-reader-text sr-only visually-hidden sitesub""".split()
)
_ASIDE_WORDS = frozenset(
    """ad ads advert advertisement banner bibliography breadcrumb breadcrumbs byline caption
    catlinks consent cookie cookies copyright credit dablink disclaimer footer footnotes hatnote
    infobox jump masthead menu modal nav navbar navbox navigation newsletter pager pagination
    paywall popup printfooter promo recommend recommended references reflist related share sharing
    sidebar signup social sponsored subscribe thumb toc toolbar""".split()
)
_MAIN_NAMES = frozenset(
    "articlebody article-body article-content entry-content post-content post-body".split()
)


def role_of(tag: str, attributes: dict[str, str]) -> Role:
    role = _TAG_ROLES.get(tag, "")
    if not attributes or role == "never" or tag in ("html", "body"):
        return role
    if (
        "hidden" in attributes
        or attributes.get("aria-hidden") == "true"
        or attributes.get("role") in _NEVER_ROLES
        or ("style" in attributes and _HIDING_STYLE.search(attributes["style"]))
    ):
        return "never"
    if attributes.get("role") == "main" or attributes.get("itemprop") == "articleBody":
        return "main"
    names = attributes.get("class", "")
    # The id of a section or heading is made of its title, which may be about cookies or menus.
    if tag in ("div", "ul", "ol", "table") and "section" not in names:
        names += " " + attributes.get("id", "")
    named = _role_by_name(tag, names[:300])
    return role if not named or (role == "main" and named == "aside") else named


@lru_cache(4096)
def _role_by_name(tag: str, names: str) -> Role:
    whole = names.lower().split()
    if not _NEVER_NAMES.isdisjoint(whole) or (tag == "sup" and "reference" in whole):
        return "never"
    if tag not in BLOCKS:
        return ""
    words = {word.lower() for word in _WORD.findall(names)}
    if "comment" in words or "comments" in words or "disqus" in words:
        return "comments"
    if not _MAIN_NAMES.isdisjoint(whole):
        return "main"
    return "" if _ASIDE_WORDS.isdisjoint(words) else "aside"
