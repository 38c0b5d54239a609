"""Attribute exploration (Ganter, 1984): complete a set of rules by asking an expert."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import Any, NamedTuple

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import supports_of
from solver_fca.core.axis import Axis
from solver_fca.core.bitsets import bitset, elements, everything
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError
from solver_fca.implications.lectic import RuleSet
from solver_fca.implications.reasoning import check_implication, names_in
from solver_fca.implications.result import BasisTable
from solver_fca.runtime.budget import Budget

Names = tuple[str, ...]
# It answers True, or with a counterexample's name and attributes.
Expert = Callable[[Names, Names], Any]


@dataclass(frozen=True, eq=False, repr=False)
class ExploredBasis(BasisTable):
    """The accepted rules. `examples` has the first objects, and then the counterexamples."""

    examples: Context


class Proposal(NamedTuple):
    premise: Names
    conclusion: Names


class Exploration:
    """The examples and the rules so far. Sets of attributes are bits.

    Args:
        background: Rules that are known, as pairs of names.
        accepted: Those that an earlier sitting accepted, in that order. It goes on after them.
    """

    def __init__(
        self,
        examples: Context,
        background: Iterable[Sequence[Any]] = (),
        accepted: Iterable[Sequence[Any]] = (),
    ) -> None:
        self._attributes = examples.attributes
        self._rows = dict(zip(examples.objects, examples.rows.bitsets, strict=True))
        self._columns = list(examples.columns.bitsets)
        self._background, self._accepted = (
            list(map(self._sides, rules)) for rules in (background, accepted)
        )
        self._rules = RuleSet(len(self._attributes))
        for premise, conclusion in self._background + self._accepted:
            for other in elements(self._extent(premise) & ~self._extent(conclusion)):
                rule = self._spelled(premise, conclusion)
                raise InputError(f"the example {examples.objects[other]!r} breaks the rule {rule}")
            self._rules.add(premise, conclusion)
        self._premise: int | None = self._rules.closure(
            self._accepted[-1][0] if self._accepted else 0
        )

    def proposal(self, budget: Budget) -> Proposal | None:
        """The next rule that the examples suggest and the known rules do not give; or None."""
        while (premise := self._premise) is not None:
            if implied := self._implied(premise):
                return Proposal(self._names(premise), self._names(implied))
            self._premise = self._rules.next_closed(premise, budget)
        return None

    def accept(self, budget: Budget) -> None:
        assert self._premise is not None
        self._accepted.append((self._premise, self._implied(self._premise)))
        self._rules.add(*self._accepted[-1])
        self._premise = self._rules.next_closed(self._premise, budget)

    def refute(self, name: str, attributes: Iterable[object]) -> None:
        """Add a counterexample, or raise an `InputError` that says why it is none."""
        assert self._premise is not None
        row = bitset(self._attributes.positions(attributes, "attribute"))
        if name in self._rows:
            raise InputError(f"there is an example named {name!r} already")
        if lacked := self._premise & ~row:
            raise InputError(
                f"{name!r} refutes nothing: of the premise, it lacks {self._listed(lacked)}"
            )
        if not self._implied(self._premise) & ~row:
            raise InputError(f"{name!r} refutes nothing: it has the whole conclusion")
        if self._rules.closure(row) != row:
            broken = next(
                (p, c) for p, c in self._background + self._accepted if not p & ~row and c & ~row
            )
            raise InputError(f"{name!r} breaks the accepted rule {self._spelled(*broken)}")
        for attribute in elements(row):
            self._columns[attribute] |= 1 << len(self._rows)
        self._rows[name] = row

    def require_agreement(self, hidden: Context) -> None:
        """Refuse an expert who would refute a rule that will not be asked."""
        for sides in self._background + self._accepted:
            if not (verdict := check_implication(hidden, *map(self._names, sides))):
                rule = self._spelled(*sides)
                raise InputError(
                    f"the expert's {verdict.counterexample!r} breaks the known rule {rule}"
                )

    def complete(self, expert: Expert, budget: Budget) -> ExploredBasis:
        budget.begin("exploring")
        while proposal := self.proposal(budget):
            self.take(expert(*proposal), budget)
            budget.advance()
        return self.result()

    def take(self, answer: Any, budget: Budget) -> None:
        if answer is True or answer is np.True_:
            self.accept(budget)
        elif isinstance(answer, tuple | list) and len(answer) == 2 and np.iterable(answer[1]):
            self.refute(str(answer[0]), answer[1])
        else:
            raise InputError(
                f"an expert answers True, or an object's name and attributes; not {answer!r:.60}"
            )

    def result(self) -> ExploredBasis:
        rules = [(p, c, self._extent(p).bit_count()) for p, c in self._accepted]
        table = BasisTable.of_bits(self._attributes, rules)
        examples = Context(
            Axis(self._rows), self._attributes, Sets.of(map(elements, self._rows.values()))
        )
        return ExploredBasis(
            self._attributes,
            table.premises,
            table.conclusions,
            table.support,
            examples,
            method="exploration",
        )

    def _extent(self, attributes: int) -> int:
        extent = everything(len(self._rows))
        for attribute in elements(attributes):
            extent &= self._columns[attribute]
        return extent

    def _implied(self, premise: int) -> int:
        extent = self._extent(premise)
        return (
            sum(1 << m for m, column in enumerate(self._columns) if column & extent == extent)
            & ~premise
        )

    def _sides(self, rule: Sequence[Any]) -> tuple[int, int]:
        if len(rule) < 2:
            raise InputError("each implication needs a premise and a conclusion")
        premise, conclusion = (
            bitset(self._attributes.positions(names_in(side), "attribute")) for side in rule[:2]
        )
        return premise, conclusion

    def _names(self, attributes: int) -> Names:
        return self._attributes.names(elements(attributes))

    def _listed(self, attributes: int) -> str:
        return ", ".join(self._names(attributes)) or "∅"

    def _spelled(self, premise: int, conclusion: int) -> str:
        return f"{self._listed(premise)} → {self._listed(conclusion)}"


def answering_from(hidden: Context, examples: Context) -> Expert:
    """An expert who answers with the first object of a context that breaks the rule."""
    if set(hidden.attributes) != set(examples.attributes):
        odd = min(set(hidden.attributes) ^ set(examples.attributes))
        raise InputError(
            f"the expert and the examples must have the same attributes, but one lacks {odd!r}"
        )
    columns = dict(zip(hidden.attributes, hidden.columns.bitsets, strict=True))
    names = Axis([*examples.objects, *hidden.objects])[len(examples.objects) :]

    def expert(premise: Names, conclusion: Names) -> Any:
        having, concluding = (
            reduce(and_, (columns[m] for m in side), everything(len(names)))
            for side in (premise, conclusion)
        )
        first = next(elements(having & ~concluding), None)
        return (
            True if first is None else (names[first], hidden.attributes.names(hidden.rows[first]))
        )

    return expert


def basis(context: Context, budget: Budget) -> BasisTable:
    """With no examples at first, and the context as the expert."""
    nothing = Context(Axis([]), context.attributes, Sets.of([]))
    found = Exploration(nothing).complete(answering_from(context, nothing), budget)
    supports = supports_of(context, found.premises, budget)
    return BasisTable(context.attributes, found.premises, found.conclusions, supports)
