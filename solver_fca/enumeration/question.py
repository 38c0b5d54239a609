"""The public functions, and their methods.

A method takes a context, the least size of each component, and a budget.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Unpack, overload

from solver_fca.arguments import public
from solver_fca.budget import Budget, Limits
from solver_fca.contexts import AnyContext, Context, PolyadicContext, dyadic
from solver_fca.contexts.support import Support, support_threshold
from solver_fca.enumeration.boxes import Table
from solver_fca.errors import InputError
from solver_fca.lattice.table import ConceptTable
from solver_fca.methods import AUTO, Method, Methods, model_counters
from solver_fca.polyadic.table import Box, BoxTable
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


class Sizes(Limits, total=False):
    """Which concepts are wanted, beside the usual limits. Each prunes the search.

    Attributes:
        min_support: The fewest elements on the first axis, or a percentage like "30%".
        min_size: The fewest elements on each axis.
        solid: Only concepts with no empty component.
    """

    min_support: Annotated[Support, 0]
    min_size: Sequence[Support] | None
    solid: Annotated[bool, False]


@overload
def concepts(context: Context, *, method: str = AUTO, **options: Unpack[Sizes]) -> ConceptTable: ...
@overload
def concepts(
    context: PolyadicContext, *, method: str = AUTO, **options: Unpack[Sizes]
) -> Table: ...
@public
def concepts(context: AnyContext, *, method: str = AUTO, **options: Unpack[Sizes]) -> Table:
    """The concepts: a `ConceptTable` for two axes, and a `BoxTable` for more. See `Sizes`.

    >>> context = Context.from_rows({"owl": ["flies", "feathered"], "bat": ["flies"]})
    >>> for concept in concepts(context):
    ...     print(concept)
    Concept(extent=('owl', 'bat'), intent=('flies',))
    Concept(extent=('owl',), intent=('flies', 'feathered'))
    """
    context, sizes, budget = _prepare(context, **options)
    batches = LISTING_METHODS.function(method)(context, sizes, budget)
    parts: list[Any] = collect(batches, budget, "the concepts")
    return (ConceptTable if isinstance(context, Context) else BoxTable).concatenate(parts)


@public
def iter_concepts(
    context: AnyContext, *, method: str = AUTO, **options: Unpack[Sizes]
) -> Iterator[Box]:
    """The same concepts as `concepts`, one at a time, in bounded memory."""
    for batch in concept_batches(context, method=method, **options):
        yield from batch


def concept_batches(
    context: AnyContext, *, method: str = AUTO, **options: Unpack[Sizes]
) -> Stream[Table]:
    """The same concepts as `concepts`, as a stream of at least one table."""
    yield from LISTING_METHODS.function(method)(*_prepare(context, **options))


@public
def count_concepts(context: AnyContext, *, method: str = AUTO, **options: Unpack[Sizes]) -> int:
    """The number of concepts that `concepts` would give. None of them is stored."""
    return int(COUNTING_METHODS.function(method)(*_prepare(context, **options)))


@public
def concepts_formula(context: AnyContext, **options: Unpack[Sizes]) -> "Formula":
    """A formula with one model for each concept that `count_concepts` counts."""
    from solver_fca.encodings.concepts import encode_concepts

    return encode_concepts(*_prepare(context, **options))


def _prepare(
    context: AnyContext,
    min_support: Support = 0,
    min_size: Sequence[Support] | None = None,
    solid: bool = False,
    **limits: Unpack[Limits],
) -> tuple[AnyContext, tuple[int, ...], Budget]:
    arity = len(context.axes)
    if min_size is not None and len(min_size) != arity:
        raise InputError(
            f"a minimum size is needed for each of the {arity} axes, not {len(min_size)}"
        )
    wanted = [0] * arity if min_size is None else min_size
    sizes = [max(least, int(solid)) for least in map(support_threshold, wanted, context.shape)]
    sizes[0] = max(sizes[0], support_threshold(min_support, context.shape[0]))
    return dyadic(context) if arity == 2 else context, tuple(sizes), Budget(**limits)
