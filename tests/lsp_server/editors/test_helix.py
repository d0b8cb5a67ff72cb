import json
import re

from lsp_server.client import wait_until
from lsp_server.editors.harness import REPLACED, TEXT, WITH_TLDR, Terminal, program


def titles_in(log):
    answer = re.search(r'<- (\{.*"refactor.rewrite".*\})', log)
    return answer and [action["title"] for action in json.loads(answer[1])["result"]]


class Helix(Terminal):
    def __init__(self, desk):
        desk.install("helix/languages.toml", ".config/helix/languages.toml")
        self._log = desk.home / "helix.log"
        super().__init__(desk, program("hx"), "-v", "--log", self._log, "notes.md")

    def log(self):
        return self._log.read_text("utf-8")

    def wait_for_server(self):
        self.wait_for("Harbour notes")
        wait_until(lambda: "textDocument/didOpen" in self.log(), self.screen)

    def act(self, keys, title):
        """The menu shows only its first lines, so the log says where the action stands."""
        listed = len(self.log())
        self.press(*keys, "Space", "a")
        self.wait_for("Show keywords")
        titles = wait_until(lambda: titles_in(self.log()[listed:]), self.screen)
        self.press(*["C-n"] * titles.index(title), "Enter")


def test_helix(desk):
    with Helix(desk) as helix:

        def save(expected):
            helix.enter(":w")
            desk.wait_for_notes(expected, helix.screen)
            # Until Helix has noted its own save, it takes the new file for another program's.
            helix.wait_for("written")

        helix.wait_for_server()

        helix.act("3Gx", "Replace selection with summary")
        helix.wait_for("words from the selection")
        save(REPLACED)
        helix.press("u")
        save(TEXT)

        helix.act("gg", "Insert summary of whole document")
        helix.wait_for("TL;DR")
        save(WITH_TLDR)
        helix.press("u")

        helix.press("gg", "Space", "k")
        helix.wait_for("1 min read")
        helix.press("3G", "fy", "Space", "k")
        helix.wait_for("keyword #1 of 1")

        helix.act("gg", "Mark key sentences")
        helix.wait_for("●   3")
        helix.press("Space", "s")
        helix.wait_for("Harbour notes — Keep the")
        helix.press("C-c")
        helix.wait_until_gone("Harbour notes — Keep the")
        helix.act("3Gx", "Summarize selection")
        helix.wait_for("Summary of notes.md")
        helix.enter(":wonly")
        helix.press("3G", "g", "d")
        helix.wait_for("The last paragraph stays")

        helix.press("%", "s")
        helix.enter("ferry")
        helix.act([], "Summarize document about “ferry”")
        helix.wait_for("about “ferry”")
        helix.enter(":buffer-close")
        helix.press("Space", "S")
        helix.press(*"timetable")
        helix.wait_for("timetable — Trip")


def test_a_message_outlasts_the_end_of_progress_in_helix(desk):
    desk.write(desk.project / "nutgraf.toml", 'ranker = "gated"')
    with Helix(desk) as helix:
        helix.wait_for_server()
        helix.act("gg", "Mark key sentences")
        helix.wait_for("is slow")
        helix.act("gg", "Summarize what changed")
        helix.wait_for("no sentence has changed")
        (desk.project / "go").touch()
        assert "no sentence has changed" in helix.wait_for("●   3")
