"""Cross-checks of switching generators."""

from solver_fca.budget import Budget
from solver_fca.contexts import AnyContext
from solver_fca.crosscheck.question import Answers, Question, counting, each_of, own_count
from solver_fca.errors import TooLargeError
from solver_fca.polyadic.switching import question


def listed(method: str, context: AnyContext, budget: Budget) -> Answers:
    _require_applicable(method, context)
    for generator in question.iter_switching_generators(context, method=method, budget=budget):
        yield generator.components, True


def count(method: str, context: AnyContext, budget: Budget, solid: bool = False) -> Answers:
    _require_applicable(method, context)
    return counting(question.count_switching_generators)(method, context, budget, solid=solid)


def _require_applicable(method: str, context: AnyContext) -> None:
    if method == "lattice" and len(context.axes) > 2:
        raise TooLargeError("it is for two axes")


QUESTIONS = {
    "switching": Question(each_of(question.LISTING_METHODS, listed), any_arity=True),
    "count-switching": Question(
        each_of(question.COUNTING_METHODS, count), own_count, any_arity=True
    ),
    "count-solid-switching": Question(
        each_of(question.COUNTING_METHODS, count, solid=True), own_count, any_arity=True
    ),
}
