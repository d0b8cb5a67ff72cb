"""Deletes the sentences that are shown to be plain prose, and leaves all else as it was typed."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from nutgraf import Budget, Corpus, NutgrafError, count_words
from nutgraf_lsp.edits import NEWLINE, Edit
from nutgraf_lsp.edits.paragraph import Paragraph, Span
from nutgraf_lsp.edits.plain import scan
from nutgraf_lsp.edits.plain.layout import Part
from nutgraf_lsp.edits.roles import roles_of
from nutgraf_lsp.edits.syntax import Syntax

#: However much has to stay, shortening keeps this share of the words for the key sentences.
_LEAST_SHARE = 0.25
_DOTTED_NUMBER = re.compile(r"\W*+\d++\.\d")


def prune(corpus: Corpus, dropped: Sequence[int], syntax: Syntax) -> list[Edit]:
    """The edits that delete as many of these sentences as can safely go."""
    edits = _deletions(corpus, dropped, syntax)
    if not edits:
        raise NutgrafError(
            "none of the other sentences is plain prose that can go safely, so nothing was changed"
        )
    return edits


def budget_for_half(corpus: Corpus, span: Span, syntax: Syntax) -> Budget:
    """The summary that leaves about half of the words, together with the sentences that stay."""
    rows = ((corpus.starts >= span[0]) & (corpus.ends <= span[1])).nonzero()[0].tolist()
    edits = _deletions(corpus, rows, syntax)
    words = removable = 0
    for row in rows:
        count = count_words(corpus.texts[row])
        middle = (corpus.starts[row] + corpus.ends[row]) // 2
        edit = bisect_right(edits, middle, key=lambda edit: edit.start) - 1
        words += count
        if edit >= 0 and middle < edits[edit].end:
            removable += count
    # The summary takes about the same share of the removable words as of the others.
    share = max(1 - words / (2 * max(removable, 1)), _LEAST_SHARE)
    return Budget(max(int(words * share), 1), "words")


def _deletions(corpus: Corpus, dropped: Sequence[int], syntax: Syntax) -> list[Edit]:
    source, grammar = corpus.documents[0].source, syntax.grammar
    parts = scan(source, grammar)
    roles = roles_of(source, parts, grammar)
    edits: list[Edit] = []
    emptied: set[int] = set()
    for number, sentences in _sentences_by_part(corpus, dropped, parts).items():
        part = parts[number]
        if not part.plain:
            continue
        base, typed = part.text_start, source[part.text_start : part.text_end]
        cuts = Paragraph(typed, part.plain, roles[number], grammar).cuts(sentences)
        if cuts is None:
            emptied.add(number)
        else:
            edits += [Edit(base + start, base + end, kept) for start, end, kept in cuts]
    return sorted([*edits, *_remove_parts(source, parts, emptied)])


def _sentences_by_part(
    corpus: Corpus, rows: Sequence[int], parts: Sequence[Part]
) -> dict[int, list[Span]]:
    """The spans within each part's text. A sentence that crosses its ends is left out."""
    found = defaultdict(list)
    starts = [part.text_start for part in parts]
    for row in sorted(rows):
        start, end = int(corpus.starts[row]), int(corpus.ends[row])
        number = bisect_right(starts, start) - 1
        if number < 0 or end > parts[number].text_end:
            continue
        if not _opens_a_clause(corpus, row, parts[number]):
            found[number].append((start - starts[number], end - starts[number]))
    return found


def _opens_a_clause(corpus: Corpus, row: int, part: Part) -> bool:
    """Whether it is the first after a number such as "2.1", which others may cite.

    The reader leaves the number in the sentence if it could be a version or an amount.
    """
    if not part.plain:
        return False
    shown, start = part.plain.shown, int(corpus.starts[row]) - part.text_start
    opens_line = not any(map(str.isalnum, shown[shown.rfind("\n", 0, start) + 1 : start]))
    if opens_line:
        return bool(_DOTTED_NUMBER.match(shown, start))
    return not row or bool(corpus.blocks[row - 1] != corpus.blocks[row])


def _remove_parts(source: str, parts: Sequence[Part], emptied: set[int]) -> Iterator[Edit]:
    """Each run of parts goes with the gap above it or the gap below it. The wider gap stays."""
    for is_emptied, run in groupby(range(len(parts)), emptied.__contains__):
        if not is_emptied:
            continue
        numbers = list(run)
        first, last = numbers[0], numbers[-1]
        start, end = parts[first].start, parts[last].end
        above = parts[first - 1].end if first else start
        below = parts[last + 1].start if last + 1 < len(parts) else end
        if last + 1 == len(parts):
            keeps_below = True
        else:
            wider = _width(source[end:below]) - _width(source[above:start])
            keeps_below = first > 0 and (
                wider > 0 or (wider == 0 and parts[last + 1].kind == "heading")
            )
        yield Edit(above, end) if keeps_below else Edit(start, below)


def _width(gap: str) -> int:
    """An empty line parts more than one with a quotation's `>`, and that more than none."""
    lines = NEWLINE.split(gap)[1:-1]
    return max((1 if line.strip() else 2 for line in lines), default=0)
