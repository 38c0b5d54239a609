"""A file on its way to a reader: loaded, unzipped and decoded."""

import io
import os
import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, NoReturn

from solver_fca.contexts.examples import EXAMPLES
from solver_fca.errors import FormatError, InputError, suggestion
from solver_fca.runtime.budget import Budget

MEMORY_PER_BYTE = 16  # for reading a byte of text, so 4 GB admit a file of 250 MB
_NAME_THE_ENCODING = "name its encoding with --encoding, such as cp1252 or utf-16"
_OPENING = 4096
_CHUNK = 1 << 24
_GZIP_MAGIC = b"\x1f\x8b"


@dataclass(frozen=True)
class Options:
    """What the user said about how to read a file."""

    encoding: str = "utf-8"
    header: bool | None = None
    scale: bool | Mapping[str, str] = False
    sheet: str | None = None
    axes: Sequence[str | int] | None = None
    where: Mapping[str | int, object] | None = None
    one_mode: bool = False

    def allow_only(self, allowed: Collection[str], source: str) -> None:
        """Refuse any other option that was given, since it would have no effect on `source`."""
        for option in fields(self):
            value = getattr(self, option.name)
            if option.name not in allowed and value != option.default:
                flag = f"--{'no-' * (value is False)}{option.name.replace('_', '-')}".replace(
                    "axes", "axis"
                )
                raise InputError(f"{flag} does not apply to {source}")


@dataclass
class Document:
    """All that a reader gets. What it puts in `facts` ends in the context's `origin`."""

    name: str
    data: bytes
    options: Options
    budget: Budget
    facts: dict[str, str] = field(default_factory=dict)

    @cached_property
    def text(self) -> str:
        """The decoded data, with a line feed for every kind of line ending."""
        text = self._decoded(self.data, "strict")
        if "\0" in text:
            cause = f"this is not {self.options.encoding} text, as it holds null bytes"
            self.fail(f"{cause}; {_NAME_THE_ENCODING}")
        return text.removeprefix("\ufeff")

    @cached_property
    def opening(self) -> str:
        """Enough of the text to tell its format, even if it is not all in the right encoding."""
        return self._decoded(self.data[:_OPENING], "ignore").removeprefix("\ufeff")

    def _decoded(self, data: bytes, errors: str) -> str:
        encoding = self.options.encoding
        try:
            return io.TextIOWrapper(io.BytesIO(data), encoding, errors).read()
        except LookupError:
            raise InputError(f"--encoding: there is no text encoding named {encoding!r}") from None
        except UnicodeError as error:
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            self.fail(f"this is not {encoding} text; {_NAME_THE_ENCODING}", line)

    def line_at(self, position: int) -> int:
        """The line that holds a position in `text`."""
        return self.text.count("\n", 0, position) + 1

    def fail(self, cause: str, line: int | None = None) -> NoReturn:
        raise FormatError(cause, self.name, line) from None

    def doubt_header(self, text: str, otherwise: str, line: int) -> NoReturn:
        self.fail(
            f"{excerpt(text)} may be a header or {otherwise}; give --header to skip it, "
            "or --no-header to keep it",
            line,
        )

    def warn(self, warning: str) -> None:
        """Record something that the user should hear without asking for `info`."""
        self.facts["warning"] = "; ".join(filter(None, [self.facts.get("warning"), warning]))

    def learn(self, facts: Mapping[str, str]) -> None:
        for label, fact in facts.items():
            if label == "warning":
                self.warn(fact)
            else:
                self.facts[label] = fact

    def dropped(self, what: str, count: int) -> None:
        """Record how many things of a kind the context leaves out, if any."""
        if count:
            self.facts[what] = f"{count:,} dropped"


def name_of(source: str | os.PathLike[str]) -> str:
    return "standard input" if source == "-" else os.fspath(source)


def suffix_of(name: str) -> str:
    """The suffix that tells the format.

    >>> suffix_of("Zoo.CXT.gz")
    '.cxt'
    """
    return Path(name.lower().removesuffix(".gz")).suffix


def excerpt(text: str) -> str:
    """A piece of a file, quoted and cut to fit in a message."""
    return repr(text if len(text) <= 40 else text[:40] + "...")


def natural(text: str) -> int | None:
    """The count or position that `text` spells, if it does."""
    return int(text) if text.isdecimal() and len(text) <= 18 else None


def load(source: str | os.PathLike[str], budget: Budget) -> bytes:
    """The bytes of a file or of standard input, unzipped."""
    name = name_of(source)
    try:
        if source == "-":
            data = _drain(sys.stdin.buffer, name, budget)
        else:
            with Path(source).open("rb") as file:
                data = _drain(file, name, budget)
    except OSError as error:
        raise InputError(
            f"{name}: cannot be read: {error.strerror or error}{_hint(name)}"
        ) from None
    except ValueError:
        raise InputError(f"{name!r} cannot be the name of a file") from None
    return _unzip(data, name, budget) if data.startswith(_GZIP_MAGIC) else data


def _hint(name: str) -> str:
    if name in EXAMPLES:
        return f"; for the built-in example, use example({name!r})"
    return suggestion(name, EXAMPLES).replace("nearest", "nearest built-in example")


def _unzip(data: bytes, name: str, budget: Budget) -> bytes:
    import gzip
    import zlib

    try:
        return _drain(gzip.GzipFile(fileobj=io.BytesIO(data)), name, budget)
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(f"the gzip data is damaged: {error}", name) from None


def _drain(stream: BinaryIO | io.BufferedIOBase, name: str, budget: Budget) -> bytes:
    # In pieces, because neither a pipe nor gzip tells its size beforehand.
    chunks = []
    size = 0
    while chunk := stream.read(_CHUNK):
        chunks.append(chunk)
        size += len(chunk)
        budget.require_memory(MEMORY_PER_BYTE * size, f"reading {name}")
        budget.check()
    return b"".join(chunks)
