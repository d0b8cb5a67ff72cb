"""The line under a project's name that says what it is: "Offline maps for field researchers"."""

import re

from nutgraf import Corpus

#: A longer title is the subject of a guide, and one with a number belongs to an issue or a release.
_NAME = re.compile(r"(?!.*\d\d)\S{1,40}(?: \S{1,20}){0,2}")
_LONGEST_CHINESE_NAME = 8
_WORDS = range(3, 21)
#: Badges and a choice of languages may stand before it.
_MOST_ROWS_BEFORE = 3
#: Dates, credits, labels and rows of links stand in the same place, and so do notes on its state.
_SOMETHING_ELSE = re.compile(
    r"[:：|?？]|\b(?:19|20)\d\d\b|^\W*(?:\w+ )?by |^[\"“「]|english|中文|\bother languages"
    r"|^\W*(?:made with|formerly|previously|looking for)\b"
    r"|\b(?:you|we|i|please|deprecated|beta)\b|[请請我你您]",
    re.IGNORECASE,
)
#: What follows the name in a sentence that says what the project is.
_IS_A = re.compile(r" (?:is an?|is the) | ?是一")


def tagline_of(outline: Corpus, first: int) -> int | None:
    """Its row, if a document has one. `first` is the document's first row, headings included."""
    has_title = outline.is_heading.item(first)
    if has_title and not _is_name(outline, first):
        return None
    if not has_title and not outline.text_at(first).endswith((".", "。")):
        return None  # this line may be the title
    start, document = first + has_title, outline.document_numbers.item(first)
    for row in range(start, min(start + _MOST_ROWS_BEFORE + 1, len(outline))):
        block = outline.prose.blocks[outline.blocks.item(row)]
        if (
            block.kind not in ("paragraph", "quotation")
            or outline.document_numbers[row] != document
        ):
            return None
        words, sentence = outline.lengths.item(row), outline.text_at(row)
        if words in _WORDS and not _SOMETHING_ELSE.search(sentence):
            return None if has_title and _definition_follows(outline, first, row) else row
        if words >= _WORDS.stop:
            return None
    return None


def _definition_follows(outline: Corpus, title: int, row: int) -> bool:
    """Whether "Berthwise is a ..." comes soon after. That says it better, and scores well alone."""
    name, document = outline.text_at(title).lower(), outline.document_numbers.item(title)
    for later in range(row + 1, min(row + 1 + _MOST_ROWS_BEFORE, len(outline))):
        sentence = outline.text_at(later).lower()
        is_own = outline.document_numbers.item(later) == document
        if is_own and sentence.startswith(name) and _IS_A.match(sentence, len(name)):
            return True
    return False


def _is_name(outline: Corpus, row: int) -> bool:
    title = outline.text_at(row)
    chinese = sum(character >= "\u2e80" for character in title)
    return _NAME.fullmatch(title) is not None and chinese <= _LONGEST_CHINESE_NAME
