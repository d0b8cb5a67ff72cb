"""The phrases that could be keywords, and the columns that several signals read."""

from functools import cached_property

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Flags, Floats, Ints
from nutgraf_plugins.extractors.phrases import Phrases, is_noun, is_noun_or_adjective, ngrams
from nutgraf_plugins.language.tagging import Tag, capitals, tagger

LONGEST = 5
#: The places whose term and word class the model has weights for.
PLACES = ("first", "last", "alone", "before", "after")

# Chinese words change their part of speech freely, so there more of them may be in a phrase.
_IN_CHINESE_PHRASE = ~np.isin(np.arange(len(Tag)), [Tag.NUMBER, Tag.OTHER])


class Candidates:
    """Every stretch of a run of nouns and adjectives that ends on a noun.

    `firsts` and `lasts` have a token for each occurrence; `first` and `last` have one for each
    phrase, from its first occurrence.
    """

    #: What a model's word table says of each phrase. The model sets it before it reads signals.
    wording: Floats

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.classes = tagger().classes(corpus)
        self.capitalized, self.all_capitals = capitals(corpus)
        self.tags = tags = tagger().tags(corpus, self.classes)
        self.nominal, self.noun = is_noun_or_adjective(tags), is_noun(tags)
        if corpus.language == "zh":
            members = _IN_CHINESE_PHRASE[tags]
            heads = members & (tags != Tag.ADVERB)
        else:
            members, heads = self.nominal, self.noun
        if not heads.any():
            members = heads = ~corpus.stop & (tags != Tag.NUMBER)
        firsts, lengths = ngrams(members, corpus.joined, LONGEST)
        ends_well = heads[firsts + lengths - 1]
        self.firsts, lengths = firsts[ends_well], lengths[ends_well]
        self.lasts = self.firsts + lengths - 1
        self.phrases = phrases = Phrases(corpus, self.firsts, lengths)
        self.counts, self.lengths = phrases.counts, phrases.lengths
        self.first, self.last = phrases.firsts, phrases.firsts + phrases.lengths - 1
        self.first_term, self.last_term = corpus.terms[self.first], corpus.terms[self.last]

    def __len__(self) -> int:
        return len(self.phrases)

    def tokens_at_places(self) -> Ints:
        """For each of `PLACES` and each phrase, a token of its first occurrence, or -1."""
        first, last, single = self.first, self.last, self.lengths == 1
        tokens = np.array([first, last, first, first - 1, last + 1])
        after = self.corpus.joined.take(last + 1, mode="wrap")  # the first token is never joined
        tokens[np.array([single, single, ~single, ~self.corpus.joined[first], ~after])] = -1
        return tokens

    def count_where(self, occurrences: Flags) -> Floats:
        """For each phrase, how many of its occurrences are flagged."""
        return np.bincount(self.phrases.groups, occurrences)

    def mean_over_terms(self, term_values: Floats) -> Floats:
        return self.phrases.sum_over_terms(term_values) / self.lengths

    @cached_property
    def next_tokens(self) -> Ints:
        """The token after each occurrence. The first, which is never joined, follows the last."""
        return (self.lasts + 1) % len(self.tags)

    @cached_property
    def whole_counts(self) -> Floats:
        """How often each phrase is not a part of a longer noun phrase."""
        joined, after = self.corpus.joined, self.next_tokens
        continued = joined[self.firsts] & self.nominal[self.firsts - 1]
        continued |= joined[after] & self.noun[after]
        return self.count_where(~continued)

    @cached_property
    def log_counts(self) -> Floats:
        return np.log1p(self.counts)

    @cached_property
    def term_rarities(self) -> Floats:
        return self.corpus.idf / self.corpus.idf.max()

    @cached_property
    def term_log_counts(self) -> Floats:
        return np.log1p(self.corpus.frequencies)

    @cached_property
    def tag_shares(self) -> Floats:
        return np.bincount(self.tags, minlength=len(Tag)) / len(self.tags)
