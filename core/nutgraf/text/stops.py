"""The rules that say whether a stop ends its sentence."""

import re
import unicodedata

from nutgraf.characters import STOPS, WIDE_RANGES
from nutgraf.patterns import compile_on_first_use
from nutgraf.text import abbreviations

CLOSERS = "\"'”’»«›)\\]）】」』》〉"
_WIDE_STOPS = "。！？｡"
_EMOJI = "\u2600-\u27bf\ufe0f\u200d\U0001f000-\U0001faff"
_EMOTICON = r"[:;=]-?[)(DP](?=[ \n])"
# A stop with all that clings to it: more stops, closing marks, citation marks and emoji.
_ENDING = re.compile(
    rf"[{STOPS}]++(?: \.(?=[ \n]))*+[{CLOSERS}“]*+。?"
    rf"(?: ?\[(?:\d[\d,– -]{{0,12}}|\.\.\.|[a-z]|note \d++|[a-z]++ needed)\](?! [a-z]))*+"
    rf"(?: ?[{_EMOJI}]++| {_EMOTICON})*+"
)
# Raised reference numbers, which lose their height in plain text: "stroke.3,4 The".
_REFERENCE_NUMBERS = re.compile(
    r"(?:(?<=[A-Za-z]{2}\.)|(?<=[%)”]\.)|(?<=\.[”\")]))"
    r"\(?\d{1,3}(?:[,–-] ?\d{1,3}){0,20}+\)?(?= [“\"]?[A-Z])"
    r"|[⁰¹²³⁴-⁹]++(?:[,˒–⁻-][⁰¹²³⁴-⁹]++)*+"
)
_WIDE = re.compile(f"[{WIDE_RANGES}]")
# What follows a stop: any marks, a word, a stop or comma after that, and a second word.
_NEXT_WORDS = re.compile(r"([^\w\n]{0,6})(\w*)([.,]?) ?(\w*)")
_LAST_WORD = re.compile(r"(?:\w+\.)*\w*$")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]")
_NUMBERING = re.compile(
    r"(?:[(*]|Figure |Fig\. |Table )?(?:\d{1,3}(?:\.\d{1,3})*|[IVX]{1,5}|[a-zA-Z]|P\.?S)"
)
# A stop with no space after it, and the signs of a clause on either side.
_RUN_ON = re.compile(r"(?:(?<=[a-z]{2})|(?<=\d\d))[.!?]+[\"”]?([A-Z][a-z]*)(?:['’][a-z]+)?,? ")
_CLAUSE_BEFORE = re.compile(r"\S (?!an? )\S*[a-zA-Z\d,] [A-Za-z][a-z]+$")
_CLAUSE_AFTER = re.compile(r"([\w$'’-]+)(?:,? [\w$]|[.!?])")
# What a number may look like after "No." or "Fig.": S1, EPA-2031, CV 12-345, IV.
_LABEL = re.compile(
    r"[A-Z][A-Za-z]{0,7}(?:[-/.][A-Z]{1,8}){0,4}[-/.]?\d|[A-Z]{2,4} \d|[IVXL]{2,6}\b"
)
# In "contract no. AB-17" a noun comes first, and in "she said no. COVID-19 was over" a verb.
_NUMBERED_THING = compile_on_first_use(
    r"(?i)\b(?:account|application|case|claim|contract|docket|file|invoice|item|licen[cs]e|lot"
    r"|model|order|part|patent|permit|policy|ref\.?|reference|registration|serial|ticket) nos?$"
)
_TITLES = ("mr", "mrs", "ms", "dr", "prof", "st")
#: A stop ends no sentence if a bracket that is open around it closes within so many characters.
BRACKET_REACH = 80
_BRACKET_CLOSES = re.compile(rf"[^()（）《》\n]{{0,{BRACKET_REACH}}}+[)）》]")
_BRACKET_IS_OPEN = re.compile(r"[^\n.!?。！？ ] ?[(（《][^()（）《》\n]*$")
# After a quotation in Chinese or Japanese: words that go on with its sentence, such as "he said".
_WIDE_SEQUEL = compile_on_first_use(
    r"[，、；：,;]|的|地|と|って|[^，。！？：“\n]{0,12}(?:说|說|问|問|道|喊|叫|嚷|答|想)[着著道]?[。，]"
)
ANY_ABBREVIATION = (
    abbreviations.NEVER_LAST | abbreviations.SELDOM_LAST | abbreviations.BEFORE_NUMBER
)
#: The words after which a full stop has to be judged.
DOUBTFUL_WORDS = ANY_ABBREVIATION | abbreviations.IN_CITATION


def judge_stop(text: str, start: int, stop: int, language: str) -> tuple[int, bool]:
    """Where the ending at `stop` finishes, and whether it closes the sentence from `start`."""
    found = _ENDING.match(text, stop)
    assert found
    end = found.end()
    if text[end - 1] in '“"' and _opens_quotation(text, end):
        end -= 1
    elif (numbers := _REFERENCE_NUMBERS.match(text, end)) and not _is_abbreviation(
        text, start, stop
    ):
        end = numbers.end()
    return end, text[end] != "\n" and _ends_sentence(text, start, stop, end, language)


def _opens_quotation(text: str, end: int) -> bool:
    """With no space to go by, as in Chinese: does the quotation mark before `end` open?"""
    if text[end] in " \n":
        return False
    block = text[max(0, end - 999) : end].rpartition("\n")[2]
    return text[end - 1] == "“" or block.count('"') % 2 == 1


def _ends_sentence(text: str, start: int, stop: int, end: int, language: str) -> bool:
    """Whether the punctuation at `stop:end` closes the sentence that began at `start`."""
    mark = text[stop]
    if text[end] == " " and mark not in _WIDE_STOPS:
        ends = _ends_before_space(text, start, stop, end, language)
    else:
        ends = _ends_without_space(text, start, stop, end)
    return ends and not (
        _BRACKET_CLOSES.match(text, end) and _BRACKET_IS_OPEN.search(text, max(0, end - 120), end)
    )


def _ends_without_space(text: str, start: int, stop: int, end: int) -> bool:
    mark, before, after = text[stop], text[stop - 1], text[end]
    if text[end - 1] in _WIDE_STOPS and after.isalnum():
        return True
    quoted = text[end - 1] in '"”’」』）)'
    if mark in _WIDE_STOPS or (mark in "!?" and (_WIDE.match(before) or _WIDE.match(after))):
        if text[end - 1] in "》〉" or after in "，、；,;":
            return False
        return not (quoted and _WIDE_SEQUEL.match(text, end, end + (2 if mark == "。" else 20)))
    if run_on := _RUN_ON.match(text, stop):
        return _has_lost_its_space(text, start, run_on)
    if mark == "…" or text[stop + 1] == ".":
        trails_off = _WIDE.match(before) and (text[end - 1] in "”」" + _WIDE_STOPS)
        return bool(trails_off and not _WIDE_SEQUEL.match(text, end))
    if after.isalpha() and _WIDE.match(after):
        # Chinese abstracts often use the ASCII full stop.
        return not (_NUMBERING.fullmatch(text, start, stop) or _is_abbreviation(text, start, stop))
    return bool(_WIDE.match(before)) and not (after.isascii() and after.islower())


def _has_lost_its_space(text: str, start: int, run_on: re.Match[str]) -> bool:
    """Whether "word.Next" is the meeting of two sentences, and not a name from a program."""
    stop, following = run_on.start(), run_on[1]
    if _is_abbreviation(text, start, stop):
        return False
    if following.lower() in abbreviations.OPENERS:
        return True
    word = _last_word(text, start, stop)
    sequel = _CLAUSE_AFTER.match(text, run_on.end())
    return bool(
        sequel
        and sequel[1] not in abbreviations.AFTER_IDENTIFIER
        and word.lower() not in abbreviations.PACKAGES
        and following not in ("Com", "Net", "Org")
        and _CLAUSE_BEFORE.search(text, max(start, stop - 80), stop)
        # A name is likely to be used again.
        and text.count(f"{word}.{following}", max(0, stop - 2000), stop + 2000) == 1
    )


def _citation_goes_on(text: str, start: int, stop: int, next_words: re.Match[str]) -> bool:
    """Whether more of a citation follows the word before `stop`, which may be a part of one."""
    lead, following, mark, _ = next_words.groups()
    *_, previous, word = ["", *text[max(start, stop - 40) : stop].split(" ")]
    if previous.endswith(".") and previous.lower().strip("(.") in abbreviations.IN_CITATION:
        return following.lower() not in abbreviations.OPENERS
    if word.islower():
        return False
    if following in ("Code", "Law", "Laws") or "&" in lead or following[:1].islower():
        return True
    if following[:1].isdigit() or lead == "(":
        # "124 Stat. 119" and "(9th Cir. 2007)", but not "They blame the Fed. 20 banks failed."
        return not (previous.isalpha() and previous.islower())
    is_short = len(following) == 1 or following.lower() in DOUBTFUL_WORDS
    return mark == "." and is_short and following.lower() not in _TITLES


def _last_word(text: str, start: int, stop: int) -> str:
    word = text[start if start > stop - 16 else stop - 16 : stop].rpartition(" ")[2]
    if word.isascii() and word.isalpha():
        return word
    word = unicodedata.normalize("NFKC", word)
    found = _LAST_WORD.search(_WIDE.sub(" ", word).replace("'", "_").replace("’", "_"))
    return found.group() if found else ""


def _is_abbreviation(text: str, start: int, stop: int) -> bool:
    word = _last_word(text, start, stop)
    return word.lower() in ANY_ABBREVIATION or ("." in word and bool(_DOTTED.fullmatch(word)))


def _ends_before_space(text: str, start: int, stop: int, end: int, language: str) -> bool:
    word = _last_word(text, start, stop)
    folded = word.lower()
    bare = end == stop + 1
    full_stop = text[stop] in ".．" and not text.startswith((".", " ."), stop + 1, end)
    shortened = full_stop and (len(word) == 1 or "." in word or folded in ANY_ABBREVIATION)
    found = _NEXT_WORDS.match(text, end + 1)
    assert found
    lead, following, mark, second = found.groups()
    following = unicodedata.normalize("NFKC", following)
    goes_on = following[:1].islower() and following[1:].lower() == following[1:]
    if lead[:1] in (",", ";", ":") and not lead.startswith((":)", ":-", ";)")):
        return False
    if not full_stop:
        if text[stop] in ".…":
            return not goes_on and following != "I" and not following.isdigit()
        quoted = text[end - 1] in CLOSERS
        if goes_on:
            # "Alas! the rope broke" and "Yahoo! makes" go on; a whole question or cry does not.
            whole = text.count(" ", start, stop) >= 4 and word.islower()
            return whole and not (quoted or lead or following in abbreviations.SPEECH_VERBS)
        speaker = (
            following.lower() not in ("the", "a") and second.lower() in abbreviations.SPEECH_VERBS
        )
        return not (quoted and speaker and not lead)
    if _NUMBERING.fullmatch(text, start, stop) and bare and word != "I":
        return False
    opens = following[:1].isupper() and following.lower() in abbreviations.OPENERS and mark != "."
    if not bare and text[stop + 1] in CLOSERS:
        return not goes_on
    if language == "de" and word.isdigit() and len(word) < 3:
        previous = _last_word(text, start, max(start, stop - len(word) - 1)).lower()
        return opens or not (goes_on or previous in abbreviations.BEFORE_GERMAN_ORDINAL)
    if bare and word.istitle() and lead[:1] in ("§", "¶"):
        return False
    may_cite = bare and folded in abbreviations.IN_CITATION
    if may_cite and _citation_goes_on(text, start, stop, found):
        return False
    if not shortened:
        return True
    if folded in abbreviations.NEVER_LAST:
        return opens and folded in ("st", "ft", "dr", "rep", "gen", "col", "hr")
    if folded in abbreviations.BEFORE_NUMBER and len(word) > 1:
        label = following[:1].isdigit() or (len(following) == 1 and not opens)
        # Alone, "No." is an answer.
        is_title = word[0].isupper() and (folded != "no" or stop - start > len(word) + 1)
        is_title = is_title or bool(_NUMBERED_THING.search(text, max(start, stop - 20), stop))
        label = label or bool(is_title and _LABEL.match(text, end + 1))
        label = label or (folded, following, mark) == ("ref", "No", ".")
        return not (goes_on or lead[:1] in ("(", "[", "#") or label)
    if folded in ("a.m", "p.m"):
        zone = following.isupper() and len(following) > 1
        return following[:1].isupper() and not zone and not following.endswith("day")
    if folded in abbreviations.SELDOM_LAST or word.isalpha() or _DOTTED.fullmatch(word):
        variable = len(word) == 1 and word.islower() and following[:1].isupper()
        return opens or variable
    return True
