"""A run's record, and the JSON Lines file that keeps them through any interruption."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from solver_fca.core.arguments import public
from solver_fca.errors import FormatError, InputError

FORMAT, VERSION = "solver-fca run", 1
_OPENING = json.dumps({"format": FORMAT})[:-1].encode()

FINISHED, TIMED_OUT, OUT_OF_MEMORY, REFUSED, CRASHED = OUTCOMES = (
    "finished",
    "timed_out",
    "out_of_memory",
    "refused",
    "crashed",
)
# After one of these, a larger instance is not worth a try.
BEYOND_REACH = TIMED_OUT, OUT_OF_MEMORY, REFUSED
# The family of a user's files, and its parameter that names them. Their sizes are their positions.
FILES = "files"


class Record(NamedTuple):
    """One method on one instance. Counts are decimal strings; docs/experiments.md has the rest."""

    family: str
    parameters: dict[str, Any]
    time_limit: float
    memory_limit: float
    question: str
    size: int
    seed: int
    method: str
    outcome: str
    answer: str | None
    known: str | None
    seconds: float | None
    peak_bytes: int | None
    message: str | None
    threads: int
    runs_at_once: int | None
    versions: dict[str, str]

    @property
    def setup(self) -> "Setup":
        return Setup(self.family, self.parameters, self.time_limit, self.memory_limit)

    @property
    def instance(self) -> tuple[int, int]:
        return self.size, self.seed

    def rules_out(self, size: int) -> bool:
        """Whether this run shows that its method need not try an instance of that size."""
        return self.outcome in BEYOND_REACH and self.size < size and self.family != FILES


class Setup(NamedTuple):
    """What the records of one experiment share."""

    family: str
    parameters: dict[str, Any]
    time_limit: float
    memory_limit: float

    @property
    def files(self) -> list[str]:
        return str(self.parameters.get(FILES)).split("/") if self.family == FILES else []

    @property
    def title(self) -> str:
        words = [
            name if value is True else f"{name} {value}"
            for name, value in self.parameters.items()
            if value is not None and value is not False and name not in (FILES, "content")
        ]
        return f"{self.family} ({', '.join(words)})"

    def __str__(self) -> str:
        return f"{self.title} within {self.time_limit:g} s and {self.memory_limit:g} GB"


@public
def read_records(path: str | os.PathLike[str]) -> list[Record]:
    """The file's records, without a last line that a kill has torn."""
    return _parse(Path(path).read_bytes(), os.fspath(path))[0]


@contextmanager
def appending(path: Path) -> Iterator[tuple[list[Record], Callable[[Record], None]]]:
    """The records so far, and a function to add one. A file of anything else is left untouched."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: records need a regular file")
    with path.open("a+b") as file:
        file.seek(0)
        records, intact = _parse(file.read(), str(path))
        file.truncate(len(intact))
        if intact and not intact.endswith(b"\n"):
            file.write(b"\n")

        def append(record: Record) -> None:
            fields = {"format": FORMAT, "version": VERSION, **record._asdict()}
            file.write(json.dumps(fields).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

        yield records, append


def _parse(data: bytes, name: str) -> tuple[list[Record], bytes]:
    """The records, and the data up to a torn last line."""
    records: list[Record] = []
    lines = data.split(b"\n")
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            if number == len(lines) and _OPENING.startswith(line[: len(_OPENING)]):
                return records, data.removesuffix(line)
            fields = None
        records.append(_record(fields, name, number))
    return records, data


def _record(fields: Any, name: str, line: int) -> Record:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise FormatError("this is not the record of an experiment's run", name, line)
    if (version := fields.get("version")) != VERSION:
        cause = f"the record has format version {version}, and this solver-fca reads only {VERSION}"
        raise FormatError(cause, name, line)
    for field, kind in Record.__annotations__.items():
        kind = dict if field in ("parameters", "versions") else kind
        value = fields.get(field, ...)
        # Tools such as jq write 2.0 as 2.
        if not isinstance(value, kind) and not (type(value) is int and isinstance(0.0, kind)):
            raise FormatError(f"the record's {field} is missing or malformed", name, line)
    record = Record(*(fields[field] for field in Record._fields))
    has_result = record.answer is not None and (record.seconds or 0) > 0
    if record.outcome not in OUTCOMES or has_result != (record.outcome == FINISHED):
        raise FormatError("the record's outcome does not fit its answer and time", name, line)
    return record
