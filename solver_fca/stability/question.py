"""The stability of a context's concepts."""

from typing import Unpack

import numpy as np

from solver_fca.budget import Budget, Limits
from solver_fca.contexts import AnyContext, Context, dyadic
from solver_fca.errors import InputError
from solver_fca.integers import Integers
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.steps import StepLattice
from solver_fca.lattice.table import ConceptTable
from solver_fca.methods import AUTO
from solver_fca.results.listing import collect
from solver_fca.sets import Sets
from solver_fca.stability.methods import OwnMethod, generator_counts
from solver_fca.stability.selection import Names, chosen_intent
from solver_fca.stability.table import StabilityTable


def concept_stability(
    context: AnyContext,
    *,
    top: int | None = None,
    attributes: Names = None,
    objects: Names = None,
    extensional: bool = False,
    extents: bool = False,
    method: str | OwnMethod = AUTO,
    **limits: Unpack[Limits],
) -> StabilityTable:
    """The exact number of generators, and so the stability, of every concept.

    A generator of (A, B) is a subset X of A with X′ = B, and stability is their number divided by
    2^|A| (Kuznetsov, 2007).

    Args:
        top: Keep only this many of the most stable concepts, ranked. One with an empty extent,
            which is trivially stable, is left out.
        attributes, objects: Keep only the concept that these names generate.
        extensional: Count the subsets of the intent that generate the extent instead.
        extents: Include each extent in the table's records.
        method: A name in `METHODS`, or a function from a context and a concept to its count.

    >>> context = Context.from_rows(["abe", "abe", "abc", "cde"])
    >>> best = concept_stability(context, top=1)[0]
    >>> best.intent, best.generators, best.fraction
    (('a', 'b', 'e'), 3, Fraction(3, 4))
    """
    if top is not None and top < 1:
        raise InputError(f"the number of top concepts must be at least 1, not {top}")
    context, budget = dyadic(context, "stability"), Budget(**limits)
    if attributes is not None or objects is not None:
        intent = chosen_intent(context, attributes, objects, budget)
        concepts = ConceptTable.of_intents(context, intent, budget)
    elif method in (AUTO, "lattice") or top is not None:
        lattice = StepLattice(context, budget)
        generators = lattice.generators(extensional, budget)
        table = StabilityTable.of(lattice.concepts, generators, extensional, extents, budget)
        if top is not None:
            table = table.take(np.flatnonzero(table.support)).ranked(budget=budget)[:top]
        if method in (AUTO, "lattice"):
            return table
        concepts = table.concepts
    else:
        concepts = ConceptTable.concatenate(
            collect(Miner(context).tables(budget), budget, "the concepts")
        )
    side, sets = (
        (context.transpose(), concepts.extents) if extensional else (context, concepts.intents)
    )
    generators = Integers.of(generator_counts(side, sets, method, budget))
    return StabilityTable.of(concepts, generators, extensional, extents, budget)


def stability_of(context: Context, intents: Sets, budget: Budget) -> StabilityTable:
    """The stability of the concepts with these intents, in their order."""
    table = concept_stability(context, budget=budget)
    places = {tuple(intent): at for at, intent in enumerate(table.concepts.intents.tolist())}
    return table.take(np.array([places[tuple(intent)] for intent in intents.tolist()], np.int64))
