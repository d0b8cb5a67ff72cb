"""What the default extractor sees of each candidate phrase. A released signal keeps its meaning."""

import numpy as np

from nutgraf.arrays import Flags, Floats, Ints, code_table
from nutgraf_plugins.extractors.auto import experience
from nutgraf_plugins.extractors.auto.candidates import Candidates
from nutgraf_plugins.extractors.auto.kinds import Kind
from nutgraf_plugins.extractors.auto.words import Trait
from nutgraf_plugins.language.tagging import Tag
from nutgraf_plugins.learning.signals import SignalRegistry

SIGNALS = SignalRegistry[Candidates]()

_PUNCTUATION = len(Tag)
_NEIGHBOURS = len(Tag) + 1
_LONG_TEXT = 8000
_MANY_RIVALS = 200

_IS_VERB = np.isin(np.arange(len(Tag)), [Tag.VERB, Tag.ACTION])
_KINDS = np.array(Kind.ALL)[:, None]
_OPENING_BRACKETS, _CLOSING_BRACKETS = code_table("(（"), code_table(")）")
_COLONS, _COMMAS = code_table(":："), code_table(",、")
_BEFORE_IN_PATH, _AFTER_IN_PATH = code_table("/@-.#$<"), code_table("/=@<>")


# Its neighbours


@SIGNALS.add(rows=_NEIGHBOURS)
def tags_before(candidates: Candidates) -> Floats:
    """The share of its occurrences that follow each part of speech, or punctuation."""
    firsts = candidates.firsts
    return _neighbour_shares(candidates, firsts - 1, candidates.corpus.joined[firsts])


@SIGNALS.add(rows=_NEIGHBOURS)
def tags_after(candidates: Candidates) -> Floats:
    lasts = candidates.lasts
    return _neighbour_shares(candidates, lasts + 1, candidates.words.joined_to_next[lasts])


def _neighbour_shares(candidates: Candidates, neighbours: Ints, joined: Flags) -> Floats:
    tags = np.where(joined, candidates.words.tags.take(neighbours, mode="clip"), _PUNCTUATION)
    size = len(candidates)
    cells = np.bincount(tags * size + candidates.phrases.groups, minlength=_NEIGHBOURS * size)
    return cells.reshape(_NEIGHBOURS, size) / candidates.counts


@SIGNALS.add()
def different_modifiers(candidates: Candidates) -> Floats:
    """A word that takes many different modifiers is a general one."""
    firsts = candidates.firsts
    modifiers = (candidates.corpus.terms[firsts - 1] + 1) * candidates.words.after_nominal[firsts]
    return np.log1p(candidates.count_distinct(modifiers))


@SIGNALS.add()
def different_heads(candidates: Candidates) -> Floats:
    lasts = candidates.lasts
    following = candidates.corpus.terms.take(lasts + 1, mode="clip") + 1
    return np.log1p(candidates.count_distinct(following * candidates.words.before_noun[lasts]))


# What the model has learned of its words


@SIGNALS.add()
def wording(candidates: Candidates) -> Floats:
    """The sum of the weights of the words in and around it."""
    return candidates.learned[experience.WEIGHT]


@SIGNALS.add()
def times_seen(candidates: Candidates) -> Floats:
    """How many of the training texts' families have this phrase."""
    return candidates.learned[experience.TIMES_SEEN]


@SIGNALS.add()
def times_chosen(candidates: Candidates) -> Floats:
    """In how many of those it was a keyword."""
    return candidates.learned[experience.TIMES_CHOSEN]


@SIGNALS.add(rows=2)
def words_seen(candidates: Candidates) -> Floats:
    """How general its first and its last word are."""
    return candidates.learned[experience.FIRST_WORD_SEEN :]


# What kind of words it has


@SIGNALS.add(rows=len(_KINDS))
def kind_of_only_word(candidates: Candidates) -> Flags:
    return np.equal(candidates.last_kinds * (candidates.lengths == 1), _KINDS)


@SIGNALS.add(rows=len(_KINDS))
def kind_of_first_word(candidates: Candidates) -> Flags:
    return np.equal(candidates.first_kinds * (candidates.lengths > 1), _KINDS)


@SIGNALS.add(rows=len(_KINDS))
def kind_of_last_word(candidates: Candidates) -> Flags:
    return np.equal(candidates.last_kinds * (candidates.lengths > 1), _KINDS)


@SIGNALS.add()
def ends_like_code(candidates: Candidates) -> Flags:
    return candidates.words.spellings[candidates.last] > 0


# Whether it is a fragment


@SIGNALS.add(rows=3)
def extended(candidates: Candidates) -> Floats:
    """The shares of its occurrences that open and close a longer candidate, and the rest."""
    # Occurrences are sorted by their first token, and then by their length.
    firsts, lasts = candidates.firsts, candidates.lasts
    opens = np.append(firsts[1:] == firsts[:-1], False)
    earliest = np.full(len(candidates.words), len(candidates.words))
    np.minimum.at(earliest, lasts, firsts)
    closes = earliest[lasts] < firsts
    free = np.log1p(candidates.count_where(~(opens | closes)))
    return np.array([candidates.share_where(opens), candidates.share_where(closes), free])


@SIGNALS.add(rows=3)
def best_longer_phrase(candidates: Candidates) -> Floats:
    """Of the phrases that hold it: the most often a tag, in headings, and standing whole."""
    longer, parts = candidates.parts
    merits = (
        candidates.learned[experience.TIMES_CHOSEN],
        np.minimum(candidates.heading_counts, 1),
        np.log1p(candidates.whole_counts),
    )
    best = np.zeros((len(merits), len(candidates) + 1))
    holders = np.tile(longer, len(parts))
    for row, merit in zip(best, merits, strict=True):
        np.maximum.at(row, parts.ravel(), merit[holders])
    return best[:, :-1]


@SIGNALS.add(rows=2)
def repeats_of_parts(candidates: Candidates) -> Floats:
    """How often it occurs without its last word, and without its first."""
    longer, parts = candidates.parts
    rows = np.zeros((2, len(candidates)))
    rows[:, longer] = np.append(candidates.log_counts, 0)[parts[::2]]
    return rows


# How often it occurs


@SIGNALS.add()
def share_whole(candidates: Candidates) -> Floats:
    return candidates.whole_counts / candidates.counts


@SIGNALS.add()
def times_whole(candidates: Candidates) -> Floats:
    return np.log1p(candidates.whole_counts)


@SIGNALS.add()
def repeats(candidates: Candidates) -> Floats:
    return candidates.log_counts


@SIGNALS.add()
def relative_repeats(candidates: Candidates) -> Floats:
    return candidates.against_best(candidates.log_counts)


@SIGNALS.add()
def share_of_first_word(candidates: Candidates) -> Floats:
    """Of all the times that its first word occurs, the share that are in this phrase."""
    return candidates.counts / candidates.term_counts[candidates.first_term]


@SIGNALS.add()
def share_of_last_word(candidates: Candidates) -> Floats:
    return candidates.counts / candidates.term_counts[candidates.last_term]


@SIGNALS.add()
def once(candidates: Candidates) -> Flags:
    return candidates.counts == 1


@SIGNALS.add()
def times_free(candidates: Candidates) -> Floats:
    """How often it stands outside the commonest longer phrase that holds it."""
    return np.log1p(candidates.counts - candidates.times_in_longer)


@SIGNALS.add(rows=2)
def share_in_longer(candidates: Candidates) -> Floats:
    return candidates.longer_counts / candidates.counts


# Its shape


@SIGNALS.add()
def stop_words(candidates: Candidates) -> Floats:
    return candidates.phrases.sum_over_terms(candidates.corpus.tokens.stop_terms)


@SIGNALS.add()
def share_all_capitalized(candidates: Candidates) -> Floats:
    """Its first and its last word have capitals, wherever it stands."""
    capitalized = candidates.words.capitalized
    return candidates.share_where(capitalized[candidates.firsts] & capitalized[candidates.lasts])


@SIGNALS.add()
def share_nouns(candidates: Candidates) -> Floats:
    return candidates.share_where(candidates.words.noun[candidates.lasts])


@SIGNALS.add()
def share_verbs(candidates: Candidates) -> Floats:
    return candidates.verb_shares


@SIGNALS.add()
def share_gerunds(candidates: Candidates) -> Floats:
    return candidates.share_where(candidates.words.ends_like_gerund[candidates.lasts])


@SIGNALS.add()
def opens_on_verb(candidates: Candidates) -> Flags:
    return _IS_VERB[candidates.words.tags[candidates.first]]


@SIGNALS.add()
def share_plural(candidates: Candidates) -> Floats:
    return candidates.share_where(candidates.words.ends_like_plural[candidates.lasts])


@SIGNALS.add()
def ends_on_number(candidates: Candidates) -> Flags:
    return candidates.words.is_number[candidates.last]


@SIGNALS.add()
def ends_on_ascii(candidates: Candidates) -> Flags:
    return candidates.words.has(Trait.ASCII)[candidates.last]


@SIGNALS.add()
def ends_on_dotted(candidates: Candidates) -> Flags:
    """As a file's name does, or a method's."""
    return candidates.words.has(Trait.DOTTED)[candidates.last]


@SIGNALS.add()
def one_word(candidates: Candidates) -> Flags:
    return candidates.lengths == 1


@SIGNALS.add()
def two_words(candidates: Candidates) -> Flags:
    return candidates.lengths == 2


@SIGNALS.add()
def words(candidates: Candidates) -> Ints:
    return candidates.lengths


@SIGNALS.add()
def characters(candidates: Candidates) -> Floats:
    return np.log(candidates.widths)


@SIGNALS.add()
def share_capitalized(candidates: Candidates) -> Floats:
    """A capital counts only where it does not follow punctuation."""
    return candidates.share_where(candidates.words.inner_capital[candidates.firsts])


@SIGNALS.add()
def ends_on_acronym(candidates: Candidates) -> Flags:
    return candidates.words.all_capitals[candidates.last]


@SIGNALS.add()
def ends_on_name(candidates: Candidates) -> Flags:
    return candidates.words.tags[candidates.last] == Tag.NAME.value


@SIGNALS.add()
def opens_on_adjective(candidates: Candidates) -> Flags:
    return candidates.words.tags[candidates.first] == Tag.ADJECTIVE.value


# Where it stands


@SIGNALS.add()
def words_before(candidates: Candidates) -> Floats:
    return np.log1p(candidates.first - candidates.text_starts)


@SIGNALS.add()
def first_place(candidates: Candidates) -> Floats:
    return (candidates.first - candidates.text_starts) / candidates.text_lengths


@SIGNALS.add()
def last_place(candidates: Candidates) -> Floats:
    latest = candidates.first.copy()
    np.maximum.at(latest, candidates.phrases.groups, candidates.firsts)
    return (latest - candidates.text_starts) / candidates.text_lengths


@SIGNALS.add()
def in_first_sentence(candidates: Candidates) -> Flags:
    return candidates.in_first_sentence


@SIGNALS.add()
def share_opening(candidates: Candidates) -> Floats:
    """The share of its occurrences that open a sentence."""
    corpus = candidates.corpus
    opens = corpus.offsets[corpus.token_sentences[candidates.firsts]] == candidates.firsts
    return candidates.share_where(opens)


@SIGNALS.add()
def share_alone(candidates: Candidates) -> Floats:
    return candidates.share_where(candidates.stands_alone)


@SIGNALS.add()
def share_in_path(candidates: Candidates) -> Floats:
    """It touches a slash or the like, as in a path, a flag or somebody's handle."""
    before, after = candidates.characters_around
    in_path = _BEFORE_IN_PATH.take(before, mode="clip") | _AFTER_IN_PATH.take(after, mode="clip")
    return candidates.share_where(in_path)


@SIGNALS.add()
def quoted(candidates: Candidates) -> Flags:
    return candidates.quoted


@SIGNALS.add()
def in_brackets(candidates: Candidates) -> Flags:
    before, after = candidates.characters_around
    both = _OPENING_BRACKETS.take(before, mode="clip") & _CLOSING_BRACKETS.take(after, mode="clip")
    return candidates.count_where(both) > 0


@SIGNALS.add()
def before_brackets(candidates: Candidates) -> Flags:
    """As a term is where the writer explains or abbreviates it."""
    _, after = candidates.characters_around
    places = candidates.corpus.token_ends[candidates.lasts] + (after == ord(" "))
    following = candidates.words.codes.take(places, mode="clip")
    return candidates.count_where(_OPENING_BRACKETS.take(following, mode="clip")) > 0


@SIGNALS.add()
def share_before_colon(candidates: Candidates) -> Floats:
    return candidates.share_where(_COLONS.take(candidates.characters_around[1], mode="clip"))


@SIGNALS.add()
def share_in_series(candidates: Candidates) -> Floats:
    before, after = candidates.characters_around
    return candidates.share_where(_COMMAS.take(after, mode="clip") | (before == ord("、")))


@SIGNALS.add(rows=2)
def spread(candidates: Candidates) -> Floats:
    """In how many blocks it occurs, and in how many sections."""
    corpus = candidates.corpus
    sentences = corpus.token_sentences[candidates.firsts]
    units = corpus.blocks, corpus.is_heading.cumsum()
    return np.log1p([candidates.count_distinct(each[sentences] + 1) for each in units])


# Headings and markup


@SIGNALS.add()
def in_title(candidates: Candidates) -> Flags:
    return candidates.in_title


@SIGNALS.add()
def title_words(candidates: Candidates) -> Floats | float:
    """The share of its words that the title has."""
    corpus = candidates.corpus
    if not corpus.prose.has_headings:
        return 0.0
    return candidates.mean_over_terms(np.bincount(corpus.terms, candidates.words.in_title) > 0)


@SIGNALS.add()
def times_in_headings(candidates: Candidates) -> Floats:
    return np.log1p(candidates.heading_counts)


@SIGNALS.add()
def whole_heading(candidates: Candidates) -> Flags:
    in_heading = candidates.words.in_heading[candidates.firsts]
    return candidates.count_where(in_heading & candidates.stands_alone) > 0


@SIGNALS.add()
def share_in_links(candidates: Candidates) -> Floats | float:
    return candidates.share_inside("link")


@SIGNALS.add()
def whole_link(candidates: Candidates) -> Flags | bool:
    return candidates.fills("link")


@SIGNALS.add()
def share_in_code(candidates: Candidates) -> Floats | float:
    return candidates.share_in_code


@SIGNALS.add()
def emphasized(candidates: Candidates) -> Flags | bool:
    return candidates.fills("emphasis") | candidates.fills("strong")


# Its words


@SIGNALS.add()
def word_rarity(candidates: Candidates) -> Floats:
    return candidates.mean_over_terms(candidates.term_rarities)


@SIGNALS.add()
def first_word_rarity(candidates: Candidates) -> Floats:
    return candidates.term_rarities[candidates.first_term]


@SIGNALS.add()
def last_word_rarity(candidates: Candidates) -> Floats:
    return candidates.term_rarities[candidates.last_term]


@SIGNALS.add()
def word_repeats(candidates: Candidates) -> Floats:
    return candidates.mean_over_terms(candidates.term_log_counts)


@SIGNALS.add()
def word_weight(candidates: Candidates) -> Floats:
    """The sum of its words' tf-idf, against the best phrase's."""
    tf_idf = candidates.term_rarities * candidates.term_log_counts
    return candidates.against_best(candidates.phrases.sum_over_terms(tf_idf))


@SIGNALS.add()
def word_place(candidates: Candidates) -> Floats:
    """How far into the text its words first occur."""
    corpus = candidates.corpus
    earliest = np.full(corpus.vocabulary_size, len(corpus.terms))
    np.minimum.at(earliest, corpus.terms, corpus.token_groups.places)
    return candidates.mean_over_terms(np.log1p(earliest))


# The whole text


@SIGNALS.add()
def text_length(candidates: Candidates) -> Floats:
    return np.log(np.minimum(candidates.text_lengths, _LONG_TEXT))


@SIGNALS.add()
def text_is_chinese(candidates: Candidates) -> bool:
    return candidates.corpus.language == "zh"


@SIGNALS.add()
def text_has_headings(candidates: Candidates) -> Floats:
    return candidates.by_source.spread(
        candidates.corpus.sentence_groups.max(candidates.corpus.is_heading)
    )


@SIGNALS.add()
def text_repeats(candidates: Candidates) -> Floats:
    """How many phrases it must compete with."""
    texts = candidates.by_source
    return texts.spread(np.log1p(np.minimum(texts.sum(candidates.counts > 2), _MANY_RIVALS)))


@SIGNALS.add()
def text_names(candidates: Candidates) -> Floats:
    return _share_of_text(candidates, Tag.NAME)


@SIGNALS.add()
def text_verbs(candidates: Candidates) -> Floats:
    return _share_of_text(candidates, Tag.VERB)


@SIGNALS.add()
def text_adjectives(candidates: Candidates) -> Floats:
    return _share_of_text(candidates, Tag.ADJECTIVE)


def _share_of_text(candidates: Candidates, tag: Tag) -> Floats:
    counts = candidates.corpus.token_groups.sum(candidates.words.tags == tag.value)
    return candidates.by_source.spread(counts) / candidates.text_lengths
