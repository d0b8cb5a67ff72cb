"""Numbered clauses, in any format. Like a list's marker, the number is no part of the sentence."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from nutgraf import Block, Document, Inline
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.readers.text.lines import LONE_RETURN, PARAGRAPH_LENGTH, is_closed, is_label
from nutgraf_plugins.readers.text.numbering import (
    MAY_BE_NUMBER,
    Number,
    heading_number_at,
    number_at,
    sequences,
)

_BOLD = r"(?:\*\*|__|<(?:b|strong|span)\b[^<>]{0,200}+>|\\textbf\{){0,3}+"
#: For speed, the look-ahead turns away an ordinary word at its first two letters. The letters that
#: it leaves out may open a Roman numeral, or a word such as "Article" or "Section".
_NUMBER = rf"(?![a-hj-uwyzBD-HJ-QTUWYZ][a-z ]){_BOLD}(?:{MAY_BE_NUMBER})"
_MAY_OPEN = compile_on_first_use(_NUMBER)
_BEFORE_NUMBER = rf"[\s>]{{0,80}}+(?={_NUMBER})"
_MAY_OPEN_LINE = compile_on_first_use(rf"(?:[\r\n]|<br ?/?>){_BEFORE_NUMBER}")
_NO_WORDS = compile_on_first_use(rf"[ \t]*+(?:[\r\n]|<br ?/?>){_BEFORE_NUMBER}")
# A search that starts at one character is many times faster than one for any of a set.
_MAY_OPEN_AFTER_LINE_FEED = compile_on_first_use(rf"\n{_BEFORE_NUMBER}")
_GAP = compile_on_first_use(r"(?:\s|&(?:nbsp|e[mn]sp|#160);)*+")
#: No sentence opens like this, so the number before it is one of its words.
_GOES_ON_FROM_NUMBER = compile_on_first_use(
    r"[a-z](?![a-z]?[A-Z])|[-–—~～<>=+×/%％,.;:)，。；：、）的]"
    r"|(?:[MB]illion|[KMGT](?:i?B|Hz|Wh?|bps))\b|[万萬亿億元米吨噸倍级級折升岁歲]|公[里斤顷頃]|小[时時]"
)
#: Clauses lay down rules, which the entries of a list of versions do not.
_STATES_A_RULE = compile_on_first_use(
    r"\b(?:shall|must|may|agrees?)\b|[应應须須](?!用)|不得|有[权權]"
)
_ENDS_ITEM = (";", "；", "; and", "; or", ", and", ", or")
_OPENS_SENTENCE = compile_on_first_use(
    r"(?:The|An?|All|Any|Each|No|If|It|In|We|You|This|These|There|Where|When)\b|[^\x00-\xff]"
)
#: How far above its first clause a section's own number is looked for, in blocks.
_REACH = 3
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

    A number that is taken out is lost, so it goes only if others show what it counts off.
    """
    source = document.source
    has_lone_return = "\r" in source and LONE_RETURN.search(source)
    has_other_breaks = has_lone_return or (bool(document.replacements) and "<br" in source)
    pattern = _MAY_OPEN_LINE if has_other_breaks else _MAY_OPEN_AFTER_LINE_FEED
    places: list[tuple[int, int | None, int]] = []
    may_open, has_such_line = _MAY_OPEN.match, pattern.search
    for index, (kind, start, end, _, _) in enumerate(document.blocks):
        # An item has had its marker, so a number after that is one of its words.
        if kind != "list_item" and may_open(source, start, end):
            places.append((index, None, start))
        if has_such_line(source, start, end):
            places += [(index, *line.span()) for line in pattern.finditer(source, start, end)]
    return _Clauses(document).read(places) if len(places) > 1 else document


def _is_cited_in_prose(number: Number) -> bool:
    """Whether it looks the same inside a sentence, as "2.1" and "Article 3" do."""
    return len(number.value) > 1 or number.style in ("article", "named")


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
        source, blocks, number = self._source, self._document.blocks, opening.number
        block, end = opening.block, opening.end_above
        if end is None:
            # A short text shows too little of its wrap for its lines to have been joined.
            block, end = block - 1, blocks[block - 1].end
            is_below_clause = previous and previous.block == block and not blocks[block].is_heading
            if not is_below_clause or source[end : opening.start] not in ("\n", "\r\n"):
                return True
        elif self._is_inside_markup(opening.start):
            return False
        previous = previous if previous and previous.block == block else None
        start = previous.words if previous else blocks[block].start
        above = source[max(start, end - PARAGRAPH_LENGTH - 1) : end].strip()
        if is_closed(above) or above.endswith(_ENDS_ITEM):
            return True
        is_item = not _is_cited_in_prose(number) and number.style != "letter_in_brackets"
        if "\n" in above:
            return bool(previous) and source[number.end - 1] == "、"
        return (bool(previous) and is_item) or is_label(above)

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
        runs = [
            [openings[index] for index in sequence]
            for sequence in sequences([each.number for each in openings])
        ]
        counted = self._in_outline([run for run in runs if len(run[0].number.value) > 1])
        for run in runs:
            if len(run[0].number.value) == 1 and self._counts_off(run):
                counted += run
        return sorted(counted, key=lambda opening: opening.start)

    def _counts_off(self, run: list[_Opening]) -> bool:
        style, value, _, as_roman = run[0].number
        starts_at_one = 1 in (value[0], as_roman)
        if _is_cited_in_prose(run[0].number):
            return len(run) > 2 and starts_at_one
        if style in ("letter", "capital"):
            # "J. Ross" and "K. Li" are people.
            return len(run) > 1 and starts_at_one and not all(map(self._may_be_initial, run))
        return len(run) > 1

    def _in_outline(self, runs: list[list[_Opening]]) -> list[_Opening]:
        """Those such as 2.1 whose section is shown. Versions, dates and amounts have none."""
        firsts = {run[0].number.value for run in runs}
        is_outline = (
            {(1, 1), (2, 1)} <= firsts
            and len(runs) < sum(map(len, runs))
            and not any(0 in value for value in firsts)
            and self._reads_as_clauses([each for run in runs for each in run])
        )
        sections: set[tuple[int, ...]] = set()
        found: list[_Opening] = []
        last = 0
        for run in runs:
            value = run[0].number.value
            is_next = is_outline and value == (last + 1, 1)
            is_inner = value[-1] == 1 and value[:-1] in sections
            if is_next or is_inner or self._opens_section(run[0]):
                found += run
                sections.update(each.number.value for each in run)
                last = value[0]
        return found if len(found) > 1 else []

    def _reads_as_clauses(self, openings: list[_Opening]) -> bool:
        """Whether one of them lays down a rule, or a label stands between the sections."""
        blocks = self._document.blocks
        lines = (self._rest_of_line(each.words, blocks[each.block]) for each in openings)
        if any(map(_STATES_A_RULE.search, lines)):
            return True
        second = next(each for each in openings if each.number.value == (2, 1))
        # The line above 2.1 is in the block before it, unless 2.1 is a later line of its block.
        index = second.block - 1 if second.end_above is None else second.block
        is_clause = any(each.block == index for each in openings if each.start < second.start)
        if index < 0 or is_clause:
            return False
        above = blocks[index]
        line = self._rest_of_line(above.start, above)
        is_named = above.kind == "paragraph" and not is_closed(line) and is_label(line)
        return is_named or above.is_heading

    def _opens_section(self, opening: _Opening) -> bool:
        """Whether it is 2.1 just below a line numbered 2, or 2.0 as the number of a heading."""
        source, blocks, value = self._source, self._document.blocks, opening.number.value
        if value[1:] == (0,):
            words = self._rest_of_line(opening.words, blocks[opening.block])
            return blocks[opening.block].is_heading or (words.isupper() and words.isascii())
        for block in blocks[max(opening.block - _REACH, 0) : opening.block + 1]:
            start = block.start
            if block.kind == "list_item":
                before = source[max(start - 8, 0) : start].rpartition("\n")[2]
                start -= len(before.lstrip())
            markup = list(self._markup_opening(start))
            number = heading_number_at(
                source, markup[-1].text_start if markup else start, block.end
            )
            if not number or (*number.value, 1) != value:
                continue
            # Outside a heading, "2.3" may be a version itself, and a sentence is a list's item.
            line = self._rest_of_line(start, block)
            if block.is_heading or not (
                "." in line[: number.end - start - 1] or line.endswith((".", "。"))
            ):
                return True
        return False

    def _rest_of_line(self, start: int, block: Block) -> str:
        text = self._source[start : min(start + PARAGRAPH_LENGTH, block.end)]
        return text.partition("\n")[0].rstrip()

    def _may_be_initial(self, opening: _Opening) -> bool:
        """Whether it may be that of "A. Ross said", as opposed to "A. The tenant pays"."""
        words = self._source[opening.words : opening.words + 40]
        return opening.number.style == "capital" and not _OPENS_SENTENCE.match(words)

    def _can_lose_number(self, opening: _Opening) -> bool:
        block, number = self._document.blocks[opening.block], opening.number
        if block.kind not in _PROSE_KINDS or opening.words >= block.end:
            return False
        if _NO_WORDS.match(self._source, number.end, block.end):
            return False
        goes_on = _GOES_ON_FROM_NUMBER.match(self._source, opening.words, block.end)
        return not (goes_on and _is_cited_in_prose(number))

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
