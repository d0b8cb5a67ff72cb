from lsp_server.editors.harness import REPLACED, TEXT, WITH_TLDR, Terminal, program


def test_emacs(desk):
    desk.install("emacs/nutgraf.el", ".emacs.d/init.el")
    # Emacs comes without a Markdown mode.
    command = program("emacs"), "-nw", "--no-splash", "notes.md", "-f", "text-mode"
    with Terminal(desk, *command) as emacs:

        def run(name):
            emacs.press("M-x")
            emacs.enter(name)

        def act(keys, title):
            emacs.press(*keys)
            run("eglot-code-actions")
            emacs.wait_for("Pick an action")
            emacs.enter(title)

        def save(expected):
            emacs.press("C-x", "C-s")
            desk.wait_for_notes(expected, emacs.screen)

        paragraph = "M-<", "C-n", "C-n", "C-@", "C-e"
        emacs.wait_for("Harbour notes")
        run("eglot")
        emacs.wait_for("[eglot:project")

        act(paragraph, "Replace selection with summary")
        emacs.wait_until_gone("Drop that one")
        save(REPLACED)
        emacs.press("C-_")
        save(TEXT)

        act(["M-<", "M-f"], "Insert summary of whole document")
        emacs.wait_for("TL;DR")
        save(WITH_TLDR)
        emacs.press("C-_")

        emacs.press("M-<", "M-f")
        emacs.wait_for("1 min read")
        emacs.press("C-s", "fer", "Enter", "C-f")
        emacs.wait_for("keyword #1 of 1")

        act(paragraph, "Summarize selection")
        emacs.wait_for("Summary of notes.md")

        # Eglot puts the cursor in a result.
        act(["C-x", "0", "C-@", "C-@", "M-<"], "Summarize about…")
        emacs.wait_for("Summarize about:")
        emacs.enter("ferry")
        emacs.wait_for("about “ferry”")
        emacs.press("C-x", "1", "M-<", "C-s", "Keep", "Enter", "x")
        emacs.wait_for("Buffer is read-only")
        emacs.press("M-.")
        emacs.wait_for("The last paragraph stays")
        emacs.enter("Keep this. ")
        emacs.wait_for("this one. Keep this.")

        act(["M-<"], "Summarize what changed")
        emacs.wait_for("What changed in notes.md since it was saved")
        act(["C-x", "0", "M-<"], "Related notes")
        emacs.wait_for("Trip (travel/trip.md)")
        run("xref-find-apropos")
        emacs.enter("timetable")
        emacs.wait_for("Keep the harbour notes with the timetable")

        emacs.press("C-x", "1")
        emacs.press("M-:")
        emacs.enter(f'(progn (find-file "{desk.project}/log.md") (text-mode))')
        emacs.wait_for("Drop entry 59")
        act(["M-<"], "Replace whole document with summary")
        emacs.wait_for("Choose an option: Remove")
        emacs.press("Enter")
        emacs.wait_until_gone("Drop entry")
