"""Builds the .vsix, installs it in code-server, and drives that in Chromium."""

import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress

from playwright.sync_api import expect, sync_playwright

from lsp_server.client import PATIENCE, wait_until
from lsp_server.editors.harness import PATH, REPLACED, SET_UPS, TEXT, WITH_TLDR, absent, program

USER_SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "telemetry.telemetryLevel": "off",
}
OFFLINE = [
    *("--disable-background-networking", "--disable-component-update", "--disable-quic"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def vscode(desk, user_settings=USER_SETTINGS, **page_options):
    """A browser page that shows the desk's project, with the extension installed."""
    code_server, chromium, npm = map(program, ("code-server", "chromium", "npm"))
    if not (SET_UPS / "vscode" / "node_modules").is_dir():
        absent("the extension's build tool")
    package, data, log = (desk.home / name for name in ("nutgraf.vsix", "data", "code-server.log"))
    build = [npm, "run", "package", "--", "--out", package]
    subprocess.run(build, cwd=SET_UPS / "vscode", env={**os.environ, "PATH": PATH}, check=True)

    desk.write(data / "User" / "settings.json", json.dumps(user_settings))
    # With VSCODE_CLI, it keeps our PATH and does not take a login shell's.
    environment = {**desk.environment, "EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    command = [code_server, "--user-data-dir", data, "--extensions-dir", desk.home / "extensions"]
    subprocess.run([*command, "--install-extension", package], env=environment, check=True)
    command += ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-workspace-trust"]
    command += ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
    with log.open("w") as output:
        server = subprocess.Popen(command, env=environment, stdout=output, start_new_session=True)
    try:
        address = wait_until(lambda: re.search(r"http://[\d.:]+/", log.read_text()), log.read_text)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
            page = browser.new_page(**page_options)
            page.set_default_timeout(PATIENCE * 2000)
            expect.set_options(timeout=PATIENCE * 1000)
            page.goto(f"{address[0]}?folder={desk.project}")
            yield page
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait()


def choose(page, text):
    """Pick from the list that is open at the top of the window."""
    page.locator(".quick-input-widget input").press_sequentially(text)
    expect(page.locator(".quick-input-list .focused")).to_contain_text(text)
    page.keyboard.press("Enter")


def run(page, command):
    page.keyboard.press("F1")
    expect(page.locator(".quick-input-widget input")).to_have_value(">")
    choose(page, command)


def open_actions(page):
    """VS Code's own look for actions, just after a selection, can cancel the one asked for."""
    menu = page.locator(".action-widget").first

    def opens():
        page.keyboard.press("Control+.")
        with suppress(AssertionError):
            expect(menu).to_be_visible(timeout=5000)
        return menu.is_visible()

    wait_until(opens)
    return menu


def test_vscode(desk):
    # A stranger's folder tries to choose the server. Its other settings are welcome.
    desk.write(theirs := desk.project / "theirs.sh", f"#!/bin/sh\ntouch {desk.home}/ran\n")
    theirs.chmod(0o755)
    workspace = desk.project / ".vscode" / "settings.json"
    words = {"nutgraf.extractor": "fixed:words=ferry,paragraph"}
    desk.write(workspace, json.dumps({"nutgraf.serverPath": str(theirs), **words}))

    with vscode(desk) as page:
        text = page.locator(".editor-group-container .view-lines").first
        results = page.locator(".editor-group-container").nth(1)

        def select_paragraph():
            text.get_by_text("Harbour").click()
            for key in ("Control+Home", "ArrowDown", "ArrowDown", "Shift+End"):
                page.keyboard.press(key)

        def save(expected):
            page.keyboard.press("Control+s")
            desk.wait_for_notes(expected, text.inner_text)
            expect(page.locator(".tab.dirty")).to_have_count(0)

        page.get_by_role("treeitem", name="notes.md").dblclick()
        page.get_by_role("button", name="Outline Section").click()
        outline = page.locator(".outline-tree")

        def outline_has_key_sentence():
            # Beside the built-in Markdown outline, ours may arrive folded.
            folded = outline.get_by_role("treeitem", name="nutgraf", expanded=False)
            if folded.count():
                folded.locator(".monaco-tl-twistie").click()
            return "Keep the 😀 ferry." in outline.inner_text()

        wait_until(outline_has_key_sentence, outline.inner_text)

        select_paragraph()
        menu = open_actions(page)
        expect(menu).to_contain_text("Replace selection with summary")
        while "Replace selection" not in menu.locator(".focused").inner_text():
            page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        expect(text).not_to_contain_text("Drop")
        save(REPLACED)
        page.keyboard.press("Control+z")
        save(TEXT)

        select_paragraph()
        page.keyboard.press("Shift+F10")
        page.get_by_role("menuitem", name="nutgraf").hover()
        page.get_by_role("menuitem", name="Insert summary above").hover()
        page.keyboard.press("Enter")
        expect(text).to_contain_text("TL;DR")
        save(WITH_TLDR)
        page.keyboard.press("Control+z")

        page.keyboard.press("Control+Home")
        run(page, "Show or Focus Hover")
        hover = page.locator(".monaco-hover:not(.hidden)").first
        expect(hover).to_contain_text("1 min read")
        expect(hover).to_contain_text("Keywords: ferry, paragraph")

        select_paragraph()
        run(page, "nutgraf: Summarize with…")
        expect(page.locator(".quick-input-title")).to_have_text("Summarize with")
        choose(page, "last")
        expect(results).to_contain_text(re.compile(r"Summary\sof\snotes.md"))
        expect(results).to_contain_text(re.compile(r"Drop\sthat\sone"))

        desk.write(workspace, json.dumps({"nutgraf.ranker": "modelled:model=a"}))
        expect(page.locator(".notifications-toasts")).to_contain_text("cannot name a model")

    assert not (desk.home / "ran").exists()
    assert not (desk.home / "downloaded").exists()
