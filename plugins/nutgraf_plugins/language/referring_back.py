"""The words by which a sentence leans on the one before it."""

import re

#: "This report" and the like name the text itself, or the present.
_ITSELF = (
    r"this (?:paper|article|work|study|report|document|book|chapter|post|guide|essay|note|rfc|pep"
    r"|proposal|specification|thesis|tutorial|talk|video|page|policy|release|version|repo|repository"
    r"|lesson|lecture|project|package|module|library|tool|example|sample|directory|folder|notice"
    r"|agreement|code of conduct|adr|year|quarter|month|week|morning|time)\b|these terms\b"
    r"|[这這](?:[篇里裡]|本书|[次个個]的?(?:会议|项目|示例|活动))|此(?:文|示例|页面)"
)
#: Openings that stand for something said earlier: "He", "This means", "Yes,", "他们".
_PRONOUN = (
    r"(?:(?:in|on|at|by|after|during|later) [^,]{1,20}, (?:he|she|they)"
    r"|he|she|they|his|her|their|its|them|those(?! who)|both (?:are|were|of)"
    r"|that|the (?:latter|former|same|other)"
    r"|(?:this|these) (?:is|are|was|were|has|have|had|will|would|can|could|may|might|should|must"
    r"|does|did|also|in|includes?|led|made|meant|\w+ly|\w+ed|(?<=this )\w+[^s\W]s)"
    r"|it(?!(?:'s| is| was| has been| seems| would be| can be| will be)(?: \w+){1,3} (?:to|that)\b)"
    r")\b|(?:a: )?(?:yes|no)[,.!]"
    r"|[他她它]|[这這](?![些个個种種一项項次类類款套份])|那[些个個样樣种種时時]|上面|その|これ|それ"
)
#: Openings that draw on, or turn against, what was just said: "However", "因此".
_CONNECTIVE = (
    r"(?:however|but|yet|therefore|thus|hence|consequently|nevertheless|nonetheless|instead(?! of)"
    r"|otherwise|similarly|likewise|conversely|as a result(?! of)|(?:in|by) contrast(?! to| with)"
    r"|for (?:example|instance)"
    r"|on the other hand|in other words|in (?:this|that) (?:case|way)|because of this|or|nor)\b"
    r"|因此|因而|所以|于是|於是|但|可是|然而|不过|不過|否则|否則|其中|对此|對此|为此|為此"
    r"|例如|比如|随后|隨後|也就是|しかし|例えば"
)
#: Openings that point back, but name what they point at: "This change", "该功能". The word that
#: points may be a little way in: "In these countries", "To do so", "在这种情况下". But after
#: "To solve this, we" comes a whole statement.
_DEMONSTRATIVE = (
    rf"(?![^,]*, (?:we|i) )(?:another|such|(?:to do|doing) so"
    rf"|(?:\w+ ){{0,4}}?(?!{_ITSELF})(?:this|these|of that))\b"
    rf"|[^，。 ]{{0,8}}?(?!{_ITSELF})(?:[这這]|(?<![应應活不])[该該]|上述)"
    r"|其[^他它实實中次余餘]|此[^外次]|以上.|[前后後二两兩]者"
)
#: Openings that only move on, after which a sentence mostly makes sense alone: "Also", "然后".
_CONTINUATION = (
    r"(?:and|so|then|still|meanwhile|finally|next|first(?:ly)?(?=,)|second(?:ly)?|third(?:ly)?|later|again"
    r"|moreover|furthermore|also|besides|additionally|in addition(?! to)"
    r"|specifically|in particular|indeed|in fact|to this end|well|yeah|uh|um)\b"
    r"|然后|然後|那么|那麼|其次|最后|最後|还有|并且|而|此外|另外|同时|同時|また"
)
_OPENING = re.compile(
    rf"\W*+(?!{_ITSELF})(?:(?:and |so,? |then,? )?"
    rf"(?:(?P<pronoun>{_PRONOUN})|(?P<connective>{_CONNECTIVE}))"
    rf"|(?P<demonstrative>{_DEMONSTRATIVE})|(?P<continuation>{_CONTINUATION}))"
)


def link_back(sentence: str) -> str | None:
    """How a sentence opens: on a "pronoun", "connective", "demonstrative" or "continuation"."""
    found = _OPENING.match(sentence[:60].lower().replace("’", "'"))
    return found.lastgroup if found else None
