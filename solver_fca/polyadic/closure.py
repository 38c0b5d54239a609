"""The operators σ, which send a box to a concept above it, one for each order of the axes.

Ignatov, On closure operators related to maximal tricliques in tripartite hypergraphs (2018).
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import permutations
from math import factorial
from typing import Unpack

from solver_fca.contexts import AnyContext
from solver_fca.core.arguments import public
from solver_fca.errors import InputError, TooLargeError
from solver_fca.lattice.boxes import Box
from solver_fca.polyadic.derivation import Named, Parts, box_of, derived, missing_tuple, names_of
from solver_fca.runtime.budget import Budget, Limits

Order = tuple[int, ...]  # of axis numbers, from 1

MOST_AXES_FOR_ALL_ORDERS = 8


@public
def close_box(
    context: AnyContext, box: Named, order: Sequence[int] | None = None, **limits: Unpack[Limits]
) -> Box:
    """σ: enlarge each component in turn as far as the others allow. The default order gives h.

    >>> from solver_fca.contexts import PolyadicContext
    >>> context = PolyadicContext.from_tuples(["aXp", "aYp", "bXp"])
    >>> close_box(context, [["a"], ["X"], ["p"]])
    (('a', 'b'), ('X',), ('p',))
    >>> close_box(context, [["a"], ["X"], ["p"]], order=(2, 1, 3))
    (('a',), ('X', 'Y'), ('p',))
    """
    parts = closed(context, box_of(context, box), Budget(**limits), order)
    return names_of(context.axes, parts)


@public
def box_closures(
    context: AnyContext,
    box: Named,
    orders: Iterable[Sequence[int]] | None = None,
    **limits: Unpack[Limits],
) -> dict[Order, Box]:
    """The concept that each order reaches from the box; by default, each of all n! orders."""
    budget, arity = Budget(**limits), len(context.axes)
    start = box_of(context, box)
    if orders is None:
        if arity > MOST_AXES_FOR_ALL_ORDERS:
            raise TooLargeError(
                f"{arity} axes have {factorial(arity):,} orders; beyond "
                f"{MOST_AXES_FOR_ALL_ORDERS} axes, choose some with --order"
            )
        orders = permutations(range(1, arity + 1))
    # Orders pass through few distinct boxes, so most of their steps repeat.
    step = lru_cache(1024)(lambda parts, axis: enlarged(context, parts, axis))
    named = lru_cache(1024)(lambda parts: names_of(context.axes, parts))
    reached = {}
    for order in orders:
        parts = start
        for axis in axes_in(order, arity):
            budget.check()
            parts = step(parts, axis)
        reached[tuple(order)] = named(parts)
    return reached


@public
def is_unambiguous(context: AnyContext, box: Named) -> bool:
    """Whether just one concept lies above the box. On such boxes h is a closure operator.

    That is so exactly if the derivations (D₁, …, Dₙ) of the box form a box together.
    """
    parts = box_of(context, box)
    widest = tuple(derived(context, parts, axis) for axis in range(len(parts)))
    return missing_tuple(context, widest) is None


def closed(
    context: AnyContext, parts: Parts, budget: Budget, order: Sequence[int] | None = None
) -> Parts:
    for axis in axes_in(order, len(parts)):
        budget.check()
        parts = enlarged(context, parts, axis)
    return parts


def enlarged(context: AnyContext, parts: Parts, axis: int) -> Parts:
    return (*parts[:axis], derived(context, parts, axis), *parts[axis + 1 :])


def axes_in(order: Sequence[int] | None, arity: int) -> Sequence[int]:
    if order is None:
        return range(arity)
    if sorted(order) != list(range(1, arity + 1)):
        given = ",".join(map(str, order))
        raise InputError(f"an order must name each axis from 1 to {arity} once, unlike {given}")
    return [axis - 1 for axis in order]
