from lsp_server.client import wait_until
from lsp_server.editors.harness import REPLACED, TEXT, WITH_TLDR, Terminal, program


def test_helix(desk):
    desk.install("helix/languages.toml", ".config/helix/languages.toml")
    log = desk.home / "helix.log"
    with Terminal(desk, program("hx"), "-v", "--log", log, "notes.md") as helix:

        def act(keys, place):
            helix.press(*keys, "Space", "a")
            helix.wait_for("Shorten to half")
            helix.press(*["C-n"] * place, "Enter")

        def save(expected):
            helix.enter(":w")
            desk.wait_for_notes(expected, helix.screen)

        helix.wait_for("Harbour notes")
        wait_until(lambda: "textDocument/didOpen" in log.read_text("utf-8"), helix.screen)

        act("3Gx", 2)
        helix.wait_until_gone("Drop that one")
        save(REPLACED)
        helix.press("u")
        save(TEXT)

        act("gg", 1)
        helix.wait_for("TL;DR")
        save(WITH_TLDR)
        helix.press("u")

        helix.press("gg", "Space", "k")
        helix.wait_for("1 min read")
        helix.press("3G", "fy", "Space", "k")
        helix.wait_for("keyword #1 of 1")

        act("gg", 6)
        helix.wait_for("●   3")
        helix.press("Space", "s")
        helix.wait_for("Harbour notes — Keep the")
        helix.press("C-c")
        helix.wait_until_gone("Harbour notes — Keep the")
        act("3Gx", 0)
        helix.wait_for("Summary of notes.md")
