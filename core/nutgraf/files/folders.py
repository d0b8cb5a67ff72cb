"""Which files in a folder are documents."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from nutgraf.errors import NutgrafError
from nutgraf.files.ignoring import Rules, is_ignored, rules_above, rules_from_excludes, rules_in
from nutgraf.plugin.registry import format_of

_PLAIN_TEXT_SUFFIXES = (".txt", ".text")
#: The lock that Office keeps beside an open document, and source files that are named as text.
_NO_DOCUMENT = re.compile(
    r"~\$.*|(?:CMakeLists|CMakeCache|robots|constraints|(?:(?:dev|test)[-_])?requirements"
    r"|requirements[-_](?:dev|test|tests|docs|lock|prod|base|ci|lint))\.txt"
)
_PACKAGE_FOLDER = re.compile(
    r"node_modules|bower_components|site-packages|__pycache__|.*\.(?:egg|dist)-info"
)


@dataclass
class Listing:
    """The documents in a folder, and why each other file or subfolder was passed over.

    The paths start with the folder's as it was given. Hidden files are in neither part.
    """

    files: list[Path] = field(default_factory=list)
    passed_over: dict[Path, str] = field(default_factory=dict)

    def notice(self) -> str:
        """What was passed over, in one line; empty if nothing was."""
        parts = []
        for reason, count in Counter(self.passed_over.values()).most_common():
            names = [path.name for path, why in self.passed_over.items() if why == reason]
            shown = ", ".join(list(dict.fromkeys(names))[:3])
            parts.append(f"{count} {reason} ({shown}{', …' if count > 3 else ''})")
        return f"passed over {'; '.join(parts)}" if parts else ""


def list_folder(
    folder: str | os.PathLike[str], exclude: Iterable[str] = (), *, unknown_types: bool = False
) -> Listing:
    """The files in and under a folder that have a reader, sorted by path.

    It passes over what a .gitignore or a pattern of `exclude` matches, installed packages, and
    links that lead out of the folder. `unknown_types` also takes the files whose extension means
    nothing to nutgraf or to `mimetypes`, for a caller who has named their format.
    """
    folder, listing = Path(folder), Listing()
    root = folder.resolve()
    excludes = rules_from_excludes(root, list(exclude))
    pending = [(root, rules_above(root))]
    while pending:
        current, rules = pending.pop()
        rules = [*rules, *rules_in(current, ".gitignore")]
        try:
            paths = [path for path in current.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            if current == root:
                raise NutgrafError(f"{folder}: {(error.strerror or '').lower()}") from error
            listing.passed_over[folder / current.relative_to(root)] = "unreadable"
            continue
        for path in paths:
            shown = folder / path.relative_to(root)
            if reason := _reason_to_pass(path, root, excludes, rules, unknown_types):
                listing.passed_over[shown] = reason
            elif path.is_dir():
                pending.append((path, rules))
            else:
                listing.files.append(shown)
    return Listing(sorted(listing.files), dict(sorted(listing.passed_over.items())))


def _reason_to_pass(
    path: Path, root: Path, excludes: list[Rules], rules: list[Rules], unknown_types: bool
) -> str | None:
    try:
        is_folder = path.is_dir()
        if is_ignored(excludes, path, is_folder):
            return "excluded"
        if is_ignored(rules, path, is_folder):
            return "ignored by Git"
        if path.is_symlink() and (
            is_folder or not Path(os.path.realpath(path)).is_relative_to(root)
        ):
            return "linked from elsewhere"
        if is_folder:
            is_packages = _PACKAGE_FOLDER.fullmatch(path.name) or (path / "pyvenv.cfg").exists()
            return "with installed packages" if is_packages else None
        if not (path.is_file() and _has_reader(path, unknown_types)):
            return "with no reader"
        return None if path.stat().st_size else "empty"
    except OSError:
        return "unreadable"


def _has_reader(path: Path, unknown_types: bool) -> bool:
    if _NO_DOCUMENT.fullmatch(path.name):
        return False
    if format_of(path) != "text" or path.suffix.lower() in _PLAIN_TEXT_SUFFIXES:
        return True
    if not unknown_types:
        return False
    import mimetypes

    return path.suffix.lower() not in mimetypes.types_map
