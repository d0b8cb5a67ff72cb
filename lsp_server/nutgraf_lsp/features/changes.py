"""A summary of what is new since the last commit, or since the file was saved."""

import os
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

from nutgraf import Budget, Document, NutgrafError, UsageError
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.features.results import Record, Subject, summarize
from nutgraf_lsp.features.sources import Sources
from nutgraf_lsp.request import Request
from nutgraf_lsp.runtime import jobs
from nutgraf_lsp.session import Session

# So few new sentences are all shown, unless the settings give a length.
_FEW_SENTENCES = 3
_GIT_SECONDS = 20


async def summarize_changes(session: Session, request: Request) -> Record:
    if len(request.uris) > 1:
        raise UsageError("changes are summarized for one document at a time")
    if request.options.get("since") not in (None, "commit", "saved"):
        raise UsageError("since must be commit or saved")
    return await summarize(session, replace(request, range=None, span=None), _new_sentences)


def _new_sentences(sources: Sources, budget: Budget | None) -> Subject:
    """Only new or reworded sentences can be picked, and what the old text said is known."""
    analyzer, corpus = sources.analyzer, sources.corpus
    document, since = _earlier_version(analyzer)
    old = analyzer.tokenize([document])
    old_texts = set(old.texts)
    rows = [row for row, text in enumerate(corpus.texts) if text not in old_texts]
    if not rows:
        if removed := len(old_texts.difference(corpus.texts)):
            gone = "1 sentence was" if removed == 1 else f"{removed:,} sentences were"
            raise NutgrafError(f"nothing is new since {since}, and {gone} removed")
        raise NutgrafError(f"no sentence has changed since {since}")
    if budget is None and analyzer.budget.limit is None and len(rows) <= _FEW_SENTENCES:
        budget = Budget(len(rows))
    analysis = analyzer.analyze(corpus.subset(rows), None, budget, known=old)
    return Subject(analysis, f"What changed in {sources.description} since {since}")


def _earlier_version(analyzer: Analyzer) -> tuple[Document, str]:
    """The old text, and what a title calls it."""
    path, since = analyzer.snapshot.path, analyzer.options.get("since")
    if path and since != "saved" and (committed := _committed(path)) is not None:
        return analyzer.read(committed), "the last commit"
    if since == "commit":
        raise NutgrafError(f"{analyzer.snapshot.name} is in no commit")
    if not (path and path.is_file()):
        raise NutgrafError("this has never been saved, so there is nothing to compare it with")
    return analyzer.read(path), "it was saved"


def _committed(path: Path) -> bytes | None:
    """The file as of the last commit; None if Git is absent or does not have it.

    A stranger's repository can name programs in its configuration. `cat-file blob` runs no
    filter, hook or file monitor, and with no protocol allowed it cannot fetch a missing object.
    """
    git = shutil.which("git")
    # A relative result is a program in the working folder, which Windows searches first.
    if git is None or not Path(git).is_absolute():
        return None
    jobs.step("git")
    path = Path(os.path.realpath(path))
    # An editor that Git started has variables that point at another repository.
    environment = {name: it for name, it in os.environ.items() if not name.startswith("GIT_")}
    command = [git, "-C", str(path.parent), "-c", "core.fsmonitor=", "--no-pager"]
    try:
        return subprocess.run(
            [*command, "cat-file", "blob", f"HEAD:./{path.name}"],
            env={**environment, "GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1"},
            capture_output=True,
            check=True,
            timeout=_GIT_SECONDS,
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return None
