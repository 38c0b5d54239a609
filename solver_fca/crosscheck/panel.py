"""Which methods take part in a check, and how each is asked."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver_fca.contexts import AnyContext
from solver_fca.core.listing import Listing
from solver_fca.core.question import AUTO, ENCODER, OWN, Check, Method, Question, Scope
from solver_fca.errors import InputError
from solver_fca.questions import QUESTIONS
from solver_fca.runtime.budget import Budget

CHECKS = [(question, check) for question in QUESTIONS.values() for check in question.checks]


class Member(NamedTuple):
    """A method as it is checked. `auto` has no engine of its own, but that of what it chooses."""

    name: str
    method: str | Method[Any, Any]
    engine: str = ""
    jobs: int = 1
    work_limit: int | None = None
    function: Callable[..., Any] | None = None  # a user's, that answers as the library's does

    @property
    def is_optional(self) -> bool:
        return self.engine not in ("", OWN)

    @property
    def starts_a_solver(self) -> bool:
        return self.engine == ENCODER or bool(getattr(self.method, "extra", None))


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

    def takes(self, context: AnyContext, is_random: bool) -> bool:
        """A user's function gets random contexts of more axes only if it is annotated for them."""
        if len(context.axes) == 2:
            return True
        if self.own and is_random:
            return self.question.any_arity and "PolyadicContext" in str(inspect.signature(self.own))
        return self.question.any_arity

    def scope(self, context: AnyContext, seed: int, budget: Budget) -> Scope | None:
        scope = self.check.scope(context, seed, budget)
        # A user's function need not take the options that would narrow its answer.
        return Scope() if self.own and scope and scope.options else scope

    def members(self, context: AnyContext, budget: Budget) -> list[Member]:
        """Those that apply to the context."""
        question, check = CHECKS[self.position]
        choices = question.applicable(
            question.pose(context, budget=budget.here(), **check.options)[0]
        )
        wanted = check.methods or [*choices, AUTO]
        methods = [choices[one] if isinstance(one, str) else one for one in wanted if one != AUTO]
        if self.own and check.own:
            methods.append(check.own(self.own))
        members = [Member(one.name, one, one.engine) for one in methods if one.is_exact]
        if self.own and not check.own:
            name = f"own {getattr(self.own, '__name__', 'function')}"
            members.append(Member(name, name, OWN, function=self.own))
        if AUTO in wanted:
            members += [Member(AUTO, AUTO)]
            members += [Member(f"auto on {jobs} threads", AUTO, jobs=jobs) for jobs in (2, 5)]
            members += [
                Member(f"auto with work {steps}", AUTO, jobs=2, work_limit=steps)
                for steps in check.work_limits
            ]
        return members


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
class Asker:
    """Puts a panel's question to one member. `engine` is the one behind the latest answer."""

    panel: Panel
    member: Member
    context: AnyContext
    scope: Scope
    budget: Budget
    engine: str

    def __call__(self, **options: Any) -> Any:
        options = {**self.panel.check.options, **self.scope.options, **options}
        if self.member.function:
            return self.member.function(self.context, **options)
        question = self.panel.question
        answer = question.ask(self.context, self.member.method, budget=self.budget, **options)
        return self._credited(answer) if isinstance(answer, int | Listing) else self._rows(answer)

    def _rows(self, stream: Iterable[Any]) -> Iterator[Any]:
        for part in map(self._credited, stream):
            yield from part if isinstance(part, Listing) else [part]

    def _credited(self, answer: Any) -> Any:
        if not self.member.engine:
            methods = self.panel.question.methods
            self.engine = next(one.engine for one in methods if one.name == answer.method)
        return answer
