"""The text that a command works on: one document or a part of it, or several files together."""

import mimetypes
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from nutgraf import Corpus, NutgrafError, PluginError, files
from nutgraf_lsp.analyzer import Analyzer
from nutgraf_lsp.request import Request
from nutgraf_lsp.scope import WHOLE_DOCUMENT, Scope
from nutgraf_lsp.session import Session
from nutgraf_lsp.snapshot import Snapshot

_Result = TypeVar("_Result")
_NAMES_IN_A_LINE = 4


@dataclass(frozen=True)
class Sources:
    """`snapshots` has one for each document of `corpus`."""

    analyzer: Analyzer
    corpus: Corpus
    snapshots: Sequence[Snapshot]
    scope: Scope

    @cached_property
    def names(self) -> list[str]:
        """Each file's name, with as many of its folders as it takes to tell it from the others."""
        paths = [each.path.parts if each.path else (each.uri,) for each in self.snapshots]
        endings = Counter(path[start:] for path in paths for start in range(len(path)))

        def shortest(path: tuple[str, ...]) -> str:
            candidates = (path[start:] for start in reversed(range(len(path))))
            return "/".join(next((each for each in candidates if endings[each] == 1), path))

        return list(map(shortest, paths))

    @property
    def description(self) -> str:
        if len(self.snapshots) == 1:
            return self.scope.describe(self.snapshots[0])
        return _listed(self.names)


async def work_on_sources(
    session: Session, request: Request, title: str, work: Callable[[Sources], _Result]
) -> _Result:
    """Those of the request's documents that are not open are read from disk."""
    if request.version is not None:
        session.current(request)
    given = [session.get(uri) or session.snapshot(uri, "") for uri in request.uris]
    passed_over: list[str] = []

    def begin(first: Analyzer) -> _Result:
        if len(given) == 1 and not _is_folder(given[0]):
            analyzers = [load(session, first)]
        else:
            analyzers = list(_readable(session, given, first, passed_over))
        if not analyzers:
            found = f", only {_listed(passed_over)}" if passed_over else ""
            raise NutgrafError(f"there is no document here{found}")
        analyzer, snapshots = analyzers[0], [each.snapshot for each in analyzers]
        if len(analyzers) == 1:
            return work(Sources(analyzer, analyzer.corpus, snapshots, request.scope(analyzer)))
        corpus = analyzer.tokenize([each.document for each in analyzers])
        return work(Sources(analyzer, corpus, snapshots, WHOLE_DOCUMENT))

    result = await session.run(given[0], title, begin, request.options)
    if passed_over and request.show:
        session.editor.say(f"passed over {_listed(passed_over)}")
    return result


def load(session: Session, analyzer: Analyzer) -> Analyzer:
    """The same analyzer if its document is open; otherwise one for the file's text."""
    snapshot = analyzer.snapshot
    if snapshot.version is not None:
        return analyzer
    if not (snapshot.path and snapshot.path.is_file()):
        raise NutgrafError(f"{snapshot.path or snapshot.uri} is neither open nor a file")
    document = analyzer.read(snapshot.path)
    return Analyzer(session.snapshot(snapshot.uri, document.source), analyzer.options, document)


def _readable(
    session: Session, given: list[Snapshot], first: Analyzer, passed_over: list[str]
) -> Iterator[Analyzer]:
    """One picture or damaged file among several does not stop the others."""
    unique = {each.path or each.uri: each for one in given for each in _files_in(session, one)}
    for snapshot in unique.values():
        if _is_media(snapshot):
            passed_over.append(f"{snapshot.name} (not a text)")
            continue
        try:
            yield load(session, Analyzer(snapshot, first.options))
        except PluginError:
            raise
        except NutgrafError as error:
            reason = str(error).removeprefix(str(snapshot.path)).lstrip(": ")
            passed_over.append(f"{snapshot.name} ({reason})")


def _files_in(session: Session, snapshot: Snapshot) -> list[Snapshot]:
    if not (snapshot.path and _is_folder(snapshot)):
        return [snapshot]
    uris = [path.as_uri() for path in files.list_folder(snapshot.path).files]
    return [session.get(uri) or session.snapshot(uri, "") for uri in uris]


def _is_folder(snapshot: Snapshot) -> bool:
    return snapshot.version is None and snapshot.path is not None and snapshot.path.is_dir()


def _is_media(snapshot: Snapshot) -> bool:
    kind = mimetypes.guess_type(snapshot.name)[0] or ""
    return not snapshot.is_prose and kind.startswith(("image/", "audio/", "video/", "font/"))


def _listed(names: Sequence[str]) -> str:
    if len(names) <= _NAMES_IN_A_LINE:
        return ", ".join(names)
    shown = names[: _NAMES_IN_A_LINE - 1]
    return f"{', '.join(shown)} and {len(names) - len(shown)} more files"
