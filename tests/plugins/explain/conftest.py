import shutil

import pytest
from playwright.sync_api import sync_playwright

from availability import unavailable
from nutgraf.cli.main import main

_DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not path:
        unavailable("Chromium is not on PATH; .ci/install-editors installs it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_tab(browser, tmp_path):
    """Opens tabs that must log no error, and ask for nothing but page.html."""
    own, tabs, noise = (tmp_path / "page.html").as_uri(), [], []

    def new_tab(phone=False):
        tab = browser.new_page(**(_PHONE if phone else _DESKTOP))
        tab.on("console", lambda message: noise.append(message.text))
        tab.on("pageerror", lambda error: noise.append(error.message))
        tab.on("request", lambda request: request.url == own or noise.append(request.url))
        tabs.append(tab)
        return tab

    yield new_tab
    for tab in tabs:
        tab.close()
    assert noise == []


@pytest.fixture
def write_page(tmp_path):
    """Runs the command on a file, or on a text saved under `name`, and gives the page's address."""

    def write_page(source, *options, name="text.md"):
        if isinstance(source, str):
            (tmp_path / name).write_text(source, "utf-8")
            source = tmp_path / name
        output = tmp_path / "page.html"
        assert main(["explain", str(source), *map(str, options), "-o", str(output)]) == 0
        return output.as_uri()

    return write_page


@pytest.fixture
def explain(new_tab, write_page):
    def explain(source, *options, name="text.md", phone=False):
        tab = new_tab(phone)
        tab.goto(write_page(source, *options, name=name))
        return tab

    return explain
