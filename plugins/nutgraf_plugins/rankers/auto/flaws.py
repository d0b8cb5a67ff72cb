"""What a reader would mind in a sentence's wording. Only sentences about to be picked are read."""

import re

from nutgraf import BlockKind, Corpus
from nutgraf.characters import HAN_RANGES
from nutgraf_plugins.rankers.auto.boilerplate import (
    is_boilerplate_in_chinese,
    is_boilerplate_in_english,
)
from nutgraf_plugins.rankers.auto.lists import PERIOD
from nutgraf_plugins.rankers.auto.reasons import Reason

_POINTS_ELSEWHERE = re.compile(
    r" (?:(?:fig(?:ure|\.)|table|equation|section) \(?\d|as follows|(?:shown|see) (?:above|below)"
    r"|(?:this|above|previous) example|example (?:above|below)"
    r"|(?:previous|last|next) (?:chapter|section)"
    rf"|the (?:following|preceding)(?! {PERIOD}))"
)
_POINTS_ELSEWHERE_IN_CHINESE = re.compile(
    "如[下图表]|见[图表]|下[图表]|上[图式]|上(?:例|[面述]的?(?:例子|示例|代码))"
)
_LATIN, _HAN = re.compile("[a-z©]"), re.compile(f"[{HAN_RANGES}]")
_SYMBOLS = re.compile(r"[\\{}|=<>^~@_/](?:(?<![_/])|(?<=\W_)|(?<=:/))")
_ASIDE = re.compile(r"[(（\[].*[)）\]]\W?")
_QUOTED_CRIES = tuple(mark + quote for mark in "?!？！…" for quote in '"”」')
_PARTNERS = str.maketrans("“”()「」（）»«", "”“)(」「）（«»")
_PAIRED_MARKS = re.compile(r'["“”()「」（）»«]')
_STOPPED = re.compile(r"[.!?…。！？．｡।؟:：]\W*$")
_FEWEST_WORDS = 5
_LONGEST_RUN_IN_HEADING = 2
#: A line of a timeline, or a commit whose prefix says that it changes nothing for users.
_LOG_ENTRY = re.compile(
    r"\d\d?:\d\d\b|bump \S+ from \d"
    r"|\[?(?:build|chore|ci|(?:dev )?deps|docs|refactor|style|tests?)(?:\(.*\))?[:\]] "
)
_GOES_ON = re.compile("(?:where|which|and|or|then|with) ")
_THIS_IS = re.compile("this is (?:an?|the|our) |[这這]是一", re.IGNORECASE)
_OPENING_SENTENCES = 4

# The source of a quotation: a dash and a name, after its end or on a line of its own.
_ATTRIBUTION = re.compile(
    r"(?:[.!?…][\"”] |[。！？][”」] ?)(?:—+|--|―) ?[^\sa-z]"
    r"|(?:[.!?。！？] |[\"”」] ?|\n)(?:—+|--|―) ?[^\sa-z][^\n]{0,100}\n"
)
_LONGEST_EPIGRAPH = 1200


def wording_flaws(corpus: Corpus, row: int, written: str) -> dict[Reason, float]:
    """Each flaw of a sentence, with the factor by which it lowers the sentence's worth."""
    text = written.lower()
    # Each language's phrases are looked for only where they could be.
    english = _LATIN.search(text)
    chinese = not text.isascii() and _HAN.search(text)
    flaws = {}
    if (
        (english and is_boilerplate_in_english(corpus, row, written, text))
        or (chinese and is_boilerplate_in_chinese(text))
        or _is_row_of_links(corpus, row, text)
    ):
        flaws[Reason.BOILERPLATE] = 0.002
    if _is_epigraph(corpus, row):
        flaws[Reason.EPIGRAPH] = 0.05
    if "quotation" in corpus.prose.kinds and _is_history(corpus, row):
        flaws[Reason.EARLIER_MESSAGE] = 0.05
    is_brief = corpus.lengths.item(row) < _FEWEST_WORDS
    is_terse = is_brief and not _STOPPED.search(text)
    # A tagline is as terse, but it comes first, and only its score can tell.
    if (is_terse and corpus.positions.item(row)) or _is_rest_of_sentence(corpus, row, written):
        flaws[Reason.FRAGMENT] = 0.15
    if is_brief and _heads_its_item(corpus, row):
        flaws[Reason.FRAGMENT] = 0.05
    if (english and _POINTS_ELSEWHERE.search(f" {text}")) or (
        chinese and _POINTS_ELSEWHERE_IN_CHINESE.search(text)
    ):
        flaws[Reason.POINTS_ELSEWHERE] = 0.3
    if _LOG_ENTRY.match(text) and _kind_of(corpus, row) == "list_item":
        flaws[Reason.LOG_ENTRY] = 0.05
    if _is_torn(text):
        flaws[Reason.TORN] = 0.4
    if _is_aside(text):
        flaws[Reason.ASIDE] = 0.5
    if symbols := _SYMBOLS.findall(text):
        flaws[Reason.SYMBOLS] = 0.7 ** min(len(symbols), 8)
    return flaws


def is_label(corpus: Corpus, row: int) -> bool:
    """Whether it is a line of its own with no stop, as a title or a date is."""
    is_paragraph = _kind_of(corpus, row) == "paragraph"
    return (
        is_paragraph and _opens_paragraph(corpus, row) and not _STOPPED.search(corpus.text_at(row))
    )


def introduces_its_text(corpus: Corpus, row: int) -> bool:
    """Near the top, "This is a library for ..." points at the text itself, and not back."""
    is_early = corpus.positions.item(row) < _OPENING_SENTENCES
    return is_early and _opens_paragraph(corpus, row) and bool(_THIS_IS.match(corpus.text_at(row)))


def _is_row_of_links(corpus: Corpus, row: int, text: str) -> bool:
    """Such as "Docs | Demo | Chat"."""
    return text.count("|") > 1 and is_label(corpus, row)


def _is_epigraph(corpus: Corpus, row: int) -> bool:
    """Whether its paragraph is a quotation that stands apart, with its source named after it."""
    prose, block = corpus.prose, corpus.blocks.item(row)
    start, end = prose.block_starts.item(block), prose.block_starts.item(block + 1)
    is_quoted = prose.text[start] in '"“‘「' or prose.blocks[block].kind == "quotation"
    # Right under a heading, the line with its source is sign enough.
    is_motto = prose.text.startswith("—", end) and block > 0 and prose.blocks[block - 1].is_heading
    if not (is_quoted or is_motto) or end - start > _LONGEST_EPIGRAPH:
        return False
    found = _ATTRIBUTION.search(prose.text, start, end + 110)
    return found is not None and found.start() < end


def _is_history(corpus: Corpus, row: int) -> bool:
    """Whether it is quoted in a text that ends in quotations with no level, as a reply does."""
    prose, block = corpus.prose, corpus.blocks.item(row)
    last = prose.documents[prose.block_documents.item(block)].blocks[-1]
    return all(each.kind == "quotation" and not each.level for each in (prose.blocks[block], last))


def _heads_its_item(corpus: Corpus, row: int) -> bool:
    """Whether it only names the subject of what follows in its paragraph: "Roof.", "直接原因。"."""
    is_numbered = corpus.text_at(row).startswith(("(", "（"))
    if corpus.lengths.item(row) - is_numbered > _LONGEST_RUN_IN_HEADING or row + 1 == len(corpus):
        return False
    return _opens_paragraph(corpus, row) and corpus.blocks.item(row + 1) == corpus.blocks.item(row)


def _kind_of(corpus: Corpus, row: int) -> BlockKind:
    return corpus.prose.blocks[corpus.blocks.item(row)].kind


def _opens_paragraph(corpus: Corpus, row: int) -> bool:
    paragraph_start = corpus.prose.block_starts.item(corpus.blocks.item(row))
    return bool(corpus.prose_starts.item(row) == paragraph_start)


def _is_rest_of_sentence(corpus: Corpus, row: int, written: str) -> bool:
    """Whether it goes on after code or a formula: "where n is the size.", "and restart it." """
    if not _GOES_ON.match(written) or not corpus.positions.item(row):
        return False
    # Some people use no capitals at all.
    return _opens_paragraph(corpus, row) and corpus.text_at(row - 1)[0].isupper()


def _is_torn(text: str) -> bool:
    if text.endswith((" and", " or")):
        return True
    marks = _PAIRED_MARKS.findall(text)
    if not marks:
        return False
    # Swapping each mark for its partner changes nothing if they are all paired.
    swapped = "".join(marks).translate(_PARTNERS)
    return marks.count('"') % 2 == 1 or sorted(swapped) != sorted(marks)


def _is_aside(text: str) -> bool:
    trails = text.startswith(("—", "…", "..")) or text.endswith(_QUOTED_CRIES)
    return trails or _ASIDE.fullmatch(text) is not None
