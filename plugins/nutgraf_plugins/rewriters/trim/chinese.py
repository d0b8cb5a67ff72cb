"""What can go from a Chinese sentence. Each function yields spans of it."""

import re

from nutgraf_plugins.rewriters.trim.english import Spans
from nutgraf_plugins.rewriters.trim.safeguards import qualifies

_COMMA = "[，,] ?"
_SUBJECT = "(?:[我你您他她它咱]|大家|[这這该該])"
_CONNECTIVE = re.compile(
    "(?:此外|另外|除此之外|同[时時]|[与與]此同[时時]|然而|但是?|可是|不[过過]|因此|因而|所以[说說]?"
    "|[于於]是|而且|[并並]且|其次|再者|最[后後]|例如|比如[说說]?|[举舉][个個]例子|事[实實]上|另一方面"
    "|相反|也就是[说說]|[换換]句[话話][说說]|[换換]言之|[总總](?:而言)?之|[综綜]上(?:所述)?|那[么麼]"
    f"|然[后後]|[还還]有)呢?{_COMMA}"
    "|(?:此外|然而|但是(?!否)|因此|因而|而且|[并並]且|所以(?![然说說])|但(?![是凡愿願丁书書]))(?![，,呢而的])"
    f"|(?:另外|同[时時]|可是|不[过過]|[于於]是|那[么麼]|然[后後]|所以[说說]|而)(?={_SUBJECT})"
)
_OPENING_FILLER = re.compile(
    "(?:好的?|那[个個]|就是[说說]?|啊|哦|哎|唉|[对對]了|其[实實]|[当當]然|[说說][实實][话話]|怎[么麼][说說]呢"
    f"|[众眾]所周知|你知道[吗嗎]?)[呢啊]?{_COMMA}"
)
_ANNOUNCEMENT = re.compile(
    "(?:(?:在此，?)?我[们們]?(?:在此)?(?:(?:很|非常|十分)(?:高[兴興]|[荣榮]幸|自豪|激[动動])[地的]?|想要?|[谨謹])"
    "(?:[向跟和](?:大家|各位|您))?(?:宣[布佈]|(?:通知|告[诉訴]|提醒)(?:大家|各位|您))"
    "|(?:值得|需要)(?:注意|一提|指出|[说說]明|[强強][调調])的是|[请請]注意)[，,：:] ?"
)
_FILLER = re.compile(
    f"(?<![^，,])(?:[嗯呃]+|啊|那[个個]|就是[说說]|怎[么麼][说說]呢|你知道[吧吗嗎]){_COMMA}"
    "|[嗯呃]+(?![逆哼，,。])"
    f"|(?<![自忘])(我[们們]?|[这這那][个個]|就是|然[后後]|所以|因[为為])(?=\\1)"
)
_WORK = r"[^\W\d][^\d()（）；;]{1,30}[，,] ?(?:19|20)\d\d[a-z]?"
_CITATION = re.compile(
    # "文献[3]" and "见[3]" need their number, and "为[1,2]" is a value.
    r"(?<=[一-鿿。])(?<![献獻见見如在由据據于於和与與为為是即组組表间間围圍回值到])"
    r"(?:[\[［][1-9]\d{0,2}(?:[,，–-] ?[1-9]\d{0,2})*[\]］])+(?![(中的])"
    rf"|(?<=[一-鿿])(?<![见見如在由据據])[（(](?:{_WORK}(?:[；;] ?{_WORK})*|#\d+)[）)]"
)
_ASIDE = re.compile(r"(?<=\w) ?[（(]([^()（）]{1,100})[）)]")
#: How an aside opens if it only illustrates, describes or points elsewhere.
_ONLY_ADDS = re.compile(
    "例如|比如|譬如|如[图圖表下上]|如.*(?:、|等$)|[详詳参參]?[见見]|即(?![使便将將])|也就是|包括|原名"
    r"|位[于於]|(?:成立|始建|建)[于於]|一[种種家款]|[图圖表] ?\d[\d.-]*$"
)


def opening(text: str, is_dangling: bool) -> Spans:
    for pattern in _OPENING_FILLER, _ANNOUNCEMENT, *([_CONNECTIVE] if is_dangling else []):
        if found := pattern.match(text):
            yield found.span()


def fillers(text: str) -> Spans:
    return (found.span() for found in _FILLER.finditer(text))


def citations(text: str) -> Spans:
    return (found.span() for found in _CITATION.finditer(text) if not qualifies(found[0]))


def asides(text: str) -> Spans:
    for found in _ASIDE.finditer(text):
        if _ONLY_ADDS.match(found[1]) and not qualifies(found[1]):
            yield found.span()
