"""The YAML or TOML that opens a page. Readers and edits share this one definition of it."""

from nutgraf.front_matter.finding import FrontMatter, Title, find, title

__all__ = ["FrontMatter", "Title", "find", "title"]
