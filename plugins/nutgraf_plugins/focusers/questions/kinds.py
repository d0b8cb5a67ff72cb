"""What kind of answer a question asks for, and the words by which a sentence offers one."""

from enum import IntEnum

import numpy as np

from nutgraf import Corpus, WordColumn
from nutgraf.arrays import Ints
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.focusers.questions.keys import is_chinese


class Kind(IntEnum):
    TIME = 0
    AMOUNT = 1
    PERSON = 2
    PLACE = 3
    REASON = 4
    MANNER = 5
    NAME = 6
    DEFINITION = 7
    THING = 8
    YES_OR_NO = 9
    #: No question at all, but keywords or a request: "fares", "the price of fish".
    SUBJECT = 10


# In this order, so that "how many" is not taken for "how", nor "what year" for "what".
_ASKED_BY = {
    Kind.TIME: r"^(?:\w+ )?when\b(?! (?:should|not|to use)\b)|\bwhen$"
    r"|\b(?:what|which) (?:\w+ )?(?:year|date|day|month|time|century|decade|period|era)\b"
    r"|\b(?:deadline|date)\b"
    r"|何时|时候|时间|哪一?[年天月]|何年|几[年月号点]|日期|年代|[么个几](?:世纪|时期)",
    Kind.AMOUNT: r"\bhow (?:many|much|long|old|far|large|big|tall|high|often|fast|deep|wide)\b"
    r"|\b(?:percent\w*|number|amount|rate|ratio|size|population|costs?|price|age|proportion)\b"
    r"|多少|几(?![乎何])|多[大长久高远重宽深]|百分|比例|人口|面积|价格",
    Kind.REASON: r"\b(?:why|causes?|caused|reasons?|purpose)\b"
    r"|为[什甚]么|为何(?!$)|原因|目的|因何|导致",
    Kind.PERSON: r"^(?:\w+ )?who(?:m|se)?\b|\bwhom?$|谁|哪一?位|何人|[什甚]么人",
    Kind.PLACE: r"^(?:\w+ )?where\b|\bwhere$|\b(?:what|which) (?:\w+ )?(?:country|city|state|county"
    r"|region|town|place|continent|area)\b|哪里|哪儿|何处|何地|地方|在哪|位于"
    r"|哪一?[个座]?(?:国|城市|地|省|县|州)",
    Kind.NAME: r"\b(?:called|named?|known as|term|stands? for|acronym)\b"
    r"|叫|名字|名称|称为|别名|[又简]称",
    Kind.MANNER: r"\bhow\b|如何|怎[么样]",
    Kind.DEFINITION: r"^what(?:'s| is| are| was| were) (?:an? |the )?[\w'-]+(?: [\w'-]+){0,2}$"
    r"|\b(?:means?|meaning|defin\w+)\b|^什么是|^[^的]{1,12}是什么$|意思|定义|指什么",
    Kind.THING: r"\b(?:what|which)\b|什么|甚么|哪|何",
    Kind.YES_OR_NO: r"^(?:do|does|did|is|are|was|were|can|could|will|would|should|has|have|if)\b"
    r"|是否|能否|吗$",
}
_PATTERNS = {kind: compile_on_first_use(pattern) for kind, pattern in _ASKED_BY.items()}


def kind_of(wording: str) -> Kind:
    """`wording` is a question's words in lower case, with no punctuation."""
    if not wording.isascii() and any(map(is_chinese, wording)):
        wording = wording.replace(" ", "")
    return next((kind for kind, each in _PATTERNS.items() if each.search(wording)), Kind.SUBJECT)


# Each matches a whole word, as it is written.
_CLUES = {
    Kind.TIME: r"(?:1\d|20)\d\ds?|\d+(?:st|nd|rd|th|:\d\d)|January|February|March|April|May|June"
    r"|July|August|September|October|November|December|[A-Z][a-z]+day|centur(?:y|ies)|BCE?"
    r"|years|months|weeks|days|midnight|noon|.?[年月]|年.|日|世纪|时期",
    Kind.AMOUNT: r"(?!(?:1\d|20)\d\d$)\d.*|(?i:two|three|four|five|six|seven|eight|nine|ten|eleven"
    r"|twelve|\w+teen|(?:twen|thir|for|fif|six)ty.*|hundreds?|thousands?|[mb]illions?|half|dozens?)"
    r"|[两二三四五六七八九十百千万亿].*",
    Kind.REASON: r"(?i:because|due|owing|since|reasons?|caus\w+|result\w*|order|purposes?)"
    r"|因为?|由于|原因|为了|导致|所以|因此|以便|目的|故",
    Kind.PERSON: r"[A-Z][a-z]+|由|(?=...).*[斯尔德克特尼姆].*"
    r"|[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾萧董袁潘蒋蔡杜叶苏魏吕沈姚卢]..",
    Kind.PLACE: r"in|at|near|from|located|(?:north|south|east|west)\w*"
    r"|位于|地处|分布|.*[省市县国州区镇村岛]|[东南西北]+部",
    Kind.NAME: r"called|named?|known|termed|referred|[A-Z]{2,}s?|.?称.?|.?名.?|叫做?",
    Kind.MANNER: r"by|through|using|via|通过|利用|采用|方式|方法",
    Kind.DEFINITION: r"is|are|refers|means|defined|是|指|一种|一个",
}
_CLUE_PATTERNS = [compile_on_first_use(_CLUES[Kind(number)]) for number in range(len(_CLUES))]
_ANY_CLUE = compile_on_first_use("|".join(_CLUES.values()))
#: The first so many kinds have clues.
KINDS_WITH_CLUES = len(_CLUES)


def _bits_of(word: str) -> int:
    if not _ANY_CLUE.fullmatch(word):  # as with most words
        return 0
    return sum([1 << kind for kind, each in enumerate(_CLUE_PATTERNS) if each.fullmatch(word)])


_CLUE_BITS = WordColumn(lambda words: list(map(_bits_of, words)), np.int16)


def clue_bits(corpus: Corpus) -> Ints:
    """For each form of the corpus, a number whose bit n says that it is a clue to kind n."""
    return corpus.of_forms(_CLUE_BITS)
