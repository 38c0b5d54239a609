"""The result of a cross-check."""

import zlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from solver_fca import formats
from solver_fca.contexts import AnyContext
from solver_fca.core.listing import Records
from solver_fca.core.question import OWN
from solver_fca.errors import DisagreementError, InputError, SolverError, UncheckedError


class MethodResult(NamedTuple):
    """How one method fared on one question, counted in items: concepts, rules or counts."""

    question: str
    method: str
    engine: str
    agreed: int
    disagreed: int
    unchecked: int
    skipped: int
    out_of_time: int
    crashed: int
    seconds: float

    @classmethod
    def of(
        cls, question: str, method: str, engine: str, tally: Counter[str], seconds: float
    ) -> "MethodResult":
        counts = {name: tally[name] for name in cls._fields[3:-1]}
        return cls(question, method, engine, **counts, seconds=seconds)


@dataclass(frozen=True)
class Failure:
    """A disagreement or a crash, and a context that shows it."""

    question: str
    fault: str
    context: AnyContext
    is_shrunk: bool

    def __str__(self) -> str:
        if not self.is_shrunk:
            return f"{self.question}: {self.fault}"
        shape = " x ".join(map(str, self.context.shape))
        return f"{self.question}, on a context of {shape}: {self.fault}"

    def save(self, folder: Path) -> Path:
        """Write the context under a name taken from its content, so that no other file is lost."""
        content = (
            repr([list(axis) for axis in self.context.axes]).encode()
            + self.context.tuples().tobytes()
        )
        path = folder / f"disagreement-{zlib.crc32(content):08x}.cxt"
        try:
            formats.write(self.context, path)
        except InputError:  # it has more axes, or names that only JSON can hold
            formats.write(self.context, path := path.with_suffix(".json"))
        return path


@dataclass(frozen=True, eq=False, repr=False)
class Report(Records[MethodResult]):
    """A row for each method of each question.

    Attributes:
        failures: The first of each question that has any.
        notes: Why methods were skipped, and what share of a large answer was confirmed.
        required: The questions that were asked for by name.
    """

    ROW = MethodResult
    failures: list[Failure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    required: list[str] = field(default_factory=list)

    def require_agreement(self) -> None:
        """Raise if methods disagreed or crashed, or if nothing was compared."""
        if any(row.disagreed for row in self):
            raise DisagreementError("the methods do not all agree")
        if self.failures:
            raise SolverError("a method crashed")
        compared = {row.question for row in self if row.agreed}
        idle = [name for name in self.required if name not in compared]
        idle += [row.method for row in self if row.engine == OWN and not row.agreed]
        if idle or not compared:
            about = f" for {', '.join(idle)}" * bool(idle)
            raise UncheckedError(
                f"nothing was compared{about}, as no item was confirmed by a second engine"
            )
