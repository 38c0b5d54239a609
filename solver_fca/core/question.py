"""The idea that organises the package: a question has several methods, and they must agree."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from solver_fca.core.listing import Listing, joined
from solver_fca.errors import (
    InputError,
    LimitError,
    TimeLimitError,
)
from solver_fca.runtime import extras
from solver_fca.runtime.budget import Budget, split_limits
from solver_fca.runtime.race import race

AUTO = "auto"

# An engine is whatever does a method's counting. Two methods check each other only if their
# engines differ. These serve several questions; a method may name one of its own.
WALK = "Close-by-One"
ENCODER = "encoder"
DEFINITION = "definition"
OWN = "your own"

Request = TypeVar("Request")
Answer = TypeVar("Answer")
# An answer as a cross-check sees it: which item each part is about, and its value.
Items = Iterable[tuple[Hashable, Any]]


class Count(int):
    """An exact number, whose `method` is the name of the one that found it."""

    method = ""


@dataclass(frozen=True)
class Method(Generic[Request, Answer]):
    """One way to answer a question.

    Attributes:
        applies: Whether it is meant for a request. One that is merely too hard raises an error.
        extra: The optional package that it needs.
        is_exact: False for an estimate, which checks nothing.
    """

    name: str
    engine: str
    description: str
    run: Callable[[Request, Budget], Answer]
    applies: Callable[[Request], bool] = lambda _: True
    extra: str | None = None
    is_exact: bool = True

    def like(self, run: Callable[[Any, Budget], Any]) -> "Method[Any, Any]":
        """The same method for a related question."""
        return replace(self, run=run)


class Attempt(NamedTuple, Generic[Request]):
    """A step of the plan by which `auto` answers.

    Attributes:
        room: For a trial, the bytes that it may take. If it is refused, the plan goes on.
        suffices: Whether an answer ends the plan. If not, it stands until a later one is found.
        rival: Gives, if the method proves slow, the same request in a form that suits Ganak; or
            None if Ganak has no chance. The two then race.
        seconds: For a trial, the time that it may take, where steps cannot be counted.
    """

    method: str
    request: Request
    room: float | None = None
    suffices: Callable[[Any], bool] = lambda _: True
    rival: Callable[[], Request | None] | None = None
    seconds: float | None = None


class Scope(NamedTuple):
    """What a check is about on one context. It is worked out once, for all the methods.

    Attributes:
        options: Given with every request, to narrow a question whose whole answer is too long.
        part: For the report, which items these are, if not all: "the 100 largest concepts".
        data: Whatever else the check's `items` need.
    """

    options: Mapping[str, Any] = {}
    part: str = ""
    data: Any = None


class Judged(NamedTuple):
    """The value of an item that another engine has verified: what is wrong with it, if anything."""

    engine: str
    fault: str | None


class Asking(Protocol):
    """Puts the question, with further options, to the method that is being checked."""

    budget: Budget
    scope: Scope

    def __call__(self, **options: Any) -> Any: ...


class Check(NamedTuple):
    """One comparison of a question's methods. Checks of one name are reported together.

    Attributes:
        items: What one method says of a context. A value of None says nothing.
        options: Given with every request. They decide which methods apply.
        methods: Only these, if not all and `auto`. One that users cannot choose is given whole.
        scope: From a context, a seed and a budget; None if there is nothing to check.
        own: Makes a method of a user's function, unless that answers as the library's does.
        work_limits: Small ones, under which `auto` is checked too.
        patience: How many times the usual time a method gets, until two engines have answered.
    """

    name: str
    items: Callable[[Asking, Any], Items]
    options: Mapping[str, Any] = {}
    methods: Sequence[str | Method[Any, Any]] = ()
    scope: Callable[[Any, int, Budget], Scope | None] = lambda *_: Scope()
    own: Callable[[Callable[..., Any]], Method[Any, Any]] | None = None
    work_limits: Sequence[int] = ()
    patience: float = 1


class Audit(NamedTuple):
    """How a file of another program's answers is checked.

    Attributes:
        marks: A file with one of these fields, or made with such an option, is about the question.
        function: "module:name" of a function of an `audit.Ledger`, a request and a budget, which
            is imported only when it is needed. Without one, the records must be the listing's.
    """

    marks: Sequence[str]
    function: str | None = None


@dataclass(frozen=True)
class Question(Generic[Request, Answer]):
    """All that the library, the command, cross-checks and experiments know of a question.

    An answer is an integer, a `Listing`, or a stream of at least one.

    Attributes:
        prepare: Makes a request of a context, a budget and the user's options.
        auto: The plan for a request. Without one, the first method that applies answers.
        checks: How answers are compared.
        audit: How another program's answers are checked.
        encoding: The formula whose models a count counts.
        any_arity: Whether it can be asked of a context with more than two axes.
        advice: What else to try when time runs out.
    """

    name: str
    description: str
    prepare: Callable[..., Request]
    methods: Sequence[Method[Request, Answer]]
    auto: Callable[[Request, Budget], Iterable[Attempt[Request]]] | None = None
    checks: Sequence[Check] = ()
    audit: Audit | None = None
    encoding: Callable[[Request, Budget], Any] | None = None
    any_arity: bool = False
    advice: str = ""

    def pose(self, context: Any, **options: Any) -> tuple[Request, Budget]:
        """The request that the options make, and the budget that the limits among them do."""
        budget, options = split_limits(options)
        return self.prepare(context, budget, **options), budget

    def ask(self, context: Any, method: Any = AUTO, **options: Any) -> Answer:
        request, budget = self.pose(context, **options)
        try:
            return self.answer(request, method, budget)
        except TimeLimitError as error:
            stage, done = budget.progress.stage, budget.progress.done
            reached = f", while {stage} and after {done:,} of them" * bool(done)
            raise TimeLimitError(f"{error}{reached}{self.advice and '; '}{self.advice}") from None

    def whole(self, context: Any, method: str = AUTO, **options: Any) -> Any:
        """A streamed answer as one result."""
        request, budget = self.pose(context, **options)
        batches: Any = self.answer(request, method, budget)
        return joined(batches, budget, self.description)

    def rows(self, context: Any, method: str = AUTO, **options: Any) -> Iterator[Any]:
        """A streamed answer, row by row."""
        batches: Any = self.ask(context, method, **options)
        return (row for batch in batches for row in batch)

    def formula(self, context: Any, **options: Any) -> Any:
        assert self.encoding
        return self.encoding(*self.pose(context, **options))

    def applicable(self, request: Request) -> dict[str, Method[Request, Answer]]:
        return {method.name: method for method in self.methods if method.applies(request)}

    def answer(
        self, request: Request, method: str | Method[Request, Answer], budget: Budget
    ) -> Answer:
        """By the given method and no other; or for `auto`, by the question's plan."""
        if not isinstance(method, Method):
            choices = self.applicable(request)
            if method == AUTO and self.auto:
                return self._carry_out(self.auto(request, budget), budget)
            if method != AUTO and method not in choices:
                names = ", ".join([AUTO, *choices])
                raise InputError(f"the method {method!r} does not apply here; the choices: {names}")
            method = next(iter(choices.values())) if method == AUTO else choices[method]
        if method.extra:
            extras.require(method.extra)
        return cast(Answer, _labelled(method.run(request, budget), method.name))

    def _carry_out(self, plan: Iterable[Attempt[Request]], budget: Budget) -> Answer:
        answers = []
        for attempt in plan:
            room = attempt.room
            with suppress(LimitError) if room else nullcontext():
                trial = Budget(attempt.seconds, budget=budget.within(room)) if room else budget
                answers.append(self._try(attempt, trial))
                if attempt.suffices(answers[-1]):
                    break
            budget.check()  # the time that ran out may be the whole job's
        return answers[-1]

    def _try(self, attempt: Attempt[Request], budget: Budget) -> Answer:
        run, rival = partial(self.answer, attempt.request, attempt.method), attempt.rival
        if not rival or budget.scheduler or budget.work_limit:
            return run(budget)

        def find_rival() -> Callable[[Budget], Answer] | None:
            request = rival() if extras.is_installed("pyganak") else None
            return None if request is None else partial(self.answer, request, "ganak")

        return race(run, find_rival, budget)


def _labelled(answer: Any, method: str) -> Any:
    if isinstance(answer, Listing):
        return replace(answer, method=method)
    if isinstance(answer, tuple):  # one row of a method that only checks
        return answer
    if not isinstance(answer, int):
        return (_labelled(batch, method) for batch in answer)
    count = Count(answer)
    count.method = method
    return count


def model_counters(run: Callable[..., Answer], **traits: Any) -> list[Method[Any, Answer]]:
    """The methods for a function that counts the models of an encoding with a given `solver`."""
    return [
        Method(name, ENCODER, description, partial(run, solver=name), extra=extra, **traits)
        for name, description, extra in [
            ("sat", "PySAT, by disjoint cubes", None),
            ("bdd", "a pyeda decision diagram", "pyeda"),
            ("ganak", "the Ganak model counter", "pyganak"),
        ]
    ]


def optimisers(run: Callable[..., Answer], **traits: Any) -> list[Method[Any, Answer]]:
    """The methods for a function that minimises an encoding's objective with a given `solver`."""
    return [
        Method(name, ENCODER, description, partial(run, solver=name), **traits)
        for name, description in [
            ("maxsat", "core-guided MaxSAT, by PySAT's RC2"),
            ("ilp", "an integer program, by HiGHS"),
        ]
    ]


def the_count(ask: Asking, _context: Any) -> Items:
    """The items of a question whose answer is one integer."""
    yield "the count", ask()
