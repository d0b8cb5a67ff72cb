"""Numbered clauses, in any format. Like a list's marker, the number is no part of the sentence."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from nutgraf import Block, Document, Inline
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.readers.text.lines import is_closed
from nutgraf_plugins.readers.text.numbering import MAY_BE_NUMBER, Number, number_at, sequences

_BOLD = r"(?:\*\*|__|<(?:b|strong|span)\b[^<>]{0,200}+>|\\textbf\{){0,3}+"
_MAY_OPEN = compile_on_first_use(rf"{_BOLD}(?:{MAY_BE_NUMBER})")
_BEFORE_NUMBER = rf"[\s>]{{0,80}}+(?={_BOLD}(?:{MAY_BE_NUMBER}))"
_MAY_OPEN_LINE = compile_on_first_use(rf"(?:\n|\r(?!\n)|<br ?/?>){_BEFORE_NUMBER}")
# A search that starts at one character is many times faster than one for any of a set.
_MAY_OPEN_AFTER_LINE_FEED = compile_on_first_use(rf"\n{_BEFORE_NUMBER}")
_GAP = compile_on_first_use(r"(?:\s|&(?:nbsp|e[mn]sp|#160);)*+")
#: What follows a quantity, a version or a clause that a sentence speaks of.
_GOES_ON_FROM_NUMBER = compile_on_first_use(
    r"[a-z](?![a-z]?[A-Z])|[-–—~～<>=+×/%,.;:)，。；：、）]|\d++(?:\.\d|$)"
    r"|(?:[KMGT]i?[Bb]|[kMG]?Hz|[kMG]Wh?|[MB]illion|Percent|[AP]M|USD|EUR|GBP|LTS)\b"
    r"|[万萬亿億倍吨噸秒%％]|[千百]?[米克瓦]|元(?![数數素件])|[美欧歐]元|公[里斤升顷頃]|小[时時]|分[钟鐘]"
    r"|[个個](?![人别別体體])|版(?![权權])|[日号號](?![常志誌期])|[至到和与與及或] ?[\d第]"
    r"|的|中的|所[述称稱]|[规規]定(?:了|的)"
)
#: A wrapper may put the number of "see clause 2.2. It says" at the start of a line.
_AWAITS_NUMBER = compile_on_first_use(
    r"(?:\b(?:[a-z]++|See),? \(?(?i:clauses?|sections?|paragraph|article|item|rule|step|figure"
    r"|table|version)|\b(?:see|in|of|to|by|at|from|under|than)|\d (?:and|or)"
    r"|[第至、]|[参參详詳][见見])$"
)
_OPENS_SENTENCE = compile_on_first_use(
    r"(?:The|An?|All|Any|Each|No|If|It|In|We|You|This|These|There|Where|When)\b|[^\x00-\xff]"
)
#: How much of the line above is looked at, in characters.
_REACH = 30
_MERE_STYLES = ("strong", "emphasis", "markup")
_PROSE_KINDS = ("paragraph", "list_item", "quotation")
#: These count off the items of a list. The other styles number paragraphs, which may hold lists.
_ITEM_STYLES = ("han_in_brackets", "arabic", "in_brackets", "circled", "letter", "capital")


class _Opening(NamedTuple):
    """A number at the start of a line. The words of its clause begin at `words`."""

    block: int
    #: Where the line above ends, or None in the first line of a block.
    end_above: int | None
    start: int
    number: Number
    words: int


def with_clauses(document: Document) -> Document:
    """The document with each numbered clause a block of its own, which begins after the number.

    A number counts only if another leads up to it or follows it.
    """
    source = document.source
    has_lone_return = "\r" in source and source.count("\r") > source.count("\r\n")
    has_other_breaks = has_lone_return or (bool(document.replacements) and "<br" in source)
    pattern = _MAY_OPEN_LINE if has_other_breaks else _MAY_OPEN_AFTER_LINE_FEED
    places: list[tuple[int, int | None, int]] = []
    for index, (_, start, end, _, _) in enumerate(document.blocks):
        if _MAY_OPEN.match(source, start, end):
            places.append((index, None, start))
        if has_other_breaks or source.find("\n", start, end) >= 0:
            for line in pattern.finditer(source, start, end):
                places.append((index, *line.span()))
    return _Clauses(document).read(places) if len(places) > 1 else document


class _Clauses:
    def __init__(self, document: Document) -> None:
        self._document, self._source = document, document.source
        self._opening_at = {inline.start: inline for inline in document.inlines}
        self._closing_at = {inline.text_end: inline for inline in document.inlines}
        #: None for markup that held nothing but a number.
        self._changed_inlines: dict[Inline, Inline | None] = {}
        self._has_lead_in = False

    def read(self, places: list[tuple[int, int | None, int]]) -> Document:
        openings: list[_Opening] = []
        for place in places:
            opening = self._opening(*place)
            if opening and self._starts_afresh(opening, openings[-1] if openings else None):
                openings.append(opening)
        clauses = [each for each in self._counted(openings) if self._can_lose_number(each)]
        return self._cut_at(clauses) if clauses else self._document

    def _opening(self, block: int, end_above: int | None, start: int) -> _Opening | None:
        end, markup = self._document.blocks[block].end, list(self._markup_opening(start))
        number = number_at(self._source, markup[-1].text_start if markup else start, end)
        if not number or any(inline.kind not in _MERE_STYLES for inline in markup):
            return None
        position = self._after_gap(number.end, end)
        while (inline := self._closing_at.get(position)) and inline.end > position:
            position = self._after_gap(inline.end, end)
        return _Opening(block, end_above, start, number, position)

    def _after_gap(self, position: int, end: int) -> int:
        gap = _GAP.match(self._source, position, end)
        return gap.end() if gap else position

    def _starts_afresh(self, opening: _Opening, previous: _Opening | None) -> bool:
        """Whether the line is more than the rest of the one above it."""
        if opening.end_above is None:
            return not self._goes_on_from_block_above(opening)
        if self._is_inside_markup(opening.start):
            return False
        start = max(self._document.blocks[opening.block].start, opening.end_above - _REACH)
        above = self._source[start : opening.end_above].rstrip()
        if is_closed(above) or above.endswith((";", "；", "; and", "; or")):
            return True
        is_in_list = previous is not None and previous.block == opening.block
        # In English, "(a)" and "(b)" also count off the parts of one wrapped sentence.
        may_open = is_in_list or len(opening.number.value) > 1 or not above.isascii()
        return may_open and not _AWAITS_NUMBER.search(above)

    def _goes_on_from_block_above(self, opening: _Opening) -> bool:
        above = self._document.blocks[opening.block - 1]
        if not opening.block or above.is_heading:
            return False
        end = above.end
        is_next_line = self._source.count("\n", end, opening.start) == 1
        return is_next_line and bool(_AWAITS_NUMBER.search(self._source, max(end - _REACH, 0), end))

    @cached_property
    def _markup_spans(self) -> tuple[list[int], list[int]]:
        """The starts and the ends of all markup, and of what is hidden, each in order."""
        spans = [(each.start, each.end) for each in self._document.inlines]
        spans += [(start, end) for start, end, _ in self._document.replacements]
        return sorted(start for start, _ in spans), sorted(end for _, end in spans)

    def _is_inside_markup(self, position: int) -> bool:
        starts, ends = self._markup_spans
        return bisect_left(starts, position) > bisect_left(ends, position + 1)

    def _counted(self, openings: list[_Opening]) -> list[_Opening]:
        """Those whose numbers count something off, in reading order."""
        seen = {(each.number.style, each.number.value) for each in openings}
        counted: list[_Opening] = []
        for sequence in sequences([each.number for each in openings]):
            run = [openings[index] for index in sequence]
            if self._counts_off(run, seen):
                counted += run
        return sorted(counted, key=lambda opening: opening.start)

    def _counts_off(self, run: list[_Opening], seen: set[tuple[str, tuple[int, ...]]]) -> bool:
        style, value, _, as_roman = run[0].number
        if style in ("letter", "capital"):
            # "J. Ross" and "K. Li" are people.
            starts_at_one = 1 in (value[0], as_roman)
            return len(run) > 1 and starts_at_one and not all(map(self._may_be_initial, run))
        if len(value) == 1:
            return len(run) > 1
        if value[-1] == 0:
            # Versions start from 2.0, and clauses only if that is their heading.
            words = self._source[run[0].words : run[0].words + 4]
            return self._document.blocks[run[0].block].is_heading or words.isupper()
        # A section may have just one clause, so "3.1" is borne out by "3", "2.1" or "4.1" too.
        *outer, section, clause = value
        kin = (*outer, section), (*outer, section - 1, 1), (*outer, section + 1, 1)
        return sum([clause == 1, len(run) > 1, any((style, each) in seen for each in kin)]) > 1

    def _may_be_initial(self, opening: _Opening) -> bool:
        """Whether it may be that of "A. Ross said", as opposed to "A. The tenant pays"."""
        words = self._source[opening.words : opening.words + 40]
        return opening.number.style == "capital" and not _OPENS_SENTENCE.match(words)

    def _can_lose_number(self, opening: _Opening) -> bool:
        block, number = self._document.blocks[opening.block], opening.number
        if block.kind not in _PROSE_KINDS or opening.words >= block.end:
            return False
        if _MAY_OPEN_LINE.match(self._source, number.end, block.end):
            return False  # it has no words of its own
        is_also_prose = len(number.value) > 1 or number.style in ("article", "named")
        return not (
            is_also_prose and _GOES_ON_FROM_NUMBER.match(self._source, opening.words, block.end)
        )

    def _cut_at(self, clauses: list[_Opening]) -> Document:
        blocks: list[Block] = []
        copied = 0
        for clause in clauses:
            blocks += self._document.blocks[copied : clause.block + 1]
            copied = clause.block + 1
            above = blocks.pop()
            if clause.end_above is not None:
                words_above = self._source[above.start : clause.end_above].rstrip()
                blocks.append(above._replace(end=above.start + len(words_above)))
            blocks.append(self._block_of(clause, blocks[-1] if blocks else None))
        blocks += self._document.blocks[copied:]
        inlines = (self._changed_inlines.get(each, each) for each in self._document.inlines)
        return replace(self._document, blocks=tuple(blocks), inlines=tuple(filter(None, inlines)))

    def _block_of(self, clause: _Opening, above: Block | None) -> Block:
        """It runs to the end of the block that holds the clause."""
        whole = self._document.blocks[clause.block]
        markup = list(self._markup_opening(clause.start))
        # In "**2.1 Fares.** They rise", the emphasis goes on after the number.
        lasting = [inline for inline in markup if inline.text_end > clause.words]
        self._changed_inlines.update(dict.fromkeys(markup[len(lasting) :]))
        if lasting:
            self._changed_inlines[lasting[-1]] = lasting[-1]._replace(text_start=clause.words)
            return whole._replace(start=clause.start)
        if whole.kind == "quotation" or not self._is_item(clause.number, above):
            return whole._replace(start=clause.words)
        is_nested = whole.kind == "list_item" and clause.end_above is not None
        level = max(whole.level + is_nested, 1)
        return whole._replace(kind="list_item", start=clause.words, level=level)

    def _markup_opening(self, position: int) -> Iterator[Inline]:
        """The markup that opens here, from the outside in."""
        while (inline := self._opening_at.get(position)) and inline.text_start > position:
            yield inline
            position = inline.text_start

    def _is_item(self, number: Number, above: Block | None) -> bool:
        if number.style != "han":
            return number.style.startswith(_ITEM_STYLES) and len(number.value) == 1
        # It numbers the parts of a document too, so only a lead-in makes a list of it.
        if number.value == (1,):
            self._has_lead_in = above is not None and self._source[above.end - 1] in ":："
        return self._has_lead_in
