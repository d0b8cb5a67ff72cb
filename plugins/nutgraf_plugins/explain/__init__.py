"""One self-contained web page that shows a summary, and why its sentences were chosen."""

from nutgraf_plugins.explain.page import render_page
from nutgraf_plugins.explain.request import Request

__all__ = ["Request", "render_page"]
