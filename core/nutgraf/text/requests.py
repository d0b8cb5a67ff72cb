"""Tells a query with a subject from a bare request for a summary: "Summarize the meeting"."""

import re

from nutgraf.corpus import Corpus
from nutgraf.text.lexicon import fold

# Both patterns read a query's words, in lower case, with a space between each two.
_REQUEST = re.compile(
    r"\b(?:summar(?:y|i[sz]e)|sum (?:\w+ )?up|tl ?dr|gist|overview|recap|takeaways|about$"
    r"|(?:main|key|important) (?:points?|ideas?|topics?)|what (?:happened|(?:was|is) discussed)"
    r"|discuss$|总结|概括|概述|摘要|归纳|要点|大意|主要 ?内容|(?:讲|说|讨论)[ 了的是些]*什么)\b"
)
_FOR_THE_WHOLE_TEXT = re.compile(
    r"\b(?:please|give|write|provide|tell|talk(?:ed)?|short|brief(?:ly)?|quick|whole|entire|overall"
    r"|following|meeting|discussion|conversation|call|transcript|document|file|text|article|paper"
    r"|page|post|report|story|book|chapter|passage|content|group|team"
    r"|请|帮|帮我|简要|简单|主要|整个|整篇|[这本]?[篇份次场]|全文|本文|篇?文章|文档|文件|报告|会议|内容)\b"
)


def has_subject(query: Corpus) -> bool:
    """Whether the query says what it is about, with more than stop words."""
    query = query.with_headings
    words = [query.spellings[form] for form in query.forms.tolist()]
    wording = " ".join(fold(words))
    if _REQUEST.search(wording):
        rest = _FOR_THE_WHOLE_TEXT.sub("", _REQUEST.sub("", wording)).split()
        if query.tokens.lexicon.stop_flags(query.tokens.lexicon.terms(rest)).all():
            return any(map(_is_acronym, words)) and not query.prose.text.isupper()
    # Alone or in capitals, a stop word is meant: "May", "the WHO".
    return not query.stop.all() or len(words) == 1 or any(map(_is_acronym, words))


def _is_acronym(word: str) -> bool:
    return len(word) > 1 and word.isupper() and word not in ("TL", "DR", "TLDR")
