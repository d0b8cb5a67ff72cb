"""The tags that a site already uses, and those that suit one of its pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from nutgraf import Corpus, Keyword, NutgrafError, Pipeline, files, front_matter
from nutgraf.front_matter import tag_key
from nutgraf_plugins.commands.describe.layout import Root
from nutgraf_plugins.commands.describe.page import Page, is_page

_VAULT_TAG = re.compile(r"(?!\d+$)[\w/-]+")
#: In a vault, a tag may also stand in the text. Code is matched only to be passed over.
_TAG_IN_TEXT = re.compile(r"(?s:```.*?(?:```|\Z))|`[^`\n]*+`|(?<!\S)#([^\W\d][\w/-]*+)")
#: How many keywords to consider for each tag that is wanted.
_CANDIDATES_A_TAG = 4
_SPANS_COMPARED = 50


class Site:
    """The named pages, and the others of their sites."""

    def __init__(self, roots: dict[Path, Root | None], encoding: str | None) -> None:
        """`roots` has each named page with its site."""
        programs = {root.program for root in roots.values() if root}
        self._is_vault = "Obsidian" in programs
        pages = {path.resolve() for path in (*roots, *_neighbours(roots))}
        uses = Counter(tag for path in sorted(pages) for tag in _tags_of(path, programs, encoding))
        if self._is_vault:
            uses = Counter({tag: count for tag, count in uses.items() if _VAULT_TAG.fullmatch(tag)})
        #: The commonest spelling of each tag, by its key. "travel/ferries" is about ferries.
        self._spellings = {
            tag_key(tag.rpartition("/")[2] or tag if self._is_vault else tag): tag
            for tag, _ in reversed(uses.most_common())
        }
        spaced, hyphened = (sum(mark in tag for tag in uses) for mark in " -")
        self._joins_words = self._is_vault or hyphened > spaced
        self._is_lower_case = any(map(str.islower, uses)) and all(t == t.lower() for t in uses)

    def tags_for(
        self, corpus: Corpus, count: int, pipeline: Pipeline, controls: dict[str, Any]
    ) -> list[str]:
        """First the site's tags that the page is about, and then keywords in the site's style."""
        keywords = pipeline.keywords(corpus, count=count * _CANDIDATES_A_TAG, **controls)
        used = []
        if keywords and self._spellings and "vocabulary" not in controls:
            used = pipeline.keywords(corpus, count=count, vocabulary=self._spellings, **controls)
        # A tag that is only mentioned in passing says nothing about the page.
        apt = [tag for tag in used if len(tag.spans) > 1 or _overlaps(tag, keywords)]
        chosen: list[Keyword] = []
        tags: dict[str, str] = {}
        for keyword in [*apt, *keywords]:
            key = tag_key(keyword.text)
            tag = self._spellings.get(key) or self._styled(keyword.text)
            if "vocabulary" in controls and not self._is_vault:
                tag = keyword.text  # the user has spelt it
            is_valid = not self._is_vault or _VAULT_TAG.fullmatch(tag)
            if is_valid and (keyword in apt or not _overlaps(keyword, chosen)):
                chosen.append(keyword)
                tags.setdefault(key, tag)
        return list(tags.values())[:count]

    def _styled(self, keyword: str) -> str:
        tag = keyword.lower() if self._is_lower_case else keyword
        return tag.replace(" ", "-") if self._joins_words else tag


def _overlaps(keyword: Keyword, others: Sequence[Keyword]) -> bool:
    """Whether it shares its place in the text with another, as `ferry` and `night ferries` do."""
    own = keyword.spans[:_SPANS_COMPARED]
    theirs = [span for other in others for span in other.spans[:_SPANS_COMPARED]]
    return any(one.start < other.end and other.start < one.end for one in own for other in theirs)


def _neighbours(roots: dict[Path, Root | None]) -> Iterator[Path]:
    """The pages of each page's site, or of its folder alone if it is in none."""
    for root in set(filter(None, roots.values())):
        with suppress(NutgrafError):
            pages = filter(is_page, files.list_folder(root.folder).files)
            yield from (path for path in pages if not root.is_no_page(path))
    for folder in {path.parent for path, root in roots.items() if not root}:
        with suppress(OSError):
            yield from (path for path in folder.iterdir() if is_page(path) and path.is_file())


def _tags_of(path: Path, programs: set[str], encoding: str | None) -> list[str]:
    try:
        text = Page.read(path, encoding).text
        tags = front_matter.tags(text)
    except NutgrafError:  # a faulty page is reported when its own turn comes
        return []
    if "Jekyll" in programs and len(tags) == 1 and tags != front_matter.fields(text)["tags"]:
        tags = tags[0].split()  # it takes a text for a list of words
    if "Obsidian" in programs:
        tags = [tag.removeprefix("#") for tag in tags] + _TAG_IN_TEXT.findall(text)
    return [tag for tag in tags if tag.strip()]
