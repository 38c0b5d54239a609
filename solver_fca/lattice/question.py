"""The concepts of a context: the questions, and the library's functions for them."""

from collections.abc import Iterator
from typing import Any, Unpack, cast, overload

from solver_fca.contexts import AnyContext, Context, PolyadicContext
from solver_fca.core.arguments import public
from solver_fca.core.listing import Stream
from solver_fca.core.question import (
    AUTO,
    DEFINITION,
    ENCODER,
    WALK,
    Audit,
    Check,
    Method,
    Question,
    model_counters,
    the_count,
)
from solver_fca.encodings.formula import Formula
from solver_fca.lattice import auto, checks
from solver_fca.lattice.boxes import Box, BoxTable
from solver_fca.lattice.methods import brute, by_solver, cbo, intersections
from solver_fca.lattice.result import ConceptTable
from solver_fca.lattice.selection import Selecting, Selection, select

_INTERSECTIONS: Method[Selection, int] = Method(
    "intersections",
    "intersections",
    "two axes: intersect the columns, in plain Python",
    intersections.count,
    lambda selection: len(selection.min_sizes) == 2,
)

CONCEPTS: Question[Selection, Stream[Any]] = Question(
    "concepts",
    "the concepts",
    select,
    [
        Method("cbo", WALK, "compiled Close-by-One", cbo.batches),
        _INTERSECTIONS.like(intersections.batches),
        Method("sat", ENCODER, "the models of an encoding, by PySAT", by_solver.batches),
        Method("brute", DEFINITION, "try every subset", brute.batches),
    ],
    checks=[
        Check("concepts", checks.listed, scope=checks.largest),
        Check("large-concepts", checks.large, scope=checks.largest),
    ],
    audit=Audit(["intent", "component_1"], "solver_fca.lattice.audit:concepts"),
    any_arity=True,
)
COUNT_CONCEPTS: Question[Selection, int] = Question(
    "count-concepts",
    "the concepts",
    select,
    [
        Method("cbo", WALK, "compiled Close-by-One", cbo.count),
        _INTERSECTIONS,
        *model_counters(by_solver.count),
        Method("brute", DEFINITION, "try every subset", brute.count),
    ],
    auto.plan,
    advice="--min-support leaves fewer, and --method ganak counts without listing",
    checks=[
        Check("count-concepts", the_count, patience=8),
        Check("count-selected-concepts", checks.selected_count),
    ],
    encoding=by_solver.formula,
    any_arity=True,
)
QUESTIONS = CONCEPTS, COUNT_CONCEPTS


@overload
def concepts(
    context: Context, *, method: str = AUTO, **options: Unpack[Selecting]
) -> ConceptTable: ...
@overload
def concepts(
    context: PolyadicContext, *, method: str = AUTO, **options: Unpack[Selecting]
) -> ConceptTable | BoxTable: ...
@public
def concepts(
    context: AnyContext, *, method: str = AUTO, **options: Unpack[Selecting]
) -> ConceptTable | BoxTable:
    """The concepts: a `ConceptTable` for two axes, and a `BoxTable` for more.

    Args:
        min_support: The fewest elements on the first axis, or a percentage like "30%".
        min_size: The fewest elements on each axis.
        solid: Only concepts with no empty component.
        containing, excluding: The intent has all of these attributes, and none of those.

    >>> context = Context.from_rows({"owl": ["flies", "feathered"], "bat": ["flies"]})
    >>> for concept in concepts(context):
    ...     print(concept)
    Concept(extent=('owl', 'bat'), intent=('flies',))
    Concept(extent=('owl',), intent=('flies', 'feathered'))
    """
    return cast(ConceptTable | BoxTable, CONCEPTS.whole(context, method, **options))


@public
def iter_concepts(
    context: AnyContext, *, method: str = AUTO, **options: Unpack[Selecting]
) -> Iterator[Box]:
    """The same concepts as `concepts`, one at a time, in bounded memory."""
    return CONCEPTS.rows(context, method, **options)


@public
def count_concepts(context: AnyContext, *, method: str = AUTO, **options: Unpack[Selecting]) -> int:
    """The number of concepts that `concepts` would give. None of them is stored."""
    return COUNT_CONCEPTS.ask(context, method, **options)


@public
def concepts_formula(context: AnyContext, **options: Unpack[Selecting]) -> Formula:
    """A formula with one model for each concept that `count_concepts` counts."""
    return cast(Formula, COUNT_CONCEPTS.formula(context, **options))
