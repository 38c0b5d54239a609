"""The public functions, and their methods.

A method takes a context, the least size of each component, and a budget.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Unpack

from solver_fca.budget import Budget, Limits
from solver_fca.contexts import Context
from solver_fca.contexts.support import Support, support_threshold
from solver_fca.lattice.table import Concept, ConceptTable
from solver_fca.methods import AUTO, Method, Methods, model_counters
from solver_fca.results.listing import Stream, collect

if TYPE_CHECKING:
    from solver_fca.encodings.formula import Formula

LISTING_METHODS = Methods(
    "cbo",
    {
        "cbo": Method("compiled Close-by-One", "enumeration.cbo:batches"),
        "sat": Method("the models of an encoding, by PySAT", "enumeration.by_solver:batches"),
        "brute": Method("try every subset", "enumeration.brute:batches"),
    },
)
COUNTING_METHODS = Methods(
    "cbo",
    {
        "cbo": Method("compiled Close-by-One", "enumeration.cbo:count"),
        **model_counters("enumeration.by_solver:count"),
        "brute": Method("try every subset", "enumeration.brute:count"),
    },
)


def concepts(
    context: Context, *, min_support: Support = 0, method: str = AUTO, **limits: Unpack[Limits]
) -> ConceptTable:
    """Every concept with at least `min_support` objects, which may be a percentage like "30%".

    >>> context = Context.from_rows({"owl": ["flies", "feathered"], "bat": ["flies"]})
    >>> for concept in concepts(context):
    ...     print(concept)
    Concept(extent=('owl', 'bat'), intent=('flies',))
    Concept(extent=('owl',), intent=('flies', 'feathered'))
    """
    budget = Budget(**limits)
    batches = concept_batches(context, min_support=min_support, method=method, budget=budget)
    return ConceptTable.concatenate(collect(batches, budget, "the concepts"))


def iter_concepts(
    context: Context, *, min_support: Support = 0, method: str = AUTO, **limits: Unpack[Limits]
) -> Iterator[Concept]:
    """The same concepts as `concepts`, one at a time, in bounded memory."""
    for batch in concept_batches(context, min_support=min_support, method=method, **limits):
        yield from batch


def concept_batches(
    context: Context, *, min_support: Support = 0, method: str = AUTO, **limits: Unpack[Limits]
) -> Stream[ConceptTable]:
    """The same concepts as `concepts`, as a stream of at least one table."""
    sizes = _min_sizes(context, min_support)
    yield from LISTING_METHODS.function(method)(context, sizes, Budget(**limits))


def count_concepts(
    context: Context, *, min_support: Support = 0, method: str = AUTO, **limits: Unpack[Limits]
) -> int:
    """The number of concepts with at least `min_support` objects. None of them is stored."""
    sizes = _min_sizes(context, min_support)
    return int(COUNTING_METHODS.function(method)(context, sizes, Budget(**limits)))


def concepts_formula(
    context: Context, *, min_support: Support = 0, **limits: Unpack[Limits]
) -> "Formula":
    """A formula with one model for each concept that `count_concepts` counts."""
    from solver_fca.encodings.concepts import encode_concepts

    return encode_concepts(context, _min_sizes(context, min_support), Budget(**limits))


def _min_sizes(context: Context, min_support: Support) -> tuple[int, ...]:
    return support_threshold(min_support, context.shape[0]), 0
