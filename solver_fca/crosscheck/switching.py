"""Cross-checks of switching generators."""

from collections.abc import Callable
from typing import Any

from solver_fca.budget import Budget
from solver_fca.contexts import AnyContext
from solver_fca.crosscheck.question import Answers, Question, counting, each_of, own_count
from solver_fca.errors import TooLargeError
from solver_fca.polyadic.switching import question


def where_it_applies(answer: Callable[..., Answers]) -> Callable[..., Answers]:
    def checked(method: str, context: AnyContext, budget: Budget, **options: Any) -> Answers:
        if method == "lattice" and len(context.axes) > 2:
            raise TooLargeError("it is for two axes")
        return answer(method, context, budget, **options)

    return checked


@where_it_applies
def listed(method: str, context: AnyContext, budget: Budget) -> Answers:
    for generator in question.iter_switching_generators(context, method=method, budget=budget):
        yield generator.components, True


count = where_it_applies(counting(question.count_switching_generators))

QUESTIONS = {
    "switching": Question(each_of(question.LISTING_METHODS, listed), any_arity=True),
    "count-switching": Question(
        each_of(question.COUNTING_METHODS, count), own_count, any_arity=True
    ),
    "count-solid-switching": Question(
        each_of(question.COUNTING_METHODS, count, solid=True), own_count, any_arity=True
    ),
}
