"""The ways to count a concept's generators.

A method takes a context, the intents of some of its concepts and a budget, and yields their counts.
"""

from collections.abc import Callable, Iterator

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.errors import InputError
from solver_fca.executors import spread
from solver_fca.lattice.table import Concept, ConceptTable
from solver_fca.methods import Method, Methods, model_counters
from solver_fca.sets import Sets

# A user's own method: the number of a concept's generators.
OwnMethod = Callable[[Context, Concept], int]

_BATCHES = 64

# It estimates rather than counts, so it has no row below, and checks nothing.
MONTE_CARLO = "monte-carlo"

METHODS = Methods(
    "stability.choice:counts",
    {
        "direct": Method("compiled, one concept at a time", "stability.direct.exact:counts"),
        "lattice": Method("compiled Möbius inversion of the lattice", "stability.inversion:counts"),
        **model_counters("stability.by_solver:counts"),
        "mng-sc": Method("inclusion-exclusion over lower neighbours", "stability.mng_sc:counts"),
        "dfsp": Method("depth-first search with saturation", "stability.dfsp:counts"),
        "jay": Method("subtraction over all subconcepts", "stability.jay:counts"),
        "zhi": Method("inclusion-exclusion over minimal generators", "stability.zhi:counts"),
        "brute": Method("try every subset of the extent", "stability.brute:counts"),
    },
)


def generator_counts(
    context: Context, intents: Sets, method: str | OwnMethod, budget: Budget
) -> Iterator[int]:
    """The number of generators of each of these concepts, as it becomes known."""
    budget.begin("counting generators", len(intents))
    if isinstance(method, str):
        counts = METHODS.function(method)(context, intents, budget)
    else:
        concepts = ConceptTable.of_intents(context, intents, budget)
        counts = (_checked(method(context, concept)) for concept in concepts)
    for count in counts:
        yield count
        budget.advance()


def spread_counts(
    context: Context, intents: Sets, method: str | OwnMethod, budget: Budget
) -> Iterator[int]:
    """The same counts, on all the budget's cores or its cluster. A user's function stays here."""
    if not isinstance(method, str) or (budget.jobs == 1 and not budget.scheduler):
        yield from generator_counts(context, intents, method, budget)
        return
    budget.begin("counting generators", len(intents))
    is_compiled = method in ("direct", "lattice")
    batches = list(intents.pieces(len(intents) // _BATCHES + 1))
    for counts in spread(_count_batch, (context, method), batches, budget, not is_compiled):
        yield from counts
        budget.advance(len(counts))


def _count_batch(job: tuple[Context, str], intents: Sets, budget: Budget) -> list[int]:
    context, method = job
    return list(METHODS.function(method)(context, intents, budget))


def _checked(count: object) -> int:
    if not hasattr(count, "__index__") or count.__index__() < 0:
        raise InputError(f"a method must return a number of generators, not {count!r}")
    return int(count.__index__())
