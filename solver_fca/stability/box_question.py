"""The stability of concepts with more than two axes, as a question of its own."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from solver_fca.contexts import AnyContext
from solver_fca.core.listing import joined
from solver_fca.core.question import DEFINITION, Asking, Check, Items, Method, Question, Scope
from solver_fca.errors import TooLargeError
from solver_fca.lattice import trias
from solver_fca.lattice.selection import select
from solver_fca.runtime.budget import Budget
from solver_fca.stability.boxes import BoxStabilityTable, SideBySide
from solver_fca.stability.request import Request, prepare

_SELECTING = "min_support", "min_size", "solid", "containing", "excluding"
_MOST_OBJECTS = 14


def stabilities(
    question: Question[Request, Any],
    context: AnyContext,
    method: Any,
    budget: Budget,
    **options: Any,
) -> BoxStabilityTable:
    """By a method of the dyadic `question`."""
    selection = select(
        context, budget, **{name: options.pop(name) for name in _SELECTING if name in options}
    )
    boxes = joined(
        trias.concept_tables(context, selection.min_sizes, budget), budget, "the concepts"
    )
    derived = SideBySide(context, boxes, budget)
    request = replace(prepare(derived.context, budget, **options), intents=derived.intents)
    return derived.table(question.answer(request, method, budget).ranked(budget=budget))


def by_definition(context: AnyContext, budget: Budget) -> Iterator[tuple[Any, int]]:
    """Each concept, and the subsets of its first component with which no other could grow."""
    if len(context.axes[0]) > _MOST_OBJECTS:
        raise TooLargeError(f"brute tries the subsets of at most {_MOST_OBJECTS} objects")
    crosses = set(map(tuple, context.tuples().tolist()))
    for table in trias.concept_tables(context, (0,) * len(context.axes), budget):
        for names, first, *others in zip(
            table, *(sets.tolist() for sets in table.components), strict=True
        ):
            grown = [
                [*others[:at], [element], *others[at + 1 :]]
                for at, size in enumerate(context.shape[1:])
                for element in range(size)
                if element not in others[at]
            ]
            subsets = (
                [g for g, is_in in zip(first, kept, strict=True) if is_in]
                for kept in product((0, 1), repeat=len(first))
            )
            yield (
                names,
                sum(
                    not any(crosses.issuperset(product(subset, *rest)) for rest in grown)
                    for subset in budget.watching(subsets, 10)
                ),
            )


def question_over(dyadic: Question[Request, Any]) -> Question[AnyContext, Any]:
    """For the cross-checks."""

    def items(ask: Asking, _context: AnyContext) -> Items:
        return ((row[0], getattr(row, "generators", row[1])) for row in ask())

    def run(method: str, context: AnyContext, budget: Budget) -> BoxStabilityTable:
        return stabilities(dyadic, context, method, budget, exact=True)

    methods = [
        Method(one.name, one.engine, one.description, partial(run, one.name))
        for one in dyadic.methods
        if one.name in ("lattice", "direct", "sat")
    ]
    return Question(
        "polyadic-stability",
        "the stabilities",
        lambda context, _budget: context,
        [*methods, Method("brute", DEFINITION, "try every subset", by_definition)],
        checks=[
            Check(
                "polyadic-stability",
                items,
                scope=lambda c, *_: Scope() if len(c.axes) > 2 else None,
            )
        ],
        any_arity=True,
    )
