"""Generators as the models of their encoding."""

from collections.abc import Iterator

import numpy as np

from solver_fca import solvers
from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of, intents_of, with_objects
from solver_fca.core.axis import Axis
from solver_fca.core.bit_rows import distinct_rows, packed, unpacked
from solver_fca.core.sets import Sets
from solver_fca.encodings.generators import ROLE, encode_generators, encode_minimal_generators
from solver_fca.encodings.simplify import simplified
from solver_fca.runtime.budget import Budget
from solver_fca.stability.selection import Concepts


def counts(concepts: Concepts, budget: Budget, solver: str, simplify: bool = True) -> Iterator[int]:
    context, intents = concepts
    formulas = (encode_generators(context, intent.tolist(), budget) for intent in intents)
    if simplify:
        formulas = (simplified(formula, budget) for formula in formulas)
    return solvers.count_models(formulas, solver, budget)


def minimal(context: Context, intent: list[int], budget: Budget) -> Iterator[Sets]:
    formula = encode_minimal_generators(context, intent, budget)
    for models in solvers.list_models(formula, budget):
        yield Sets.of(formula.chosen(model, ROLE) for model in models)


def smallest(context: Context, intent: list[int], budget: Budget, solver: str) -> Iterator[Sets]:
    """Start with few clauses, and add more until a solution meets them all."""
    extent = extents_of(context, Sets.of([intent]), budget)[0]
    below = with_objects(context, extent)
    hardest_first = np.argsort(-below.columns.sizes, kind="stable")[len(intent) :]
    excluded = np.zeros(0, np.int32)
    chosen: list[int] = []
    while len(shared := np.setdiff1d(intents_of(below, Sets.of([chosen]), budget)[0], intent)):
        # Doubling the clauses each time keeps the rounds few.
        more = np.union1d(shared[:16], hardest_first[: 2 * len(excluded)])
        excluded = np.union1d(excluded, more).astype(np.int32)
        words = packed(below.rows, excluded, len(context.attributes), budget)
        distinct = np.sort(distinct_rows(words)[0]).astype(np.int32)
        rows = unpacked(words[distinct], np.arange(len(excluded), dtype=np.int32))
        part = Context(Axis.numbered(len(rows)), Axis.numbered(len(excluded)), rows)
        formula = simplified(encode_generators(part, [], budget), budget)
        [model] = solvers.minimum_models([formula], solver, budget)
        assert model is not None, "the whole extent is a generator"
        chosen = distinct[formula.chosen(model, ROLE)].tolist()
    yield Sets.of([extent[chosen]])
