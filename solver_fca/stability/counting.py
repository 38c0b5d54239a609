"""The ways to count the generators of given concepts, one concept after another."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from solver_fca.contexts import Context
from solver_fca.core.integer_column import Integers
from solver_fca.core.question import DEFINITION, OWN, WALK, Method, model_counters
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError
from solver_fca.lattice.result import Concept, ConceptTable
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.executors import spread
from solver_fca.stability.methods import brute, by_solver, dfsp, inversion, jay, mng_sc, zhi
from solver_fca.stability.request import Request
from solver_fca.stability.result import StabilityTable
from solver_fca.stability.selection import Concepts
from solver_fca.stability.whole_lattice import within_the_cuts

Counter = Method[Concepts, Iterator[int]]
# A user's own method: the number of a concept's generators.
OwnMethod = Callable[[Context, Concept], int]

_BATCHES = 64


def _direct(concepts: Concepts, budget: Budget) -> Iterator[int]:
    from solver_fca.stability.direct import exact  # which a whole lattice need not import

    return exact.counts(concepts, budget)


DIRECT = Method("direct", "signed terms and states", "compiled, one concept at a time", _direct)
LATTICE = Method("lattice", WALK, "compiled Möbius inversion of the lattice", inversion.counts)
PLAIN: list[Counter] = [
    *model_counters(by_solver.counts),
    Method("mng-sc", "MNG-SC", "inclusion-exclusion over lower neighbours", mng_sc.counts),
    Method("dfsp", "DFSP", "depth-first search with saturation", dfsp.counts),
    Method("jay", "Jay", "subtraction over all subconcepts", jay.counts),
    Method("zhi", "Zhi", "inclusion-exclusion over minimal generators", zhi.counts),
    Method("brute", DEFINITION, "try every subset of the extent", brute.counts),
]


def own_counter(function: OwnMethod) -> Counter:
    def counts(concepts: Concepts, budget: Budget) -> Iterator[int]:
        for concept in ConceptTable.of_intents(*concepts, budget):
            count: Any = function(concepts.context, concept)
            if not hasattr(count, "__index__") or count.__index__() < 0:
                raise InputError(f"a method must return a number of generators, not {count!r}")
            yield int(count.__index__())

    return Method(f"own {getattr(function, '__name__', 'function')}", OWN, "", counts)


def counted(
    request: Request, concepts: ConceptTable, known: list[Any], counter: Counter, budget: Budget
) -> StabilityTable:
    """Count the concepts whose count is not known, and only then make the cuts."""
    unknown = concepts.take([count is None for count in known])
    budget.begin("counting generators", len(unknown))
    found = _counts(Concepts(*unknown.side(request.extensional)), counter, budget)
    counts = Integers.of(next(found) if count is None else count for count in known)
    table = StabilityTable.of(concepts, counts, request.extensional, budget)
    return within_the_cuts(table, request, budget)


def _counts(concepts: Concepts, counter: Counter, budget: Budget) -> Iterator[int]:
    """On all the budget's cores, or its cluster. A user's function stays here."""
    context, intents = concepts
    if counter.engine == OWN or (budget.jobs == 1 and not budget.scheduler):
        found = counter.run(concepts, budget)
    else:
        batches = list(intents.pieces(len(intents) // _BATCHES + 1))
        holds_gil = counter is not DIRECT
        found = chain.from_iterable(
            spread(_count_batch, (context, counter.run), batches, budget, holds_gil)
        )
    for count in found:
        yield count
        budget.advance()


def _count_batch(job: Any, intents: Sets, budget: Budget) -> list[int]:
    context, count = job
    return list(count(Concepts(context, intents), budget))
