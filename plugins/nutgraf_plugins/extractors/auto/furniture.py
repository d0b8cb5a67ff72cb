"""Finds the words that serve a document's form: attendees, bylines, licences and stock headings.

They stand out, as first lines and headings do, and yet say nothing of the subject.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from nutgraf import Corpus, Prose
from nutgraf.arrays import Flags, Ints, ranges
from nutgraf_plugins.extractors.auto.bylines import Span, agencies, chinese_bylines, lists_people
from nutgraf_plugins.extractors.auto.words import Place, Words
from nutgraf_plugins.language.simplified import simplified_text
from nutgraf_plugins.language.word_kinds import Kind, of_kinds, sections_of

#: A short line, or the start of a line up to its colon.
_LABEL = re.compile(r"\n([^\n:：]{2,40}+)(?=[:：\n])")
_NUMBERING = re.compile(r"(?m)^(?:[^\s、]{1,3}、|第\w{1,3}[章节条] ?|[^\n\w]*[\d. ]*)|,$")
_GREETINGS = ("hi ", "hey ", "hello ", "dear ")
#: A list of names has no three words in a row in small letters, and no Chinese sentence.
_PROSE = re.compile(r"(?: [a-z]+\b){3}|[\u4e00-\u9fff]{12}|[的了是]")
_BEFORE_BRACKETS = re.compile(r"([^(（]+)(?:[(（][^)）]*)?")
_LONGEST_NOTICE = 500
#: Within so many characters of the start, a list of people is furniture whatever its label.
_HEAD = 300
_IS_A_PERSON = of_kinds(Kind.UNLISTED, Kind.PERSON)
_IS_NO_PERSON = of_kinds(Kind.CONCEPT, Kind.TERM, Kind.NAME, Kind.PLACE)


def furniture(words: Words) -> Flags | None:
    """Flags its tokens, and the names that it credits wherever those stand. None if it has none."""
    corpus, prose = words.corpus, words.corpus.prose
    openings = prose.text_starts(corpus.document_groups.offsets[:-1]).tolist()
    spans, people = _labelled(prose, openings)
    outlets = agencies(prose.text, openings)
    if corpus.language == "zh":
        spans += chinese_bylines(prose.text)
    if not (spans or people or outlets):
        return None
    is_name = np.zeros(len(corpus.tokens.form_terms), bool)
    if outlets:
        is_name[corpus.forms[_tokens_in(corpus, outlets)]] = True
    if people:
        tokens = _tokens_in(corpus, people)
        kinds = words.kinds[tokens]
        # "Ana" and "@ana" are one person, but "Fox" is no fox.
        is_person = np.zeros(corpus.vocabulary_size, bool)
        is_person[corpus.terms[tokens[_IS_A_PERSON[kinds]]]] = True
        is_name |= is_person[corpus.tokens.form_terms]
        is_name[corpus.forms[tokens[words.capitalized[tokens] & ~_IS_NO_PERSON[kinds]]]] = True
        # The author may be the project that the title names.
        is_name[corpus.forms[words.places == Place.TITLE]] = False
    flags: Flags = is_name[corpus.forms]
    if spans or people:
        flags[_tokens_in(corpus, spans + people)] = True
    return flags


@cache
def _labels() -> dict[str, str]:
    """Each label's section in labels.txt."""
    sections = sections_of(Path(__file__).with_name("labels.txt"))
    return {label.strip(): name for name, text in sections for label in text.split(",")}


def _labelled(prose: Prose, openings: list[int]) -> tuple[list[Span], list[Span]]:
    """The spans of the labels and notices, and those that list people."""
    spans: list[Span] = []
    people: list[Span] = []
    matches, read_to = list(_LABEL.finditer(prose.text)), 0
    if not matches:
        return spans, people
    plain = simplified_text("\n".join([match[1] for match in matches]).lower())
    for match, label in zip(matches, _NUMBERING.sub("", plain).split("\n"), strict=True):
        section, has_colon = _section_of(label), prose.text[match.end()] != "\n"
        if section and not has_colon and _depth(match.start(1), openings) == 0:
            continue  # A page that has the label for its title is about that.
        if not section and has_colon and _depth(match.start(1), openings) < _HEAD:
            section = "people" if lists_people(prose.text, match.end() + 1) else None
        if section:
            spans.append(match.span(1))
        elif label.startswith(_GREETINGS) and match[1].endswith(","):
            people.append(match.span(1))
        if section == "notice":
            notice = islice(_under_label(prose, match.end()), 1)
            spans += [(start, end) for start, end in notice if end - start <= _LONGEST_NOTICE]
        elif section == "people" and match.end() > read_to:
            for start, read_to in _under_label(prose, match.end()):
                if not _PROSE.search(prose.text, start, read_to):
                    # Brackets after a name hold a role or an employer.
                    names = _BEFORE_BRACKETS.finditer(prose.text, start, read_to)
                    people += [each.span(1) for each in names]
    return spans, people


def _depth(place: int, openings: list[int]) -> int:
    """How many characters of its source come before it."""
    return place - openings[bisect_right(openings, place) - 1]


def _section_of(label: str) -> str | None:
    section_of = _labels().get
    if " and " in label and all(map(section_of, label.split(" and "))):
        return "heading"
    return section_of(label.strip())


def _under_label(prose: Prose, end: int) -> Iterator[Span]:
    """The rest of the line on which a label ends, or else the next paragraph or list."""
    starts, documents = prose.block_starts, prose.block_documents
    own = int(starts.searchsorted(end, "right")) - 1
    if starts[own + 1] > end + len(":\n"):
        yield end + 1, starts.item(own + 1) - 1
        return
    for block in range(own + 1, len(prose.blocks)):
        goes_on = prose.blocks[block].kind == "list_item" or block == own + 1
        if not goes_on or prose.blocks[block].is_heading or documents[block] != documents[own]:
            return
        yield starts.item(block), starts.item(block + 1) - 1


def _tokens_in(corpus: Corpus, spans: list[Span]) -> Ints:
    firsts, stops = corpus.token_starts.searchsorted(spans).T
    return ranges(firsts, stops - firsts)
