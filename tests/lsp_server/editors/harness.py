"""What the tests in real editors share: a text, the editors' programs, and a terminal."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from availability import unavailable
from lsp_server.client import THIRD_PARTY, wait_until
from samples import ROOT

SET_UPS = ROOT / "lsp_server" / "editors"
_FOLDERS = Path(sys.executable).parent, ROOT / ".tools" / "editors" / "bin", os.environ["PATH"]
PATH = os.pathsep.join(map(str, _FOLDERS))

#: Under SETTINGS, the summary is the sentences that say "keep" or "留".
TEXT = """\
# Harbour notes

Drop 😀 this one. Keep the 😀 ferry. Drop that one. 请留下这句。删去这句。

The last paragraph stays.
"""
REPLACED = TEXT.replace(TEXT.splitlines()[2], "Keep the 😀 ferry. 请留下这句。")
#: Replacing this with its summary is a large deletion.
LONG = "# Log\n\nKeep the ferry log." + "".join(f" Drop entry {n} now." for n in range(60)) + "\n"
#: A note that is related to TEXT, and the only one with the word "timetable".
TRIP = "# Trip\n\nKeep the harbour notes with the timetable. The last paragraph stays there.\n"
WITH_TLDR = TEXT.replace(
    "Drop 😀", "> **TL;DR:** Keep the 😀 ferry. 请留下这句。 <!-- nutgraf c979 -->\n\nDrop 😀"
)
SETTINGS = """\
ranker = "starred"
selector = "positive"
extractor = "fixed:words=ferry"
sentences = 2
"""


def absent(name):
    unavailable(f"{name} is not installed; .ci/install-editors installs it")


def program(name):
    return shutil.which(name, path=PATH) or absent(name)


class Desk:
    """A home of its own, with a project that holds `notes.md` and two other notes."""

    def __init__(self, folder):
        self.home, self.project = folder / "home", folder / "project"
        self.notes = self.project / "notes.md"
        self.write(self.notes, TEXT)
        self.write(self.project / "log.md", LONG)
        self.write(self.project / "travel" / "trip.md", TRIP)
        self.write(self.project / "nutgraf.toml", SETTINGS)
        self.home.mkdir()
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("XDG_")},
            "HOME": str(self.home),
            "PATH": PATH,
            "PYTHONPATH": str(THIRD_PARTY),
            "LC_ALL": "C.UTF-8",
        }

    def write(self, path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")

    def install(self, set_up, place):
        self.write(self.home / place, (SET_UPS / set_up).read_text("utf-8"))

    def wait_for_notes(self, text, describe):
        def is_saved():
            try:
                return self.notes.read_text("utf-8") == text
            except FileNotFoundError:  # an editor may move the file aside while it saves
                return False

        wait_until(is_saved, describe)


class Terminal:
    """A program in a tmux server of its own."""

    def __init__(self, desk, *command):
        self._desk, self._program = desk, program("tmux")
        # A socket's path must be short.
        self._folder = tempfile.TemporaryDirectory()
        self._tmux("new-session", "-d", "-x", "150", "-y", "40", "-c", desk.project, *command)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._tmux("kill-server")
        self._folder.cleanup()

    def press(self, *keys):
        self._tmux("send-keys", *keys)

    def enter(self, text):
        self._tmux("send-keys", "-l", "--", text)
        self.press("Enter")

    def screen(self):
        return self._tmux("capture-pane", "-p")

    def wait_for(self, text):
        """Returns the screen that held the text, which a later one may not."""

        def screen_with_text():
            screen = self.screen()
            return text in screen and screen

        return wait_until(screen_with_text, lambda: f"no {text!r} in\n{self.screen()}")

    def wait_until_gone(self, text):
        wait_until(lambda: text not in self.screen(), lambda: f"{text!r} in\n{self.screen()}")

    def _tmux(self, *arguments):
        socket = Path(self._folder.name, "tmux")
        command = [self._program, "-u", "-f", os.devnull, "-S", socket, *arguments]
        return subprocess.check_output(command, env=self._desk.environment, encoding="utf-8")
