"""Cross-checks of the concepts."""

from collections.abc import Callable
from typing import Any

from solver_fca import enumeration
from solver_fca.budget import Budget
from solver_fca.contexts import AnyContext
from solver_fca.crosscheck.question import Answers, Question, counting, each_of, own_count


def listed(method: str, context: AnyContext, budget: Budget, **options: Any) -> Answers:
    for concept in enumeration.iter_concepts(context, method=method, budget=budget, **options):
        yield tuple(concept), True


def large(method: str, context: AnyContext, budget: Budget) -> Answers:
    """With a different minimum size on each axis, so that the pruning is checked too."""
    sizes = [(context.crosses + axis) % 3 for axis in range(len(context.axes))]
    return listed(method, context, budget, min_size=sizes)


def own_listed(function: Callable[..., Any], context: AnyContext, _: Budget) -> Answers:
    for concept in function(context):
        pairs = zip(context.axes, concept, strict=True)
        yield tuple(axis.names(axis.positions(names, "element")) for axis, names in pairs), True


count = counting(enumeration.count_concepts)

QUESTIONS = {
    "concepts": Question(each_of(enumeration.LISTING_METHODS, listed), own_listed, any_arity=True),
    "large-concepts": Question(each_of(enumeration.LISTING_METHODS, large), any_arity=True),
    "count-concepts": Question(
        each_of(enumeration.COUNTING_METHODS, count), own_count, any_arity=True
    ),
}
