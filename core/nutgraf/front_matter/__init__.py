"""The YAML or TOML that opens a page. Readers, edits and `describe` share this one definition."""

from nutgraf.front_matter.finding import FrontMatter, Title, find, title
from nutgraf.front_matter.tagging import tag_key, tags, with_keywords, with_tags
from nutgraf.front_matter.writing import fields, with_field

__all__ = [
    "FrontMatter",
    "Title",
    "fields",
    "find",
    "tag_key",
    "tags",
    "title",
    "with_field",
    "with_keywords",
    "with_tags",
]
