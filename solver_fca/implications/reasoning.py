"""Apply implications, and test one against a context."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from solver_fca.contexts import AnyContext, Context, dyadic
from solver_fca.contexts.derivation import extents_of
from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError
from solver_fca.implications.result import BasisTable, ImplicationTable


class _Verdict(NamedTuple):
    holds: bool
    support: int
    counterexample: str | None


class Verdict(_Verdict):
    """True if the rule holds. Otherwise `counterexample` has the premise but not the conclusion.

    Attributes:
        confidence: Of the `support` objects with the premise, the share that have the conclusion;
            1 if there are none. It is no part of the tuple.
    """

    confidence = 1.0

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, confidence={self.confidence:.6g})"


@public
def check_implication(
    context: AnyContext, premise: Iterable[object], conclusion: Iterable[object]
) -> Verdict:
    """Whether every object with the premise has the conclusion. Each is a name or a list of them.

    >>> animals = Context.from_rows({"owl": ["flies", "bird"], "bat": ["flies"]})
    >>> check_implication(animals, "flies", "bird")
    Verdict(holds=False, support=2, counterexample='bat', confidence=0.5)
    """
    context = dyadic(context, "an implication")
    sides = Sets.of(
        context.attributes.positions(side, "attribute") for side in (premise, conclusion)
    )
    having, concluding = extents_of(context, sides)
    breaking = np.setdiff1d(having, concluding)
    counterexample = context.objects[int(breaking[0])] if len(breaking) else None
    verdict = Verdict(counterexample is None, len(having), counterexample)
    if counterexample is not None:
        verdict.confidence = (len(having) - len(breaking)) / len(having)
    return verdict


@public
def closure_under(
    implications: ImplicationTable | BasisTable | Iterable[Sequence[Any]],
    attributes: Iterable[object],
) -> tuple[str, ...]:
    """The smallest superset of `attributes` that respects the rules: a table, or pairs of sides.

    >>> closure_under([(["a"], "b"), (["b", "c"], ["d"])], ["a", "c"])
    ('a', 'c', 'b', 'd')
    """
    if isinstance(implications, ImplicationTable | BasisTable):
        axis = implications.attributes
        premises, conclusions = implications.premises, implications.conclusions
    else:
        attributes = names_in(attributes)
        rules = list(implications)
        if any(len(rule) < 2 for rule in rules):
            raise InputError("each implication needs a premise and a conclusion")
        sides = [names_in(side) for rule in rules for side in rule[:2]]
        pooled = Context.from_rows(sides, dict.fromkeys(chain(attributes, *sides)))
        axis = pooled.attributes
        premises, conclusions = (pooled.rows.take(np.arange(k, len(sides), 2)) for k in (0, 1))
    start = axis.positions(attributes, "attribute")
    return axis.names(_closure(premises, conclusions, axis, start))


def names_in(names: Iterable[object]) -> list[str]:
    return (
        list(map(str, names)) if np.iterable(names) and not isinstance(names, str) else [str(names)]
    )


def _closure(premises: Sets, conclusions: Sets, axis: Axis, start: list[int]) -> list[int]:
    """LinClosure (Beeri and Bernstein, 1979): count down what each premise still misses."""
    missing = premises.sizes
    users = premises.transposed(len(axis))
    closed: set[int] = set()
    waiting = {*start, *conclusions.take(np.flatnonzero(missing == 0)).members.tolist()}
    while waiting:
        closed.add(attribute := waiting.pop())
        rules = users[attribute]
        missing[rules] -= 1
        concluded = conclusions.take(rules[missing[rules] == 0]).members
        waiting |= set(np.unique(concluded).tolist()) - closed
    return list(closed)
