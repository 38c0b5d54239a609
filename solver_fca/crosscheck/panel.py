"""Which methods take part in a check, and how each is asked."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from solver_fca.contexts import AnyContext
from solver_fca.core.listing import Listing
from solver_fca.core.question import Check, Items, Method, Question
from solver_fca.errors import InputError
from solver_fca.questions import QUESTIONS
from solver_fca.runtime.budget import Budget

CHECKS = [(question, check) for question in QUESTIONS.values() for check in question.checks]
Answerer = Callable[[AnyContext, Budget], Items]


class Panel(NamedTuple):
    """One of `CHECKS`, by position so that it can go to a worker, and a user's function."""

    position: int
    own: Callable[..., Any] | None = None

    @property
    def question(self) -> Question[Any, Any]:
        return CHECKS[self.position][0]

    @property
    def check(self) -> Check:
        return CHECKS[self.position][1]

    def members(self, context: AnyContext, budget: Budget) -> dict[str, Answerer]:
        """The methods that apply to the context, by name."""
        question, check = CHECKS[self.position]
        request, _ = question.pose(context, budget=budget, **check.options)
        choices = question.applicable(request)
        methods = [
            choices[one] if isinstance(one, str) else one for one in check.methods or choices
        ]
        if self.own and check.own:
            methods.append(check.own(self.own))
        askers = {one.name: partial(_answer, question, one) for one in methods if one.is_exact}
        if self.own and not check.own:
            askers[f"own {getattr(self.own, '__name__', 'function')}"] = partial(
                _own_answer, self.own
            )
        return {name: partial(_items, check, asker) for name, asker in askers.items()}


def panels(names: Iterable[str], own: Mapping[str, Callable[..., Any]]) -> list[Panel]:
    known = dict.fromkeys(check.name for _, check in CHECKS)
    for name in names:
        if name not in known:
            raise InputError(f"there is no question {name!r}; the choices: {', '.join(known)}")
    return [
        Panel(at, own.get(check.name))
        for at, (_, check) in enumerate(CHECKS)
        if check.name in names
    ]


@dataclass
class _Asker:
    answer: Callable[..., Any]
    budget: Budget

    def __call__(self, **options: Any) -> Any:
        return self.answer(budget=self.budget, **options)


def _items(check: Check, answer: Callable[..., Any], context: AnyContext, budget: Budget) -> Items:
    return check.items(_Asker(partial(answer, context, **check.options), budget), context)


def _answer(
    question: Question[Any, Any], method: Method[Any, Any], context: AnyContext, **options: Any
) -> Any:
    answer = question.ask(context, method, **options)
    return answer if isinstance(answer, int | Listing) else chain.from_iterable(answer)


def _own_answer(
    function: Callable[..., Any], context: AnyContext, budget: Budget, **options: Any
) -> Any:
    return function(context, **options)
