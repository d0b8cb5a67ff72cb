"""One self-contained web page that shows why sentences were chosen."""

from nutgraf_plugins.explain.page import render_page

__all__ = ["render_page"]
