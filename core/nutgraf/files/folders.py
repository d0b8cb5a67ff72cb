"""Which files in a folder are documents."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nutgraf.errors import NutgrafError, UsageError
from nutgraf.plugin.registry import format_of

if TYPE_CHECKING:
    from pathspec import RegexPattern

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


class _Pattern(NamedTuple):
    """`parsed` is made without the slash at the end, which asks for a folder."""

    parsed: "RegexPattern"
    needs_folder: bool

    def matches(self, name: str, is_folder: bool) -> bool:
        found = self.parsed.match_file(name) if is_folder or not self.needs_folder else None
        # pathspec's group shows that only a folder above it matched, which has had its own turn.
        return found is not None and not found.match.lastgroup


class _Rules(NamedTuple):
    """Patterns in .gitignore's syntax, and the absolute path of the folder that they start from."""

    folder: Path
    patterns: list[_Pattern]

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """True to leave the path out, False to keep it (`!`), None if no pattern matches."""
        name = path.relative_to(self.folder).as_posix()
        matching = (each for each in reversed(self.patterns) if each.matches(name, is_folder))
        return next((each.parsed.include for each in matching), None)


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
    excludes = _excludes(root, list(exclude))
    pending = [(root, _rules_above(root))]
    while pending:
        current, rules = pending.pop()
        rules = [*rules, *_rules_in(current, ".gitignore")]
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
    path: Path, root: Path, excludes: list[_Rules], rules: list[_Rules], unknown_types: bool
) -> str | None:
    try:
        is_folder = path.is_dir()
        if _matches(excludes, path, is_folder):
            return "excluded"
        if _matches(rules, path, is_folder):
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


def _matches(rules: list[_Rules], path: Path, is_folder: bool) -> bool:
    """As in Git, the nearest file that has something to say decides."""
    verdicts = (each.verdict(path, is_folder) for each in reversed(rules))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _excludes(root: Path, patterns: list[str]) -> list[_Rules]:
    """People write a pattern from the folder that they named, or from the one that they are in."""
    if not patterns:
        return []
    try:
        parsed = [each for pattern in patterns for each in _parse(_as_pattern(pattern, root))]
    except ValueError as error:
        raise UsageError(f"cannot exclude that: {error}") from error
    here = Path.cwd()
    rules = [_Rules(root, parsed)]
    # A pattern that matches the named folder itself would leave nothing.
    if here in root.parents and not _Rules(here, parsed).verdict(root, is_folder=True):
        rules.append(_Rules(here, parsed))
    return rules


def _as_pattern(typed: str, root: Path) -> str:
    """A shell completes a name to an absolute path, or to one that opens with `..`."""
    path = Path(typed)
    if (path.is_absolute() or ".." in path.parts) and root in path.resolve().parents:
        return f"/{path.resolve().relative_to(root).as_posix()}"
    return typed.replace(os.sep, "/").removeprefix("./")


def _rules_above(root: Path) -> list[_Rules]:
    """The repository's rules from outside the folder, unless they ignore the folder as a whole."""
    top = next((each for each in (root, *root.parents) if (each / ".git").exists()), root)
    rules = _rules_in(top, ".git/info/exclude")
    for parent in reversed(root.parents):
        if parent.is_relative_to(top):
            rules += _rules_in(parent, ".gitignore")
    return [] if root != top and _matches(rules, root, is_folder=True) else rules


def _rules_in(folder: Path, name: str) -> list[_Rules]:
    try:
        if not (folder / name).is_file():
            return []
        lines = os.fsdecode((folder / name).read_bytes()).removeprefix("\ufeff").splitlines()
    except (OSError, UnicodeError):
        return []
    patterns: list[_Pattern] = []
    for line in lines:
        with suppress(ValueError):  # Git skips a line that it cannot parse
            patterns += _parse(line)
    return [_Rules(folder, patterns)]


def _parse(line: str) -> list[_Pattern]:
    """Empty for a comment or a blank line."""
    from pathspec import GitIgnoreSpec

    needs_folder = line.rstrip().endswith("/")
    spec = GitIgnoreSpec.from_lines([line.rstrip()[:-1] if needs_folder else line])
    return [_Pattern(each, needs_folder) for each in spec.patterns if each.include is not None]
