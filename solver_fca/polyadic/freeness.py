"""Whether a context has switching generators, and whether h is monotone, in polynomial time."""

from collections.abc import Sequence
from itertools import permutations
from math import prod
from typing import NamedTuple, Unpack

import numpy as np

from solver_fca.contexts import AnyContext
from solver_fca.core.arguments import public
from solver_fca.lattice.boxes import Box
from solver_fca.polyadic.closure import axes_in, close_box, closed, enlarged
from solver_fca.polyadic.derivation import Parts, derived, fibres, names_of
from solver_fca.runtime.budget import Budget, Limits


class Overlap(NamedTuple):
    """Two distinct concepts and their intersection."""

    generator: Box
    first: Box
    second: Box


class Violation(NamedTuple):
    """Boxes x ⊑ y with h(x) ⋢ h(y), where ⊑ is inclusion of each component."""

    x: Box
    y: Box
    closed_x: Box
    closed_y: Box


@public
def find_switching_generator(
    context: AnyContext, *, solid: bool = False, **limits: Unpack[Limits]
) -> Overlap | None:
    """A switching generator with two concepts that meet in it, or None if the context is free.

    Only a full relation is free, or an empty one on two axes. Free of `solid` generators are the
    unions of cuboids in which tuples of different cuboids differ on two axes or more. That test
    sorts the tuples once for each axis.

    >>> from solver_fca.contexts import PolyadicContext
    >>> diagonal = PolyadicContext.from_tuples(["aXp", "bYq"])
    >>> print(find_switching_generator(diagonal, solid=True))
    None
    >>> find_switching_generator(diagonal).generator
    (('a',), ('X',), ())
    """
    overlap = _overlap(context, solid, Budget(**limits))
    return overlap if overlap and any(overlap.generator) else None


@public
def find_monotonicity_violation(
    context: AnyContext,
    *,
    solid: bool = False,
    order: Sequence[int] | None = None,
    **limits: Unpack[Limits],
) -> Violation | None:
    """A pair of boxes, `solid` ones if asked, on which h is not monotone; None if there is none.

    A box below two concepts is sent to at most one of them, and the other is its own image. So the
    answer is the same for each `order` of the axes, though the pair may differ.
    """
    budget = Budget(**limits)
    axes_in(order, len(context.axes))  # a wrong order is refused even where it is not needed
    if (overlap := _overlap(context, solid, budget)) is None:
        return None
    image = close_box(context, overlap.generator, order, budget=budget)
    other = overlap.second if image == overlap.first else overlap.first
    return Violation(overlap.generator, other, image, other)


def _overlap(context: AnyContext, solid: bool, budget: Budget) -> Overlap | None:
    """Two concepts that meet in a solid box, or else in a box that is not empty if that can be."""
    budget.begin("looking for overlapping concepts")
    boxes = _corner(context, budget) if solid else _extremes(context, budget)
    if boxes is None:
        return None
    first, second = (closed(context, box, budget) for box in boxes)
    common = tuple(tuple(sorted({*a} & {*b})) for a, b in zip(first, second, strict=True))
    return Overlap(*(names_of(context.axes, parts) for parts in (common, first, second)))


def _extremes(context: AnyContext, budget: Budget) -> tuple[Parts, Parts] | None:
    """Boxes below different concepts, unless the relation is full."""
    if context.crosses == prod(context.shape):
        return None
    whole = tuple(tuple(range(size)) for size in context.shape)
    # For each axis, one concept is full on all the others. A hole makes all of these differ.
    extremes = [(*whole[:axis], (), *whole[axis + 1 :]) for axis in (len(whole) - 1, 0)]
    if not context.crosses:
        return extremes[0], extremes[1]
    # A concept around a cross meets both of them, and differs from at least one.
    solid = closed(context, _cell(context.tuples()[0].tolist()), budget)
    return solid, next(box for box in extremes if closed(context, box, budget) != solid)


def _corner(context: AnyContext, budget: Budget) -> tuple[Parts, Parts] | None:
    """Two lines of crosses through one tuple, whose rectangle has a hole.

    There are none exactly if neighbouring tuples have the same fibres. Comparing the fibres' sizes
    and least elements is enough: in a connected piece of a plane, equal least elements make one
    column full, and equal sizes then make every column full.
    """
    tuples = context.tuples()
    arity = tuples.shape[1]
    budget.require_memory(8 * tuples.nbytes, "the fibres")
    leaders, marks = [], []
    for axis in range(arity):
        budget.check()
        numbers = fibres(tuples, axis)
        # Tuples ascend, so a fibre's first holds its least element.
        _, firsts, sizes = np.unique(numbers, return_index=True, return_counts=True)
        leaders.append(firsts[numbers])
        marks.append((sizes << 32 | tuples[firsts, axis])[numbers])
    for along, across in permutations(range(arity), 2):
        budget.check()
        unlike = np.flatnonzero(marks[across] != marks[across][leaders[along]])
        if len(unlike):
            pair = [_cell(tuples[at].tolist()) for at in (unlike[0], leaders[along][unlike[0]])]
            # The longer fibre has an element that the other lacks.
            cell = max(pair, key=lambda cell: len(derived(context, cell, across)))
            return enlarged(context, cell, along), enlarged(context, cell, across)
    return None


def _cell(positions: Sequence[int]) -> Parts:
    return tuple((position,) for position in positions)
