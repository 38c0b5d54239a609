"""Write a file so that its name never stands for a partial result."""

import errno
import io
import os
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

STDOUT, STDERR = 1, 2


def writing(target: str | os.PathLike[str]) -> AbstractContextManager[BinaryIO]:
    """Open `target` for bytes; "-" is standard output. Any `OSError` names the target.

    A regular file is written under another name, and takes the target's place and permissions when
    the block ends without an error. A symbolic link is followed. A pipe, a device or an open
    descriptor such as /dev/stdout cannot be replaced, and is written directly.
    """
    name = os.fspath(target)
    if name == "-":
        return _stream(STDOUT, "w", "standard output")
    try:
        status = Path(name).stat()
    except FileNotFoundError:
        if name.endswith(("/", os.sep)):
            raise
        return _replacing(name, None)
    if (descriptor := _descriptor(Path(name), status)) is not None:
        return _stream(descriptor, "w", name)
    if not stat.S_ISREG(status.st_mode):
        return _stream(Path(name), "w", name)
    if not os.access(name, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)
    return _replacing(name, stat.S_IMODE(status.st_mode))


def _descriptor(path: Path, status: os.stat_result) -> int | None:
    """The descriptor by which the shell has already opened `path`, perhaps to append to it."""
    if path.parent.resolve() == Path("/dev/fd").resolve() and path.name.isdecimal():
        return int(path.name)
    for descriptor in STDOUT, STDERR:
        with suppress(OSError):  # it may be closed
            if os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def _replacing(name: str, permissions: int | None) -> Iterator[BinaryIO]:
    final = Path(name).resolve()
    partial = final.with_name(f".{final.name[:40]}.{os.urandom(6).hex()}.part")
    try:
        with _stream(partial, "x", name) as stream:
            if permissions is not None:
                with suppress(OSError):  # some file systems have no permissions
                    partial.chmod(permissions)
            yield stream
            stream.flush()
            with _naming(name):
                os.fsync(stream.fileno())  # a network disk may report only now that it is full
        with _naming(name):
            partial.replace(final)
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def _stream(file: Path | int, mode: str, name: str) -> Iterator[BinaryIO]:
    with _naming(name):
        raw = _NamedFile(file, mode, closefd=not isinstance(file, int))
    raw.name = name
    # Closing the raw file drops what is buffered, so a failed job never waits on a full pipe.
    stream = io.BufferedWriter(raw)
    with raw:
        yield stream
        stream.close()


class _NamedFile(io.FileIO):
    def write(self, data: Any, /) -> int:
        with _naming(str(self.name)):
            return super().write(data)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None
