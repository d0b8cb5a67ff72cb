"""How particular editors differ from what their capabilities say. No other file names one."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Quirks:
    """The defaults describe an editor that does as the protocol says."""

    #: What it sends in place of an empty range when nothing is selected.
    bare_cursor: re.Pattern[str] | None = None
    #: It freezes while it resolves a code action, but not while it runs a command.
    freezes_on_resolve: bool = False
    #: It handles `window/showDocument` without advertising it.
    shows_documents: bool = False
    #: It handles `window/showMessageRequest` without advertising it.
    answers_questions: bool = False
    #: It takes nested symbols, but does not show their details.
    hides_symbol_details: bool = False
    #: Its settings may come from the folder, which may be a stranger's.
    settings_from_folder: bool = False


#: By the name that the editor gives in `initialize`, in lower case.
_QUIRKS = {
    "helix": Quirks(
        bare_cursor=re.compile(r"\r\n|.[^\w\s]{0,10}", re.DOTALL),  # one character, with its marks
        freezes_on_resolve=True,
        shows_documents=True,
        hides_symbol_details=True,
    ),
    "eglot": Quirks(
        bare_cursor=re.compile(r"[^\s。！？]*"),  # the word under the cursor
        freezes_on_resolve=True,
        answers_questions=True,
        hides_symbol_details=True,
        settings_from_folder=True,  # .dir-locals.el
    ),
    "neovim": Quirks(hides_symbol_details=True),
}


def quirks_of(editor_name: str) -> Quirks:
    return _QUIRKS.get(editor_name.lower(), Quirks())
