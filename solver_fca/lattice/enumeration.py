"""List and count the concepts of a context."""

from collections.abc import Iterator
from typing import Unpack

from solver_fca.budget import Budget, Limits
from solver_fca.contexts import Context
from solver_fca.contexts.support import Support, support_threshold
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.table import Concept, ConceptTable
from solver_fca.results.listing import Stream, collect


def concepts(
    context: Context, *, min_support: Support = 0, **limits: Unpack[Limits]
) -> ConceptTable:
    """Every concept with at least `min_support` objects, which may be a percentage like "30%".

    >>> context = Context.from_rows({"owl": ["flies", "feathered"], "bat": ["flies"]})
    >>> for concept in concepts(context):
    ...     print(concept)
    Concept(extent=('owl', 'bat'), intent=('flies',))
    Concept(extent=('owl',), intent=('flies', 'feathered'))
    """
    budget = Budget(**limits)
    batches = concept_batches(context, min_support=min_support, budget=budget)
    return ConceptTable.concatenate(collect(batches, budget, "the concepts"))


def iter_concepts(
    context: Context, *, min_support: Support = 0, **limits: Unpack[Limits]
) -> Iterator[Concept]:
    """The same concepts as `concepts`, one at a time, in bounded memory."""
    for batch in concept_batches(context, min_support=min_support, **limits):
        yield from batch


def concept_batches(
    context: Context, *, min_support: Support = 0, **limits: Unpack[Limits]
) -> Stream[ConceptTable]:
    """The same concepts as `concepts`, as a stream of at least one table."""
    miner = Miner(context, support_threshold(min_support, len(context.objects)))
    return miner.tables(Budget(**limits))


def count_concepts(context: Context, *, min_support: Support = 0, **limits: Unpack[Limits]) -> int:
    """The number of concepts with at least `min_support` objects. None of them is stored."""
    budget = Budget(**limits)
    return Miner(context, support_threshold(min_support, len(context.objects))).count(budget)
