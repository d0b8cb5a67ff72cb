"""The words by which a sentence leans on the one before it."""

import re

from nutgraf import fold

#: Openings that stand for something said earlier: "He", "These", "他们".
_PRONOUN = (
    r"(?:(?:in|on|at|by|after|during|later) [^,]{1,20}, (?:he|she|they)"
    r"|he|she|they|his|her|their|its|them|these|those(?! who)|such|both (?:are|were|of)"
    r"|that|the (?:latter|former|same|other)|another"
    r"|this(?! (?:paper|article|work|study|report|document|book|chapter|post|guide|essay|note"
    r"|rfc|pep|proposal|specification|thesis|tutorial|talk|video|year|month|week"
    r"|morning|project)\b)"
    r"|it(?!(?:'s| is| was| has been| seems| would be| can be| will be)(?: \w+){1,3} (?:to|that)\b)"
    r")\b"
    r"|[他她它]|[这這](?!篇|本书|[次个個](?:会议|项目))|那[些个個样樣种種时時]|上面|その|これ|それ"
)
#: Openings that draw on, or turn against, what was just said: "However", "因此".
_CONNECTIVE = (
    r"(?:however|but|yet|therefore|thus|hence|consequently|nevertheless|nonetheless|instead(?! of)"
    r"|moreover|furthermore|also|besides|otherwise|similarly|likewise|conversely|additionally"
    r"|as a result(?! of)|(?:in|by) contrast(?! to| with)|in addition(?! to)"
    r"|for (?:example|instance)"
    r"|on the other hand|in other words|in (?:this|that) (?:case|way)|because of this|or|nor)\b"
    r"|因此|因而|所以|于是|於是|但|可是|然而|不过|不過|而且|而|此外|另外|同时"
    r"|同時|否则|否則|其中|对此|對此|为此|為此"
    r"|例如|比如|随后|隨後|也就是|しかし|例えば|また"
)
#: Openings that only move on, after which a sentence mostly makes sense alone: "And", "然后".
_CONTINUATION = (
    r"(?:and|so|then|still|meanwhile|finally|next|second(?:ly)?|third(?:ly)?|later|again"
    r"|specifically|in particular|indeed|in fact|to this end|well|yeah|uh|um)\b"
    r"|然后|然後|那么|那麼|其次|最后|最後|该|該|上述|还有|并且"
)
_OPENING = re.compile(
    rf"\W*+(?:(?:and |so,? |then,? )?(?:(?P<pronoun>{_PRONOUN})|(?P<connective>{_CONNECTIVE}))"
    rf"|(?P<continuation>{_CONTINUATION}))"
)


def link_back(sentence: str) -> str | None:
    """How a sentence opens: on a "pronoun", a "connective", a "continuation", or none of them."""
    found = _OPENING.match(fold([sentence[:60]])[0])
    return found.lastgroup if found else None
