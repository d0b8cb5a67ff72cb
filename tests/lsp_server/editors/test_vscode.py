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


def pane(page, title):
    """A view of the side bar, unfolded."""
    header = page.get_by_role("button", name=f"{title} Section")
    if header.get_attribute("aria-expanded") == "false":
        header.click()
    return page.locator(".pane").filter(has=header)


def pick_from_menu(page, title):
    page.get_by_role("menuitem", name=title).hover()
    page.keyboard.press("Enter")


def spaced(text):
    """In an editor, each space is a no-break space or the end of a wrapped line."""
    return re.compile(r"\s*".join(map(re.escape, text.split())))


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
        expect(pane(page, "Key Sentences")).to_contain_text("Keep the 😀 ferry.")
        expect(page.locator(".outline-tree").get_by_role("treeitem")).to_have_count(1)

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
        pick_from_menu(page, "Insert summary above")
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
        expect(page.locator(".quick-input-list")).to_contain_text("The later a sentence")
        choose(page, "last")
        expect(results).to_contain_text(spaced("Summary of notes.md, selection in line 3"))
        expect(results).to_contain_text(spaced("Drop that one"))

        desk.write(workspace, json.dumps({"nutgraf.ranker": "modelled:model=a"}))
        expect(page.locator(".notifications-toasts")).to_contain_text("cannot name a model")

    assert not (desk.home / "ran").exists()
    assert not (desk.home / "downloaded").exists()


def test_results_marks_and_the_workspace_in_vscode(desk):
    desk.write(desk.project / "travel" / "map.png", "no text")
    desk.write(desk.project / "plan.txt", "PLAN\n====\n\nKeep the plan. Drop the rest.\n")
    with vscode(desk) as page:
        groups = page.locator(".editor-group-container")
        text, results = groups.first.locator(".view-lines").first, groups.nth(1)
        toasts = page.locator(".notifications-toasts")

        # Before any text is open, a folder and a file together.
        pane(page, "Key Sentences")  # the window has read its extensions
        page.get_by_role("treeitem", name="travel").click(modifiers=["Control"])
        page.get_by_role("treeitem", name="plan.txt").click(modifiers=["Control"])
        page.get_by_role("treeitem", name="plan.txt").click(button="right")
        pick_from_menu(page, "Summarize files together")
        expect(text).to_contain_text(spaced("Keep the plan. (plan.txt)"))
        expect(text).to_contain_text("(trip.md)")
        run(page, "View: Close All Editors")

        page.get_by_role("treeitem", name="notes.md").dblclick()
        expect(text).to_contain_text("Harbour")
        run(page, "nutgraf: Summarize about…")
        expect(page.locator(".quick-input-title")).to_have_text("Summarize about")
        page.keyboard.type("ferry\n")
        expect(results).to_contain_text(spaced("Summary of notes.md, about “ferry”"))
        sentence = results.get_by_text(spaced("Keep the")).first
        sentence.click()
        page.keyboard.type("x")
        expect(page.locator(".monaco-editor-overlaymessage")).to_contain_text("read-only")
        page.keyboard.press("F12")
        expect(groups.first).to_have_class(re.compile(r"\bactive\b"))
        expect(page.locator("#status\\.editor\\.selection")).to_contain_text("Ln 3, Col 18")

        text.get_by_text("Harbour").click()
        run(page, "nutgraf: Summarize selection or section")
        expect(results).to_contain_text("请留下这句")
        results.locator(".view-lines").click()
        results.get_by_role("button", name="Shorter summary").click()
        expect(results).not_to_contain_text("请留下这句")

        text.get_by_text("Harbour").click()
        run(page, "nutgraf: Mark key sentences")
        expect(groups.first.locator("[class*=TextEditorDecorationType]")).to_have_count(2)
        expect(page.locator("#status\\.problems")).to_have_attribute("aria-label", "No Problems")

        page.keyboard.press("Control+End")
        page.keyboard.type("Keep the new pier.")
        run(page, "nutgraf: Summarize what changed")
        expect(results).to_contain_text(spaced("since it was saved Keep the new pier."))
        run(page, "nutgraf: Related notes")
        expect(results).to_contain_text(spaced("Trip (travel/trip.md)"))
        run(page, "Go to Symbol in Workspace")
        choose(page, "timetable")
        expect(text).to_contain_text("timetable")

        page.get_by_role("treeitem", name="log.md").dblclick()
        expect(text).to_contain_text("Drop")
        run(page, "nutgraf: Replace selection or section with summary")
        dialog = page.get_by_role("dialog").filter(has_text="Remove 240 of 246 words")
        dialog.get_by_role("button", name="Remove").click()
        expect(text).not_to_contain_text("Drop")
        expect(toasts).to_contain_text("removed 240 of 246 words")

        # Both outlines follow the settings with no typing, past a mistake too.
        page.get_by_role("treeitem", name="plan.txt").dblclick()
        views = pane(page, "Key Sentences"), pane(page, "Outline")
        workspace = desk.project / ".vscode" / "settings.json"
        for ranker, sentence in (("last", "Drop the rest."), ("lsat", "Keep the plan.")):
            desk.write(workspace, json.dumps({"nutgraf.ranker": ranker}))
            for view in views:
                expect(view).to_contain_text(sentence)
        expect(toasts).to_contain_text("the workspace's settings: unknown ranker 'lsat'")

        # Of two lengths only one is dropped, so the ranker beside them applies.
        lengths = {"nutgraf.sentences": 1, "nutgraf.words": 50}
        desk.write(workspace, json.dumps({"nutgraf.ranker": "last", **lengths}))
        expect(toasts).to_contain_text("one budget at a time")
        expect(views[0]).to_contain_text("Drop the rest.")

        results.get_by_text(spaced("Keep the harbour")).click(modifiers=["Control"])
        expect(text).to_contain_text("timetable")


def test_notebooks_and_the_explorers_selection_in_vscode(desk):
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": [source]}
        for source in ("Keep the first cell.", "Drop the second.", "Drop the third.")
    ]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    desk.write(desk.project / "study.ipynb", json.dumps(notebook))
    for name in ("map.png", "report.pdf"):
        desk.write(desk.project / name, "Keep out.")
    with vscode(desk) as page:
        editors = page.locator(".part.editor")
        together = page.get_by_role("menuitem", name="Summarize files together")

        def entry(name):
            return page.get_by_role("treeitem", name=name, exact=True)

        expect(pane(page, "Key Sentences")).to_be_visible()  # the window has read its extensions
        for name in ("report.pdf", "study.ipynb"):
            entry(name).click(button="right")
            expect(together).to_be_visible()
            page.keyboard.press("Escape")
            expect(together).to_be_hidden()

        entry("travel").click()
        expect(entry("trip.md")).to_be_visible()
        for name in ("map.png", "study.ipynb"):
            entry(name).click(modifiers=["Control"])
        entry("map.png").click(button="right")
        pick_from_menu(page, "Summarize files together")
        expect(page.locator(".notifications-toasts")).to_contain_text("passed over map.png")
        expect(editors).to_contain_text(spaced("Keep the first cell. (study.ipynb)"))
        expect(editors).to_contain_text("(trip.md)")
        run(page, "View: Close All Editors")
        expect(page.locator(".tab")).to_have_count(0)

        entry("study.ipynb").dblclick()
        expect(page.locator(".notebook-editor .markdown-cell-row")).to_have_count(len(cells))
        entry("notes.md").dblclick()
        editors.locator(".view-lines").get_by_text("Harbour").click()
        expect(open_actions(page)).to_contain_text("Summarize 2 open files together")
