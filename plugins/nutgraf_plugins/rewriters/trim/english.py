"""What can go from an English sentence. Each function yields spans of it."""

import re
from collections.abc import Callable, Iterator

from nutgraf_plugins.rewriters.trim.safeguards import qualifies

Spans = Iterator[tuple[int, int]]

_AUXILIARY = (
    r"(?:is|are|was|were|has|have|had|will|would|can|could|may|might|should|must|do|does|did"
    r"|cannot|\w+n['’]t)\b"
)
_PRONOUN = r"(?:i|we|you|he|she|it|they|there)\b"
_SUBJECT = rf"(?:{_PRONOUN}|(?:the|an?|this|these|those|our|my|your|his|her|their|its)\b)"
_CLAUSE = rf"(?:{_SUBJECT}|(?:if|when|let['’]s|that['’]s)\b|(?-i:[A-Z]))"
_COMMA = " ?, "
#: After "Well," or "Second," these show a list, or a phrase that goes on.
_NO_LIST = r"(?!(?:and|or|nor|second|third|left|of|to be sure)\b)"

_CONNECTIVE = re.compile(
    r"(?:however|moreover|furthermore|additionally|in addition|also|besides|therefore|thus|hence"
    r"|consequently|as a result|accordingly|nevertheless|nonetheless|still|yet|but|and|so|instead"
    r"|meanwhile|similarly|likewise|conversely|(?:in|by) contrast|on the other hand|in fact|indeed"
    r"|for (?:example|instance)|in other words|that is|that said|specifically|in particular"
    r"|what(?: is|['’]s) more|finally|lastly|firstly|second(?:ly)?|third(?:ly)?|after all"
    rf"|to this end|in (?:short|summary|conclusion)|to sum up){_COMMA}{_NO_LIST}"
    r"|(?:moreover|furthermore|nevertheless|nonetheless|therefore|consequently) "
    # Not "However you do it", "Hence the delay" or "So far".
    rf"|(?:thus|yet|so|also|meanwhile|in fact) (?={_SUBJECT}|(?:if|when|let|that['’]s)\b)"
    rf"|hence (?={_PRONOUN})"
    # "But for the rain" is a condition, and "And so on" is no sentence.
    r"|(?-i:[Bb]ut|[Aa]nd) (?!(?:for|also|so on|not|nor|then|only|to|with|\w+ing)\b)"
    rf"(?!{_AUXILIARY}(?!.*\?))",
    re.IGNORECASE,
)
_OPENING_FILLER = re.compile(
    r"(?:well|ok(?:ay)?|all ?right|yeah|oh|ah|anyway|you know|i mean|you see|basically"
    rf"|actually|honestly|of course|by the way|needless to say|as you know){_COMMA}{_NO_LIST}(?!\d)"
    rf"|(?:like|right){_COMMA}(?={_SUBJECT}|so\b)"
    rf"|(?:well|ok(?:ay)?|alright|yeah|oh|basically|actually) (?={_PRONOUN}|so\b|the\b)",
    re.IGNORECASE,
)
_GLAD = "(?:pleased|happy|excited|thrilled|delighted|proud|glad|writing)"
_TELL = (
    r"(?:announce|share|report|say|note|mention|point out|emphasi[sz]e|stress"
    r"|(?:inform|tell|remind) (?:you|everyone)(?: all)?|let (?:you|everyone)(?: all)? know)"
)
_ANNOUNCEMENT = re.compile(
    r"(?:(?:we|i)(?:(?: would|['’]d) (?:also |just )?like| (?:also |just )?(?:want|wanted|wish)"
    rf"|(?: are| am|['’]re|['’]m) (?:also |very |so |really )?{_GLAD}) to {_TELL}(?: today)?"
    r"|it(?: is|['’]s) (?:also )?(?:worth (?:noting|mentioning|pointing out)"
    rf"|(?:important|interesting) to (?:{_TELL}|remember))"
    r"|it should (?:also )?be (?:noted|mentioned|pointed out)|it goes without saying"
    r"|(?:please )?(?:note|be aware|be advised|(?:keep|bear) in mind)|the fact of the matter is"
    # "That" must open one whole clause: not "Note that number", nor "that ... and that ...".
    r") that,? (?!.*\b(?:and|but|or),? that\b)"
    rf"(?={_CLAUSE}|\d|\w+s |(?!{_AUXILIARY}).* {_AUXILIARY})",
    re.IGNORECASE,
)

_HESITATION = re.compile(
    # After a number, "um" and "hm" are units.
    r"(?:(?<![\w,])(?<!\d )(?:u[hm]+|erm|hm+|^U[hm]+|^Hm+|^Erm?)"
    r"|(?<=, )(?:er|you know|like(?! ?, \d))(?= ?,))(?P<comma> ?,)? (?=\w)"
)
_STUTTER = re.compile(r"(?<!\S)(the|an?|I|we|they|and|but|or|my|our) (?=(\1) )", re.IGNORECASE)
#: No comma belongs after the first of these, or before the second.
_LEADS_ON = re.compile(
    r"\b(?:the|an?|my|our|your|their|i|we|he|she|they|and|but|or|because|if|to|of|with|for|from|at"
    rf"|about|very|really|just|think|\w+['’](?:s|re|m|ll|ve)|{_AUXILIARY}){_COMMA}$",
    re.IGNORECASE,
)
_FOLLOWS_ON = re.compile(rf"{_AUXILIARY}|(?:to|of|that|\w+[^e]ed)\b")
_OPENS_WITH_PHRASE = re.compile(r"(?:if|when|once|after|before|since|in|on|at|for|with|by) ", re.I)
_INNER_CONNECTIVE = re.compile(
    r", (?:however|therefore|moreover|furthermore|nevertheless|meanwhile|on the other hand"
    r"|in fact|(?:in|by) contrast), "
)
_INNER_REMARK = re.compile(
    r", (?:of course|by the way|incidentally|needless to say|as you know"
    r"|as (?:mentioned|noted|discussed) (?:above|earlier|before)), "
)

_SURNAME = r"(?:(?:van|von|de|der|den) )*[A-ZÀ-Þ][^\W\d]+(?:[-'’][^\W\d]+)?"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Spring|Summer|Autumn|Fall|Winter)"
_WORK = (
    rf"(?!{_MONTH}(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\b){_SURNAME}"
    rf"(?:,? et\.? al\.?,?|(?:, {_SURNAME})*,? (?:and|&) {_SURNAME},?|,)"
    r" (?:19|20)\d\d[a-z]?(?:[,;] ?(?:19|20)\d\d[a-z]?)*(?:, pp?\. ?[\d–-]+)?"
)
_CITATION = re.compile(
    rf" ?[(\[](?:(?:see|e\.g\.|cf\.),? )?{_WORK}(?:; ?{_WORK})*[)\]]| \(#\d+(?:, #\d+)*\)"
)
_NUMBERED = r"\[[1-9]\d{0,2}(?:(?:, ?|[-–])[1-9]\d{0,2})*\]"
_NUMBERED_CITATION = re.compile(rf"(?: |(?<=[.,])){_NUMBERED}(?:,? ?{_NUMBERED})*(?![\w(\[])")
#: After these, numbers in square brackets are a value, or a work that the sentence speaks of.
_BEFORE_A_VALUE = re.compile(
    r"(?:list|array|vector|range|interval|shape|size|set|value|index|indices|input|output|sequence"
    r"|tuple|pair|point|result|return|yield|ref|reference|item|step|line|equation|note)s?",
    re.IGNORECASE,
)
_WORD_BEFORE = re.compile(r"(\w+)[.,)]?$")
_NEEDS_MORE = re.compile(r"\b(?:the|an?|in|on|at|by|of|to|from|with|as|see|is|are|and|or)$", re.I)
_ASIDE = re.compile(r" \(([^()]{1,200})\)(?![\w'’-])|( ?(?:—|--) ?| – )([^—–,;()]{1,200}?)\2")
#: How an aside opens if it only illustrates, describes or points elsewhere.
_ONLY_ADDS = re.compile(
    r"(?:e\.g\.|i\.e\.|for (?:example|instance)|such as|like|including|see|cf\.|which|who|formerly"
    r"|originally|previously|first \w+|an? \w+|the \w+|pictured|shown|described|discussed"
    r"|founded|built|born|based in|located)[ ,]"
    r"|(?:pictured|left|right|centre|center|above|below)$"
    r"|(?:Fig(?:ure|\.)|Table|Section|Appendix|Chapter) [\dA-Z][\w.]*$"
)


def opening(text: str, is_dangling: bool) -> Spans:
    for pattern in _OPENING_FILLER, _ANNOUNCEMENT, *([_CONNECTIVE] if is_dangling else []):
        if found := pattern.match(text):
            yield found.span()


def fillers(text: str) -> Spans:
    for found in _HESITATION.finditer(text):
        start, end = found.span()
        before = text[max(start - 30, 0) : start]
        is_midway = _LEADS_ON.search(before) or _FOLLOWS_ON.match(text, end)
        if found["comma"] and before.endswith(", ") and is_midway:
            # Both commas were there only for the filler.
            yield start - len(before) + len(before.rstrip(", ")), end - 1
        elif not before or before.endswith(" "):
            yield start, end
    for found in _STUTTER.finditer(text):
        # Not "a A grade", nor "in World War I I served".
        follows_a_name = re.search(r" [A-Z]\w* $", text[: found.start()])
        if found[2] in (found[1].lower(), "I") and not follows_a_name:
            yield found.span()


def remarks(text: str, is_dangling: bool) -> Spans:
    """Words between a sentence's first two commas, where the rest shows which commas to keep."""
    start = text.find(",")
    for pattern in _INNER_REMARK, *([_INNER_CONNECTIVE] if is_dangling else []):
        if start > 0 and (found := pattern.match(text, start)):
            if _OPENS_WITH_PHRASE.match(text):
                yield start, found.end() - len(", ")
            elif _FOLLOWS_ON.match(text, found.end()) or _LEADS_ON.search(text, 0, start + 2):
                yield start, found.end() - len(" ")


def citations(text: str, is_noun: Callable[[str], bool]) -> Spans:
    """Only after a noun or a clause: "as in (Lee, 2019)" and "extends [3]" need theirs."""
    for pattern in _CITATION, _NUMBERED_CITATION:
        for found in pattern.finditer(text):
            before = _WORD_BEFORE.search(text, max(found.start() - 40, 0), found.start())
            if not before or (
                pattern is _NUMBERED_CITATION and _BEFORE_A_VALUE.fullmatch(before[1])
            ):
                continue
            is_last = found.end() == len(text) and before[0].endswith(".")
            if is_last or before[0] == "al." or (before[0][-1] not in ".," and is_noun(before[1])):
                yield found.span()


def asides(text: str) -> Spans:
    for found in _ASIDE.finditer(text):
        inside = found[1] or found[3]
        if not found.start() or not _ONLY_ADDS.match(inside) or qualifies(inside):
            continue
        if found[1]:
            # "as in (Table 2)" needs it, and "an (already long) list" would be left with "an list".
            if not _NEEDS_MORE.search(text[: found.start()]):
                yield found.span()
        elif _FOLLOWS_ON.match(text, found.end()) and found[2].endswith(" "):
            yield found.start(), found.end() - 1
