"""The stability of a context's concepts."""

from typing import Unpack

import numpy as np

from solver_fca.budget import Budget, Limits
from solver_fca.contexts import Context
from solver_fca.errors import InputError
from solver_fca.lattice.steps import StepLattice
from solver_fca.stability.table import StabilityTable


def concept_stability(
    context: Context,
    *,
    top: int | None = None,
    extensional: bool = False,
    extents: bool = False,
    **limits: Unpack[Limits],
) -> StabilityTable:
    """The exact number of generators, and so the stability, of every concept.

    A generator of (A, B) is a subset X of A with X′ = B, and stability is their number divided by
    2^|A| (Kuznetsov, 2007).

    Args:
        top: Keep only this many of the most stable concepts, ranked. One with an empty extent,
            which is trivially stable, is left out.
        extensional: Count the subsets of the intent that generate the extent instead.
        extents: Include each extent in the table's records.

    >>> context = Context.from_rows(["abe", "abe", "abc", "cde"])
    >>> best = concept_stability(context, top=1)[0]
    >>> best.intent, best.generators, best.fraction
    (('a', 'b', 'e'), 3, Fraction(3, 4))
    """
    if top is not None and top < 1:
        raise InputError(f"the number of top concepts must be at least 1, not {top}")
    budget = Budget(**limits)
    lattice = StepLattice(context, budget)
    generators = lattice.generators(extensional, budget)
    table = StabilityTable.of(lattice.concepts, generators, extensional, extents, budget)
    if top is None:
        return table
    return table.take(np.flatnonzero(table.support)).ranked(budget=budget)[:top]
