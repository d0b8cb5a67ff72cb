"""The one way in which nutgraf writes a file: whole or not at all, and never over a stranger."""

import errno
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from nutgraf.errors import NutgrafError, UsageError

_Name = str | os.PathLike[str]


def check_output(
    path: _Name, kind: str, is_of_kind: Callable[[Path], bool], inputs: Iterable[_Name] = ()
) -> None:
    """Raise unless `path` may be written. Call it before any long work.

    A file that has content is replaced only if it is none of the `inputs`, and `is_of_kind` says
    that it is an earlier output. `kind` names such a file in messages: "page", "background".
    """
    path = Path(path)
    with _naming(path):
        if is_stream(path):
            return
        target = _writable_target(path)
        if not target.exists():
            return
        if any(Path(name).exists() and target.samefile(name) for name in inputs):
            raise UsageError(f"{path}: the {kind} would overwrite its own source")
        if target.stat().st_size and not is_of_kind(target):
            raise NutgrafError(
                f"{path}: this is not a nutgraf {kind}, so it is left as it is; "
                "name another file, or remove it"
            )


def write_bytes(path: _Name, data: bytes) -> None:
    """Make `data` the content of `path`, as `writing` does."""
    with writing(path) as stream:
        stream.write(data)


@contextmanager
def writing(path: _Name) -> Iterator[BinaryIO]:
    """A stream whose content replaces the file's if the block ends without an error.

    The file keeps its mode and owner, and a link stays a link. A pipe or device is written into.
    """
    path = Path(path)
    with _naming(path):
        if is_stream(path):
            with path.open("ab") as stream:
                yield stream
            return
        target = _writable_target(path)
        draft = target.with_name(f".nutgraf-{os.urandom(8).hex()}.part")
        try:
            with create_like(draft, target) as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def create_like(path: Path, model: Path) -> BinaryIO:
    """A new file that at no moment is open to more people than `model`, if that exists."""
    if not model.exists():
        return path.open("xb")
    status = model.stat()
    stream = open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
    if hasattr(os, "chown"):
        # Only root may give a file away, but anyone may keep a group that they are in.
        for owner in status.st_uid, -1:
            with suppress(OSError):
                os.chown(path, owner, status.st_gid)
    with suppress(PermissionError):  # FAT and some network drives have no modes
        path.chmod(stat.S_IMODE(status.st_mode))
    return stream


def is_stream(path: Path) -> bool:
    """A pipe or a device, or a name for an open descriptor such as /dev/stdout."""
    if path.absolute().parent.as_posix() in ("/dev", "/dev/fd", "/proc/self/fd"):
        return path.exists() and not path.is_dir()
    return path.exists() and not path.is_file() and not path.is_dir()


def _writable_target(path: Path) -> Path:
    """The file behind any links. Renaming over a read-only file would succeed, so we ask first."""
    target = Path(os.path.realpath(path))
    if target.is_symlink():
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
    if any(each.exists() and not os.access(each, os.W_OK) for each in (target, target.parent)):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    return target


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise NutgrafError(f"{path}: cannot be written: {error.strerror or error}") from error
