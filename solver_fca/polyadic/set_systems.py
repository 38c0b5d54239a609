"""Families of boxes as set systems, and the properties that closed-set algorithms rely on.

A family is a table with a flag for every subset of the elements, so contexts must be small.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import AnyContext
from solver_fca.core.arguments import public
from solver_fca.core.bitsets import bitset, elements
from solver_fca.errors import InputError, TooLargeError
from solver_fca.lattice.boxes import Box
from solver_fca.runtime.budget import Budget, Limits

MOST_ELEMENTS = 16
FAMILIES = ("boxes", "non-switching", "unambiguous")

Flags = NDArray[np.bool_]
Witness = tuple[int, ...]  # sets as bits; empty where the property holds


@dataclass(frozen=True)
class Verdict:
    """Whether a property holds. It is true or false accordingly."""

    counterexample: tuple[Box, ...]

    def __bool__(self) -> bool:
        return not self.counterexample


@dataclass(frozen=True)
class SetSystem:
    """A family of boxes, each taken as the set of its elements, and its properties.

    Attributes:
        accessible: Refuted by a non-empty member from which no element can be removed.
        strongly_accessible: Refuted as `accessible` is, or by members X ⊂ Y such that no element
            of Y can be added to X.
        independent: Refuted by a member and a subset of it that is none.
        confluent: Refuted by members I, X, Y with ∅ ≠ I ⊆ X ∩ Y, where X ∪ Y is none.
        closure_system: Refuted by two members whose intersection is none, or by the set of all
            elements, if that is no member.
    """

    members: tuple[Box, ...]
    accessible: Verdict
    strongly_accessible: Verdict
    independent: Verdict
    confluent: Verdict
    closure_system: Verdict


@public
def set_system(
    context: AnyContext, family: str = "unambiguous", **limits: Unpack[Limits]
) -> SetSystem:
    """Examine a family of boxes, in a context with at most 16 elements on all axes together.

    Args:
        family: "boxes" for all; "unambiguous" for those below just one concept; "non-switching"
            for Ignatov's family, which lacks the switching generators and, unless the relation is
            full, the empty box.

    >>> from solver_fca.contexts import Context
    >>> system = set_system(Context.from_rows(["a", "b"]), "boxes")
    >>> bool(system.independent), system.closure_system.counterexample
    (True, ((('1', '2'), ('a', 'b')),))
    """
    budget = Budget(**limits)
    if family not in FAMILIES:
        raise InputError(f"there is no family {family!r}; choose from {', '.join(FAMILIES)}")
    if (size := sum(context.shape)) > MOST_ELEMENTS:
        raise TooLargeError(
            f"set systems are examined for at most {MOST_ELEMENTS} elements, not {size:,}"
        )
    starts = list(accumulate(context.shape, initial=0))

    def box(bits: int) -> Box:
        return tuple(
            axis.names(elements(bits >> start & (1 << len(axis)) - 1))
            for axis, start in zip(context.axes, starts, strict=False)
        )

    flags = _family(context, starts, family)
    stuck = _inaccessible(flags)
    witnesses = (
        stuck,
        stuck or _unreachable(flags, budget),
        _dependent(flags),
        _not_confluent(flags, budget),
        _not_closure_system(flags),
    )
    verdicts = (Verdict(tuple(map(box, witness))) for witness in witnesses)
    return SetSystem(tuple(map(box, _members(flags))), *verdicts)


def _family(context: AnyContext, starts: list[int], family: str) -> Flags:
    holes = np.zeros(1 << starts[-1], np.bool_)
    for cell in np.argwhere(~context.to_array()):
        holes[bitset(cell + starts[:-1])] = True
    boxes: Flags = ~_over_subsets(np.logical_or, holes)
    if family == "boxes":
        return boxes
    # Reversing a table complements its sets, which turns subsets into supersets.
    concepts = boxes & (_over_subsets(np.add, boxes[::-1].astype(np.int32))[::-1] == 1)
    if family == "unambiguous":
        above = _over_subsets(np.add, concepts[::-1].astype(np.int32))[::-1]
        return np.asarray(above == 1)
    maximal = np.flatnonzero(concepts)
    for place, concept in enumerate(maximal):
        boxes[maximal[:place] & concept] = False
    boxes[0] = len(maximal) == 1
    return boxes


def _members(flags: Flags) -> list[int]:
    return list(np.flatnonzero(flags).tolist())


def _singletons(table: NDArray[Any]) -> Iterator[int]:
    return (1 << element for element in range(len(table).bit_length() - 1))


def _over_subsets(combine: np.ufunc, table: NDArray[Any]) -> NDArray[Any]:
    """For each set, the values of all its subsets combined."""
    table = table.copy()
    for bit in _singletons(table):
        halves = table.reshape(-1, 2, bit)
        combine(halves[:, 0], halves[:, 1], out=halves[:, 1])
    return table


def _toggles(flags: Flags) -> NDArray[np.int64]:
    """For each set, the elements whose addition or removal gives a member."""
    sets = np.arange(len(flags))
    return sum((bit * flags[sets ^ bit] for bit in _singletons(flags)), np.zeros_like(sets))


def _inaccessible(flags: Flags) -> Witness:
    sets = np.arange(len(flags))
    return tuple(_members(flags & (sets > 0) & (_toggles(flags) & sets == 0))[:1])


def _unreachable(flags: Flags, budget: Budget) -> Witness:
    members, toggles = np.flatnonzero(flags).astype(np.uint16), _toggles(flags).tolist()
    for place, lower in enumerate(budget.watching(members.tolist()), 1):
        later = members[place:]
        if len(uppers := later[later & (lower | toggles[lower]) == lower]):
            return lower, int(uppers[0])
    return ()


def _dependent(flags: Flags) -> Witness:
    sets = np.arange(len(flags))
    needed = sets & ~_toggles(flags)
    for member in _members(flags & (needed > 0))[:1]:
        return member, member ^ 1 << next(elements(int(needed[member])))
    return ()


def _not_confluent(flags: Flags, budget: Budget) -> Witness:
    sets = np.arange(len(flags))
    filled = flags & (sets > 0)
    for least in _members(filled & (_over_subsets(np.add, filled.astype(np.int32)) == 1)):
        budget.check()
        if pair := _lost_union(flags & (sets & least == least)):
            return least, *pair
    return ()


def _not_closure_system(flags: Flags) -> Witness:
    whole = len(flags) - 1
    pair = tuple(whole ^ member for member in _lost_union(flags[::-1]))
    return pair or (() if flags[whole] else (whole,))


def _lost_union(flags: Flags) -> Witness:
    """Two members whose union is none: they lie within a non-member that its members cover."""
    sets = np.arange(len(flags))
    covered = _over_subsets(np.bitwise_or, sets * flags) == sets
    for lost in _members(covered & ~flags & (sets > 0))[:1]:
        # In the least such set, all smaller unions are members.
        union, *within = _members(flags & (sets & lost == sets))
        for member in within:
            if union | member == lost:
                return union, member
            union |= member
    return ()
