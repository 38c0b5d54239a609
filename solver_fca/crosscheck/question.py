"""What a cross-check needs to know about a question."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from solver_fca.budget import Budget

# A method's answers, as they become known: which item each is about, and its value. A listing's
# items all have the value True. Items are given by name, so that a report can show them.
Answers = Iterable[tuple[Hashable, Any]]
Answerer = Callable[[Any, Budget], Answers]


@dataclass(frozen=True)
class Question:
    """
    Attributes:
        methods: The functions that answer it, by name.
        own: Makes one more from a user's function, where the question accepts one.
        any_arity: Whether it can be asked of a context with more than two axes.
    """

    methods: Mapping[str, Answerer]
    own: Callable[[Callable[..., Any], Any, Budget], Answers] | None = None
    any_arity: bool = False


def each_of(
    methods: Iterable[str], answer: Callable[..., Answers], **options: Any
) -> dict[str, Answerer]:
    """`answer(method, context, budget)` for each row of a method table."""
    return {method: partial(answer, method, **options) for method in methods}


def counting(count: Callable[..., int]) -> Callable[..., Answers]:
    """The answers of a library function that returns one integer."""
    return partial(_counted, count)


def _counted(
    count: Callable[..., int], method: str, context: Any, budget: Budget, **options: Any
) -> Answers:
    yield "the count", count(context, method=method, budget=budget, **options)


def own_count(function: Callable[..., Any], context: Any, _: Budget) -> Answers:
    yield "the count", function(context)
