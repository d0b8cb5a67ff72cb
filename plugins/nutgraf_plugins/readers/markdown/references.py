"""The titles of the sections to which a page's cross-references point."""

import re

_HEADING = re.compile(
    r"^(?:\((?P<target>[^()\n]++)\)=\s*?\n)?#{1,6} ++(?P<title>[^\r\n{]{1,200}+)"
    r"(?:\{ ?#(?P<id>[\w:-]++).*|\s{1,4}+:label:`(?P<label>[^`\n]++)`|\r?$)",
    re.MULTILINE,
)
_REFERENCE = re.compile(r"(?:\[\]\(#?|\\?@ref\(|@)?([^()]*+)")


def section_titles(text: str) -> dict[str, str]:
    """Each title as typed, by its label in MyST, Pandoc or d2l's books, and by its own words."""
    titles = {}
    for heading in _HEADING.finditer(text):
        title = heading["title"].strip()
        for label in ("-".join(title.lower().split()), *heading.group("target", "id", "label")):
            if label:
                titles[label] = title
    return titles


def label_in(reference: str) -> str:
    """The label in `@sec-fares`, `\\@ref(fares)` or `[](#fares)`. A bare one is as it was."""
    found = _REFERENCE.match(reference)
    return found[1] if found else reference
