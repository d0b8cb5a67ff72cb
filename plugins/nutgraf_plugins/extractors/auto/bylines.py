"""Finds the reporters, editors and outlets that a news item credits, and lists of people."""

import re

from nutgraf import fold
from nutgraf.patterns import compile_on_first_use
from nutgraf_plugins.language.tagging import of_classes, tagger
from nutgraf_plugins.language.word_kinds import Kind, kinds_of

#: A start and an end in the prose.
Span = tuple[int, int]

#: The commonest Chinese surnames, without those that are function words too, such as 于 and 向.
SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭肖田董潘袁蔡蒋余杜叶程魏苏吕丁任卢"
    "姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔"
    "汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕"
    "靳張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蕭蔣葉蘇呂盧鍾譚陸賴莊"
)

#: jieba knows these words as people's names, or not at all.
MAY_BE_A_NAME = of_classes("nr", "unknown")

#: In Chinese text this is as good as the range of Chinese characters, which is slow to compile.
_WIDE_LETTER = r"[^\W\d\x00-\xff]"
_ROLES = "记者|記者|通讯员|通訊員|实习生|實習生|责任编辑|責任編輯|责编"
_NO_ROLE = rf"(?:(?!{_ROLES})[\w·])"
_LABELS = "来源|來源|图源|编辑|編輯|校对|摄影|攝影"
# Every branch opens on a fixed character, which lets the search pass quickly over all others.
_CHINESE_CREDIT = compile_on_first_use(
    rf"(?:{_ROLES})(?:[^\n（）()，。]{{2,16}}(?=[）)】\]])|(?:[ :：]?[{SURNAMES}]\w\w?)+)?"
    rf"|(?:{_LABELS})(?:[:：/／|丨] ?{_NO_ROLE}{{2,8}}|(?<=[辑对影])[{SURNAMES}]\w\w?)"
    rf"|[文图圖][/／|丨] ?{_NO_ROLE}{{2,6}}"
    r"|[电電讯訊](?<=[日报報网網端快][电電讯訊])(?![问問息视視话話力脑腦])"
    r"(?:[（(][^\n（）()]{2,12}[）)])?"
)
#: What may stand before a credit: an outlet's name, or a dateline such as 新华社南宁5月9日.
_OUTLET = compile_on_first_use(
    rf"{_WIDE_LETTER}{{1,4}}(?:报|報|网|網|社|台|新闻|新聞|周刊|客户端|媒体)快?$"
    rf"|{_WIDE_LETTER}{{0,8}}\d{{1,2}}月\d{{1,2}}日$"
)
_LONGEST_OUTLET = 14
# "LONDON (Reuters) - The…". An acronym starts like the words before it, and is no agency.
_AGENCY = re.compile(
    r"(?:(?P<initial>[A-Z])[\w ,.'-]{1,40})?\((?!(?P=initial))(?P<agency>[A-Z][\w .]{1,20})\)"
    r"""(?: ?(?:--?|[–—]) ?)?[A-Z"“'\d]"""
)
#: The rest of a line, if that is a list of short items.
_LIST = compile_on_first_use(r"(?:(?:[\w .'-]{2,24}[,;]|\w{2,6}[，、；]) ?)++[\w .'-]{2,40}。?\n")
_BETWEEN_ITEMS = compile_on_first_use("[,;，、；]| and ")


def lists_people(text: str, start: int) -> bool:
    """Whether the rest of the line lists three items or more, most of them names of people."""
    if not (line := _LIST.match(text, start)):
        return False
    items = [words[0] for item in _BETWEEN_ITEMS.split(line[0]) if (words := item.split())]
    folded = fold(items)
    kinds, classes = kinds_of(folded), tagger().classify(folded)
    if Kind.PERSON in kinds and items[0][0] < "\u3005":
        # One known name vouches for the unknown words beside it.
        are_names = [kind in (Kind.UNLISTED, Kind.PERSON) for kind in kinds]
    else:
        are_names = [
            len(item) <= 3 and item[0] in SURNAMES and MAY_BE_A_NAME[its_class]
            for item, its_class in zip(items, classes, strict=True)
        ]
    return len(items) > 2 and 2 * sum(are_names) > len(items)


def chinese_bylines(text: str) -> list[Span]:
    spans = []
    for credit in _CHINESE_CREDIT.finditer(text):
        start, end = credit.span()
        outlet = _OUTLET.search(text, max(start - _LONGEST_OUTLET, 0), start)
        # A reporter with neither a name nor an outlet may be what the text is about.
        if outlet or credit[0] not in _ROLES.split("|"):
            spans.append((outlet.start() if outlet else start, end))
    return spans


def agencies(text: str, source_starts: list[int]) -> list[Span]:
    """The agency in the dateline with which a source opens."""
    datelines = (_AGENCY.match(text, start) for start in source_starts)
    return [each.span("agency") for each in datelines if each]
