"""Summaries that begin with a question to the user: with which ranker, and about what."""

import inspect
from dataclasses import replace
from functools import cache

import nutgraf
from nutgraf import NutgrafError
from nutgraf_lsp.features.results import Record, keywords, summarize
from nutgraf_lsp.request import Request
from nutgraf_lsp.runtime import jobs
from nutgraf_lsp.session import Session

_DASH = " — "


async def summarize_with(session: Session, request: Request) -> Record | None:
    nothing = session.snapshot("", "")
    rankers = await session.run(nothing, "Listing rankers", lambda _: describe_rankers())
    choice = await session.editor.ask("Summarize with", rankers.values())
    if choice is None:
        return None
    return await summarize(session, request.with_options(ranker=choice.partition(_DASH)[0]))


async def summarize_about(session: Session, request: Request) -> Record | None:
    """The protocol cannot ask for text. If the editor brought no query, offer the keywords."""
    request = request.widened()
    if not request.options.get("query", "").strip():
        found = await keywords(session, replace(request, show=False))
        if not (found and session.editor.can_ask):
            raise NutgrafError("select the words to ask about, and ask for the actions again")
        choice = await session.editor.ask("Summarize about", (each["text"] for each in found))
        if choice is None:
            return None
        request = request.with_options(query=choice)
    return await summarize(session, request)


def describe_rankers(import_others: bool = True) -> dict[str, str]:
    """A line for each ranker. Without `import_others`, a third party's tells only its package."""
    lines = {}
    for name, entry in nutgraf.installed("rankers").items():
        if name == "chat":  # it needs an address, which only a setting can give
            continue
        package = entry.dist.name if entry.dist else "another package"
        described = _description(name) if import_others or package == "nutgraf" else ""
        lines[name] = f"{name}{_DASH}{described or f'From {package}'}"
    return lines


@cache
def _description(ranker: str) -> str:
    """The first sentence of its docstring."""
    jobs.step(f"ranker {ranker!r}")
    try:
        docstring = inspect.getdoc(nutgraf.installed("rankers")[ranker].load()) or ""
    except (Exception, SystemExit):
        return "Cannot be loaded"
    paragraph = " ".join(docstring.split("\n\n")[0].split())
    return paragraph.partition(". ")[0].removesuffix(".")
