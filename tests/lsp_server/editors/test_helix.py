import json
import re

from lsp_server.client import wait_until
from lsp_server.editors.harness import REPLACED, TEXT, WITH_TLDR, Terminal, program


def titles_in(log):
    answer = re.search(r'<- (\{.*"refactor.rewrite".*\})', log)
    return answer and [action["title"] for action in json.loads(answer[1])["result"]]


def test_helix(desk):
    desk.install("helix/languages.toml", ".config/helix/languages.toml")
    log = desk.home / "helix.log"
    with Terminal(desk, program("hx"), "-v", "--log", log, "notes.md") as helix:

        def act(keys, title):
            """The menu shows only its first lines, so the log says where the action stands."""
            listed = len(log.read_text("utf-8"))
            helix.press(*keys, "Space", "a")
            helix.wait_for("Show keywords")
            titles = wait_until(lambda: titles_in(log.read_text("utf-8")[listed:]), helix.screen)
            helix.press(*["C-n"] * titles.index(title), "Enter")

        def save(expected):
            helix.enter(":w")
            desk.wait_for_notes(expected, helix.screen)

        helix.wait_for("Harbour notes")
        wait_until(lambda: "textDocument/didOpen" in log.read_text("utf-8"), helix.screen)

        act("3Gx", "Replace selection with summary")
        helix.wait_for("words from the selection")
        save(REPLACED)
        helix.press("u")
        save(TEXT)

        act("gg", "Insert summary of whole document")
        helix.wait_for("TL;DR")
        save(WITH_TLDR)
        helix.press("u")

        helix.press("gg", "Space", "k")
        helix.wait_for("1 min read")
        helix.press("3G", "fy", "Space", "k")
        helix.wait_for("keyword #1 of 1")

        act("gg", "Mark key sentences")
        helix.wait_for("●   3")
        helix.press("Space", "s")
        helix.wait_for("Harbour notes — Keep the")
        helix.press("C-c")
        helix.wait_until_gone("Harbour notes — Keep the")
        act("3Gx", "Summarize selection")
        helix.wait_for("Summary of notes.md")
        helix.enter(":wonly")
        helix.press("3G", "g", "d")
        helix.wait_for("The last paragraph stays")

        helix.press("%", "s")
        helix.enter("ferry")
        act([], "Summarize document about “ferry”")
        helix.wait_for("about “ferry”")
        helix.enter(":buffer-close")
        helix.press("Space", "S")
        helix.press(*"timetable")
        helix.wait_for("timetable — Trip")
