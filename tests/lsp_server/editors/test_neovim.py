import re
import subprocess

import nutgraf
from lsp_server.client import wait_until
from lsp_server.editors.harness import REPLACED, TEXT, TRIP, WITH_TLDR, Terminal, program

SECTIONS = """\
# Ships

Keep the ferry. The ferry is old. Keep the R&D ferry well-oiled. Keep the crew.

# Fares

Keep the ticket. The ticket is cheap.
"""


class Neovim(Terminal):
    def __init__(self, desk, name):
        desk.install("neovim/nutgraf.lua", ".config/nvim/plugin/nutgraf.lua")
        super().__init__(desk, program("nvim"), name)

    def wait_for_server(self):
        self.wait_for("All")  # the ruler
        self.enter(":=(vim.wait(60000, function() return #vim.lsp.get_clients({bufnr=0}) > 0 end))")
        self.wait_for("true")

    def act(self, keys, title):
        self.press(*keys, "gra")
        self.enter(re.search(rf"(\d+): {title}", self.wait_for("Type number"))[1])
        self.wait_until_gone("Type number")
        self.press("C-\\", "C-n")


def test_neovim(desk):
    with Neovim(desk, "notes.md") as nvim:

        def save(expected):
            nvim.enter(":w")
            desk.wait_for_notes(expected, nvim.screen)

        nvim.wait_for_server()
        nvim.act("3GV", "Replace selection with summary")
        nvim.wait_for("words from the selection")
        save(REPLACED)
        nvim.press("u")
        save(TEXT)

        nvim.act("gg", "Insert summary of whole document")
        nvim.wait_for("TL;DR")
        save(WITH_TLDR)
        nvim.press("u")

        nvim.press("gg", "K")
        nvim.wait_for("1 min read")
        nvim.press("3G0", "fy", "K")
        nvim.wait_for("keyword #1 of 1")

        nvim.act("gg", "Mark key sentences")
        nvim.wait_for("H:2")
        nvim.act("3GV", "Summarize selection")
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
        nvim.act("gg", "Summarize what changed")
        nvim.wait_for("What changed in notes.md since it was saved")
        nvim.act("gg", "Related notes")
        nvim.wait_for("Trip (travel/trip.md)")
        nvim.enter(":lua vim.lsp.buf.workspace_symbol('timetab')")
        nvim.wait_for("timetable — Trip")

        nvim.enter(":cclose | only | edit log.md")
        nvim.wait_for("Drop entry 59")
        nvim.press("gra")
        nvim.enter(re.search(r"(\d+): Replace whole", nvim.wait_for("Type number"))[1])
        nvim.wait_for("Remove 240 of 246 words from the document")
        nvim.enter("1")
        assert "Drop entry" not in nvim.wait_for("removed 240 of 246 words")

        desk.write(desk.project / "nutgraf.toml", 'rewriter = "parrot"')
        nvim.act("gg", "Insert summary of whole document")
        nvim.wait_for("**TL;DR:** All is well.")


def test_sections_and_their_results_in_neovim(desk):
    desk.write(desk.notes, SECTIONS)
    with Neovim(desk, "notes.md") as nvim:
        nvim.wait_for_server()
        nvim.act("3G", "Mark key sentences")
        nvim.wait_for("H:2")
        nvim.act("7G", "Mark key sentences")
        nvim.wait_for("H:3")

        nvim.act("3G", "Insert summary of section “Ships”")
        nvim.wait_for("**TL;DR:** Keep the ferry. Keep the R&D ferry well-oiled. <!--")
        nvim.press("u")
        nvim.wait_until_gone("TL;DR")

        nvim.act("3G", "Longer summary")
        nvim.wait_for("Summary of notes.md, section “Ships”")
        nvim.enter(":call win_gotoid(bufwinid('summary-1')) | only")
        nvim.wait_until_gone("# Fares")
        nvim.wait_for("Keep the crew.")  # a third sentence, where the settings ask for two

        nvim.enter(":edit notes.md")
        nvim.wait_for("# Fares")
        nvim.act("3G", "Show keywords")
        nvim.wait_for("1. ferry")
        nvim.enter(":call win_gotoid(bufwinid('keywords-')) | only | call search('ferry')")
        nvim.wait_until_gone("# Fares")
        nvim.press("C-]")
        nvim.wait_for("# Fares")
        nvim.enter(":echo 'at' getline('.')[col('.') - 1:]")
        nvim.wait_for("at ferry. The ferry is old.")


def test_tags_are_the_whole_documents_and_the_writers_stay_in_neovim(desk):
    tags = 'tags: [mine, stale]\n# tags from nutgraf: ["stale"]'
    desk.write(desk.notes, text := f"---\n{tags}\n---\n\n{SECTIONS}")
    (desk.project / "nutgraf.toml").unlink()
    keywords = list(map(str, nutgraf.keywords(text, format="markdown")))
    assert any("ferry" in keyword for keyword in keywords)  # which the last section lacks
    with Neovim(desk, "notes.md") as nvim:
        nvim.wait_for_server()
        nvim.act("G", "Insert keywords")
        nvim.wait_until_gone("stale")
        nvim.enter(":w")
        nvim.wait_for("written")
    written = re.search(r"tags: \[(.*)]", desk.notes.read_text("utf-8"))[1]
    assert [tag.strip("\"'") for tag in written.split(", ")] == ["mine", *keywords]


def test_files_of_one_name_are_told_apart_in_neovim(desk):
    desk.write(desk.project / "spring" / "plan.md", "Keep the boats.\n")
    desk.write(desk.project / "autumn" / "plan.md", "Keep the nets.\n")
    with Neovim(desk, "spring/plan.md") as nvim:
        nvim.wait_for_server()
        nvim.enter(":edit autumn/plan.md")
        nvim.wait_for("Keep the nets.")
        nvim.wait_until_gone("true")
        nvim.wait_for_server()
        nvim.act("gg", "Summarize 2 open files together")
        nvim.wait_for("Keep the boats. (spring/plan.md)")
        nvim.wait_for("Keep the nets. (autumn/plan.md)")


def test_what_git_has_and_what_it_ignores_in_neovim(desk):
    desk.write(desk.project / ".gitignore", "draft.md\n")
    desk.write(desk.project / "draft.md", TRIP.replace("Trip", "Draft"))
    git = ["git", "-c", "user.name=nutgraf", "-c", "user.email=nutgraf@example.com"]
    environment = {name: desk.environment[name] for name in ("HOME", "PATH")}
    for arguments in (["init"], ["add", "notes.md"], ["commit", "-m", "Add notes"]):
        subprocess.run([*git, *arguments], cwd=desk.project, env=environment, check=True)
    desk.write(desk.notes, f"{TEXT}\nKeep the new pier.\n")
    with Neovim(desk, "notes.md") as nvim:
        nvim.wait_for_server()
        nvim.act("gg", "Related notes")
        assert "draft.md" not in nvim.wait_for("Trip (travel/trip.md)")

        nvim.act("gg", "Summarize what changed")
        nvim.wait_for("What changed in notes.md since the last commit")
        nvim.enter(":call win_gotoid(bufwinid('summary-')) | only")
        nvim.wait_until_gone("# Harbour notes")
        assert "ferry" not in nvim.wait_for("Keep the new pier.")


def test_a_result_that_was_forced_to_change_outlives_the_server_in_neovim(desk):
    desk.environment["TMPDIR"] = str(desk.home)
    with Neovim(desk, "notes.md") as nvim:
        nvim.wait_for_server()
        nvim.act("gg", "Show keywords")
        nvim.wait_for("Keywords of notes.md")
        nvim.act("gg", "Summarize whole document")
        nvim.wait_for("Summary of notes.md")
        [untouched] = desk.home.glob("*/keywords-*.txt")
        [changed] = desk.home.glob("*/summary-*.txt")

        nvim.enter(":call win_gotoid(bufwinid('summary-')) | only | set modifiable noreadonly")
        nvim.enter(":call append('$', 'My own note.') | silent write!")
        nvim.enter(":lua vim.lsp.get_clients()[1]:stop()")
        wait_until(lambda: not untouched.exists(), nvim.screen)
        nvim.enter(":=(vim.wait(60000, function() return #vim.lsp.get_clients() == 0 end))")
        nvim.wait_for("true")
    assert "My own note." in changed.read_text("utf-8")


def test_shorten_names_its_scope_and_says_how_much_went_in_neovim(desk):
    desk.write(desk.notes, SECTIONS)
    (desk.project / "nutgraf.toml").unlink()
    with Neovim(desk, "notes.md") as nvim:
        nvim.wait_for_server()
        nvim.act("3G", "Shorten section “Ships”")
        removed = re.search(r"removed (\d+) of", nvim.wait_for("words from section “Ships”"))[1]
        nvim.enter(":w")
        nvim.wait_for("written")
    shortened = desk.notes.read_text("utf-8")
    assert len(SECTIONS.split()) - len(shortened.split()) == int(removed) > 0
    assert shortened.endswith(SECTIONS[SECTIONS.index("# Fares") :])


def test_a_saved_note_is_indexed_again_in_neovim(desk):
    with Neovim(desk, "notes.md") as nvim:
        nvim.wait_for_server()
        nvim.enter(":lua vim.lsp.buf.workspace_symbol('timetab')")
        nvim.wait_for("timetable — Trip")
        nvim.enter(":cclose | call append('$', 'The lighthouse is new.') | write")
        nvim.wait_for("written")
        nvim.enter(":lua vim.lsp.buf.workspace_symbol('lighthouse')")
        nvim.wait_for("lighthouse — Harbour notes")
