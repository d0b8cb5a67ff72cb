"""The sentences that a model has read, against which what it writes is checked."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nutgraf import Corpus
from nutgraf_plugins.language.tagging import Tag, tag_tokens
from nutgraf_plugins.rewriters.tracing.mentions import (
    is_used_alike,
    leaves_someone_unnamed,
    swaps_a_chinese_name,
    takes_anothers_place,
)
from nutgraf_plugins.rewriters.tracing.negations import flips_a_negation
from nutgraf_plugins.rewriters.tracing.wording import Mention, Wording, names_in

_MOST_SOURCES = 4
#: A further source must bring so many content words. Numbers and names do not count, or a wrong
#: one would bring along the sentence that it was taken from.
_FEWEST_NEW_WORDS = 2
#: The share of a sentence's words that its sources must hold for it to stand,
_SUPPORTED = 0.4
#: and for them to be its sources at all.
_RELATED = 0.2
#: How many sentences back the name may stand that a source calls "she" or "the firm".
_LOOK_BACK = 4


class Trace(NamedTuple):
    #: Places in the passage, the main source first. Empty if nothing there is like the sentence.
    sources: list[int]
    #: "number", "date", "name", "negation" or "unsupported"; None if it keeps to its sources.
    fault: str | None


class Passage:
    def __init__(self, sentences: Sequence[str], language: str) -> None:
        self._language = language
        self._names = names_in("\n".join(sentences))
        self._sentences = [Wording.of(text, language, self._names) for text in sentences]
        self._mentions = [each for sentence in self._sentences for each in sentence.mentions]
        self._holders = Counter(key for sentence in self._sentences for key in sentence.keys)

    def trace(self, written: Corpus) -> list[Trace]:
        """A trace for each sentence."""
        names = self._names | self._opening_names(written)
        # Some models write names in lower case. If this one does not, "new" is not "New York".
        if names_in("\n".join(written.texts)):
            names -= set(written.spellings)
        return [self._trace(Wording.of(text, self._language, names)) for text in written.texts]

    def _opening_names(self, written: Corpus) -> set[str]:
        """A capital tells nothing about a sentence's first word, so the tagger is asked."""
        firsts = written.offsets[:-1][written.lengths > 0]
        forms = written.forms[firsts[tag_tokens(written)[firsts] == Tag.NAME]]
        return {written.spellings[form].lower().removesuffix("'s") for form in forms}

    def _trace(self, written: Wording) -> Trace:
        sources = self._align(written)
        if self._share_held(written, sources) < _RELATED:
            return Trace([], "unsupported")
        aligned = [self._sentences[place] for place in sources]
        for mention in written.mentions:
            is_known = any(mention.core <= each.keys for each in self._mentions)
            if takes_anothers_place(mention, written, aligned, is_known):
                return Trace(sources, mention.kind)
            if mention.is_certain and not mention.core <= self._keys_of(sources):
                if (further := self._source_of(mention, written, sources)) is None:
                    return Trace(sources, mention.kind)
                sources.append(further)
        if swaps_a_chinese_name(written, aligned[0]):
            return Trace(sources, "name")
        if flips_a_negation(written, aligned):
            return Trace(sources, "negation")
        is_supported = self._share_held(written, sources) >= _SUPPORTED
        return Trace(sources, None if is_supported else "unsupported")

    def _align(self, written: Wording) -> list[int]:
        """Greedily, the sentences that hold the most of its words and pairs of words."""
        keys, pairs, content = _telling_keys(written), written.pairs, written.content
        sources: list[int] = []
        candidates = list(range(len(self._sentences)))

        def gain(place: int) -> tuple[float, int]:
            source = self._sentences[place]
            shared = self._weight(keys & source.keys) + len(pairs & source.pairs)
            return shared, -len(source.words)

        while candidates and len(sources) < _MOST_SOURCES:
            sources.append(max(candidates, key=gain))
            keys -= self._sentences[sources[-1]].keys
            pairs -= self._sentences[sources[-1]].pairs
            content -= self._sentences[sources[-1]].content
            candidates = [
                place
                for place in candidates
                if len(content & self._sentences[place].content) >= _FEWEST_NEW_WORDS
            ]
        return sources

    def _source_of(self, mention: Mention, written: Wording, sources: list[int]) -> int | None:
        """A further sentence that shows a mention to be right where it stands."""
        lacking = mention.core - self._keys_of(sources)
        holders = [at for at, each in enumerate(self._sentences) if lacking <= each.keys]
        for place in holders:
            for other in self._sentences[place].mentions:
                is_fuller_name = lacking != mention.core and mention.core <= other.keys
                if is_fuller_name or is_used_alike(mention, other):
                    return place
        main_source = self._sentences[sources[0]]
        if mention.kind != "name" or not leaves_someone_unnamed(main_source, written):
            return None
        earlier = [at for at in holders if any(0 < each - at <= _LOOK_BACK for each in sources)]
        return max(earlier, default=None)

    def _share_held(self, written: Wording, sources: list[int]) -> float:
        keys = _telling_keys(written)
        return len(keys & self._keys_of(sources)) / len(keys) if keys else 0

    def _keys_of(self, sources: list[int]) -> set[str]:
        return {key for place in sources for key in self._sentences[place].keys}

    def _weight(self, keys: Iterable[str]) -> float:
        """A word that few sentences hold says more about which one was used."""
        return math.fsum(1 + 1 / self._holders[key] for key in keys)


def _telling_keys(wording: Wording) -> set[str]:
    keys = {word.key for word in wording.words if word.kind not in ("stop", "negation")}
    return keys or set(wording.keys)
