import re

from lsp_server.editors.harness import REPLACED, TEXT, WITH_TLDR, Terminal, program


def test_neovim(desk):
    desk.install("neovim/nutgraf.lua", ".config/nvim/plugin/nutgraf.lua")
    with Terminal(desk, program("nvim"), "notes.md") as nvim:

        def act(keys, title):
            nvim.press(*keys, "gra")
            nvim.enter(re.search(rf"(\d+): {title}", nvim.wait_for("Type number"))[1])
            nvim.wait_until_gone("Type number")
            nvim.press("C-\\", "C-n")

        def save(expected):
            nvim.enter(":w")
            desk.wait_for_notes(expected, nvim.screen)

        nvim.wait_for("Harbour notes")
        nvim.enter(":=(vim.wait(60000, function() return #vim.lsp.get_clients({bufnr=0}) > 0 end))")
        nvim.wait_for("true")

        act("3GV", "Replace selection with summary")
        nvim.wait_until_gone("Drop that one")
        save(REPLACED)
        nvim.press("u")
        save(TEXT)

        act("gg", "Insert summary of whole document")
        nvim.wait_for("TL;DR")
        save(WITH_TLDR)
        nvim.press("u")

        nvim.press("gg", "K")
        nvim.wait_for("1 min read")
        nvim.press("3G0", "fy", "K")
        nvim.wait_for("keyword #1 of 1")

        act("gg", "Mark key sentences")
        nvim.wait_for("H:2")
        act("3GV", "Summarize selection")
        nvim.wait_for("Summary of notes.md")
        nvim.enter(":lua vim.lsp.buf.document_symbol()")
        nvim.wait_for("Harbour notes — Keep the")
        nvim.enter(":lclose | only")

        nvim.press("gg", "gra")
        nvim.enter(re.search(r"(\d+): Summarize about", nvim.wait_for("Type number"))[1])
        nvim.wait_for("Summarize about:")
        nvim.enter("ferry")
        nvim.wait_for("about “ferry”")
        nvim.enter(":call win_gotoid(bufwinid('summary-2')) | only")
        nvim.enter("/Keep")
        nvim.press("x")
        nvim.wait_for("'modifiable' is off")
        nvim.press("C-]")
        nvim.wait_for("The last paragraph stays")
        nvim.enter(":echo 'at' getline('.')[col('.') - 1:]")
        nvim.wait_for("at Keep the")

        nvim.press("Go")
        nvim.enter("Keep the new pier.")
        nvim.press("C-\\", "C-n")
        act("gg", "Summarize what changed")
        nvim.wait_for("What changed in notes.md since it was saved")
        act("gg", "Related notes")
        nvim.wait_for("Trip (travel/trip.md)")
        nvim.enter(":lua vim.lsp.buf.workspace_symbol('timetab')")
        nvim.wait_for("timetable — Trip")

        nvim.enter(":cclose | only | edit log.md")
        nvim.wait_for("Drop entry 59")
        nvim.press("gra")
        nvim.enter(re.search(r"(\d+): Replace whole", nvim.wait_for("Type number"))[1])
        nvim.wait_for("Remove 240 of 246 words from the document")
        nvim.enter("1")
        nvim.wait_until_gone("Drop entry")

        desk.write(desk.project / "nutgraf.toml", 'rewriter = "parrot"')
        act("gg", "Insert summary of whole document")
        nvim.wait_for("**TL;DR:** All is well.")
