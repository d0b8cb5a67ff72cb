"""What .gitignore files and `--exclude` leave out of a folder."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nutgraf.errors import UsageError

if TYPE_CHECKING:
    from pathspec import RegexPattern


class _Pattern(NamedTuple):
    """`parsed` is made without the slash at the end, which asks for a folder."""

    parsed: "RegexPattern"
    needs_folder: bool

    def matches(self, name: str, is_folder: bool) -> bool:
        found = self.parsed.match_file(name) if is_folder or not self.needs_folder else None
        # pathspec's group shows that only a folder above it matched, which has had its own turn.
        return found is not None and not found.match.lastgroup


class Rules(NamedTuple):
    """Patterns in .gitignore's syntax, and the absolute path of the folder that they start from."""

    folder: Path
    patterns: list[_Pattern]

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """True to leave the path out, False to keep it (`!`), None if no pattern matches."""
        name = path.relative_to(self.folder).as_posix()
        matching = (each for each in reversed(self.patterns) if each.matches(name, is_folder))
        return next((each.parsed.include for each in matching), None)


def is_ignored(rules: list[Rules], path: Path, is_folder: bool) -> bool:
    """As in Git, the nearest file that has something to say decides."""
    verdicts = (each.verdict(path, is_folder) for each in reversed(rules))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def rules_from_excludes(root: Path, patterns: list[str]) -> list[Rules]:
    """People write a pattern from the folder that they named, or from the one that they are in."""
    if not patterns:
        return []
    try:
        parsed = [each for pattern in patterns for each in _parse(_as_pattern(pattern, root))]
    except ValueError as error:
        raise UsageError(f"cannot exclude that: {error}") from error
    here = Path.cwd()
    rules = [Rules(root, parsed)]
    # A pattern that matches the named folder itself would leave nothing.
    if here in root.parents and not Rules(here, parsed).verdict(root, is_folder=True):
        rules.append(Rules(here, parsed))
    return rules


def _as_pattern(typed: str, root: Path) -> str:
    """A shell completes a name to an absolute path, or to one that opens with `..`."""
    path = Path(typed)
    if (path.is_absolute() or ".." in path.parts) and root in path.resolve().parents:
        return f"/{path.resolve().relative_to(root).as_posix()}"
    return typed.replace(os.sep, "/").removeprefix("./")


def rules_above(root: Path) -> list[Rules]:
    """The repository's rules from outside the folder, unless they ignore the folder as a whole."""
    top = next((each for each in (root, *root.parents) if (each / ".git").exists()), root)
    rules = rules_in(top, ".git/info/exclude")
    for parent in reversed(root.parents):
        if parent.is_relative_to(top):
            rules += rules_in(parent, ".gitignore")
    return [] if root != top and is_ignored(rules, root, is_folder=True) else rules


def rules_in(folder: Path, name: str) -> list[Rules]:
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
    return [Rules(folder, patterns)]


def _parse(line: str) -> list[_Pattern]:
    """Empty for a comment or a blank line."""
    from pathspec import GitIgnoreSpec

    needs_folder = line.rstrip().endswith("/")
    spec = GitIgnoreSpec.from_lines([line.rstrip()[:-1] if needs_folder else line])
    return [_Pattern(each, needs_folder) for each in spec.patterns if each.include is not None]
