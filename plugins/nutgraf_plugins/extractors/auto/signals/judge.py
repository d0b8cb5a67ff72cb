"""The costly signals, which only the shortlist gets. The judge also sees all the sieve's."""

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf_plugins.extractors.auto import experience
from nutgraf_plugins.extractors.auto.descriptions import ENDING
from nutgraf_plugins.extractors.auto.endings import Ending
from nutgraf_plugins.extractors.auto.identifiers import Look
from nutgraf_plugins.extractors.auto.shortlist import PROFILE_ROWS, Shortlist
from nutgraf_plugins.language.tagging import of_classes
from nutgraf_plugins.language.word_kinds import Kind
from nutgraf_plugins.learning.signals import SignalRegistry

JUDGE_SIGNALS = SignalRegistry[Shortlist]()

_KINDS = np.array(Kind.ALL)[:, None]
#: Words that the segmenter only guessed, set phrases, people's names, other names, and verbs.
_OF_CLASSES = np.array(
    [of_classes(*names.split()) for names in ("unknown", "l i", "nr", "ns nt nz", "v")]
)
_USUAL_DESCRIPTION = np.array([Ending.PAST, Look.PLAIN, 0, 0, 0, 0, 0], np.uint8)[:, None]


@JUDGE_SIGNALS.add(rows=PROFILE_ROWS)
def profile(shortlist: Shortlist) -> Floats:
    """The share of its occurrences in each category. The root lets a single one show."""
    shares = shortlist.profile.astype(np.float32)
    shares /= shortlist.counts.astype(np.float32)
    return np.sqrt(shares, out=shares)


@JUDGE_SIGNALS.add()
def in_first_sentence(shortlist: Shortlist) -> Flags:
    return shortlist.in_first_sentence


@JUDGE_SIGNALS.add()
def text_has_headings(shortlist: Shortlist) -> Flags | bool:
    corpus = shortlist.corpus
    if not corpus.prose.has_headings:
        return False
    return shortlist.by_source.spread(corpus.sentence_groups.max(corpus.is_heading))


@JUDGE_SIGNALS.add()
def one_word(shortlist: Shortlist) -> Flags:
    return shortlist.lengths == 1


@JUDGE_SIGNALS.add(rows=2 * (2 + len(_OF_CLASSES)))
def chinese_words(shortlist: Shortlist) -> Floats | float:
    """For its first word and its last: whether it is in ASCII, is one character, and its class."""
    if shortlist.corpus.language != "zh":
        return 0.0
    words, tokens = shortlist.words, shortlist.outer_tokens
    classes = _OF_CLASSES.take(words.classes[tokens].ravel(), axis=1).reshape(-1, len(shortlist))
    return np.concatenate([words.are_ascii(tokens), words.is_character[tokens], classes])


@JUDGE_SIGNALS.add(rows=7)
def any_word(shortlist: Shortlist) -> Flags:
    """Whether any word is a possessive, looks like code, or has each of the other descriptions."""
    return np.greater(shortlist.described[ENDING:], _USUAL_DESCRIPTION)


@JUDGE_SIGNALS.add(rows=2 * len(_KINDS))
def kinds_of_words(shortlist: Shortlist) -> Flags:
    """A row for each `Kind` of its first word, and of its last."""
    return np.equal(shortlist.kinds[:, None], _KINDS).reshape(-1, len(shortlist))


@JUDGE_SIGNALS.add(rows=3)
def rivals(shortlist: Shortlist) -> Floats:
    """The sieve's chance for it, for the best phrase that holds it, and for the best in it."""
    (inner, outer), chances = shortlist.nested, shortlist.sifted.chances
    rows = np.zeros((3, len(shortlist)))
    rows[0] = chances
    np.maximum.at(rows[1], inner, chances[outer])
    np.maximum.at(rows[2], outer, chances[inner])
    return rows


@JUDGE_SIGNALS.add(rows=3)
def times_inside(shortlist: Shortlist) -> Floats:
    """How often it is in the commonest phrase that holds it, how often not, and the share."""
    (inner, outer), counts = shortlist.nested, shortlist.counts
    inside = np.zeros(len(counts), np.intp)
    np.maximum.at(inside, inner, counts[outer])
    return np.log1p([inside, np.maximum(counts - inside, 0), inside / counts])


@JUDGE_SIGNALS.add(rows=experience.ROWS)
def learned(shortlist: Shortlist) -> Floats:
    """What the word tables say of it."""
    return shortlist.learned
