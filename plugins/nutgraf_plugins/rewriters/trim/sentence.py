"""Trims one sentence, by deleting one safe span after another."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from nutgraf import Corpus, count_words
from nutgraf_plugins.language.tagging import Tag, tag_tokens
from nutgraf_plugins.rewriters.trim import chinese, english
from nutgraf_plugins.rewriters.trim.safeguards import quoted_part

_FEWEST_WORDS = 2
#: A longer "sentence" is a text without full stops, on which these rules would be slow.
_MOST_CHARACTERS = 2000
_PLAIN_FIRST_WORD = re.compile(r"[a-z]+(?:['’-][a-z]+)*[ ,]")


class Trimmer:
    """Trims the sentence in one row of a corpus."""

    def __init__(self, corpus: Corpus, row: int) -> None:
        self._corpus, self._row = corpus, row

    def trimmed(self, is_dangling: bool) -> str:
        """`is_dangling` says that the sentence before it in the source is not in the summary."""
        text = self._corpus.text_at(self._row)
        if self._corpus.kind_at(self._row) or len(text) > _MOST_CHARACTERS:
            return text
        had_capital = text[:1].isupper()
        while shorter := next(self._shorter(text, is_dangling), None):
            text = shorter
        if had_capital and _PLAIN_FIRST_WORD.match(text) and not text.startswith(self._literals):
            return text[0].upper() + text[1:]
        return text

    def _shorter(self, text: str, is_dangling: bool) -> Iterator[str]:
        spans = chain(
            english.fillers(text),
            english.opening(text, is_dangling),
            english.remarks(text, is_dangling),
            english.citations(text, lambda word: word in self._nouns),
            english.asides(text),
        )
        if not text.isascii():
            spans = chain(
                spans,
                chinese.fillers(text),
                chinese.opening(text, is_dangling),
                chinese.citations(text),
                chinese.asides(text),
            )
        for start, end in spans:
            rest = text[:start] + text[end:]
            is_safe = not any(
                max(start, kept.start) < min(end, kept.stop) for kept in self._verbatim(text)
            )
            if is_safe and count_words(re.sub(r"[^\w\s]", "", rest)) >= _FEWEST_WORDS:
                yield rest

    def _verbatim(self, text: str) -> Iterator[range]:
        yield quoted_part(text)
        for literal in self._literals:
            pattern = rf"(?<![a-z]){re.escape(literal)}(?![a-z])"
            yield from (range(*found.span()) for found in re.finditer(pattern, text))

    @cached_property
    def _literals(self) -> tuple[str, ...]:
        """Its inline code and formulas."""
        prose, found = self._corpus.prose, []
        span = self._corpus.prose_starts[self._row], self._corpus.prose_ends[self._row]
        for starts, ends in prose.literals.values():
            found += [prose.text[starts[n] : ends[n]] for n in range(*starts.searchsorted(span))]
        return tuple(found)

    @cached_property
    def _nouns(self) -> set[str]:
        """The last part of each noun, name or number, as "2" of "GPT-2"."""
        own = self._corpus.subset([self._row])
        tagged = zip(own.forms.tolist(), tag_tokens(own).tolist(), strict=True)
        nouns = (own.spellings[form] for form, tag in tagged if tag in (Tag.NOUN, Tag.NAME))
        return {re.split(r"\W", noun)[-1] for noun in nouns}
