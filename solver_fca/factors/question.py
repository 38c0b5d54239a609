"""Boolean factors: the question, and the library's function for it."""

import math
from collections.abc import Iterator
from operator import attrgetter
from typing import Unpack

from solver_fca.contexts import AnyContext, Context, dyadic
from solver_fca.contexts.derivation import closures_of
from solver_fca.contexts.reduction import firsts
from solver_fca.contexts.support import support_threshold
from solver_fca.core.arguments import public
from solver_fca.core.question import (
    AUTO,
    DEFINITION,
    Asking,
    Attempt,
    Check,
    Items,
    Method,
    Question,
    optimisers,
)
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError, TooLargeError
from solver_fca.factors.essential import essential_crosses, lower_bound
from solver_fca.factors.methods import brute, by_solver, greedy
from solver_fca.factors.result import FactorTable, Request, largest_gain_first
from solver_fca.lattice.miner import Miner
from solver_fca.runtime.budget import Budget, Limits

_WORK = 10**10  # about ten seconds
_WORK_PER_CONCEPT = 200_000
_WORK_PER_SECOND = 10**9


def _prepare(context: AnyContext, _budget: Budget, coverage: str | float = "100%") -> Request:
    context = dyadic(context, "a question about factors")
    text = str(coverage).strip()
    if not text.endswith("%"):
        raise InputError(f"a coverage is a percentage such as 90%, not {text!r}")
    try:
        return Request(context, support_threshold(text, context.crosses))
    except InputError:
        raise InputError(f"a coverage is from 0% to 100%, not {text!r}") from None


def _bounded(request: Request, budget: Budget) -> FactorTable:
    """The best of the greedy cover and those by the rows and by the columns, with a lower bound."""
    context, clarified = request.context, request.context.clarify()
    rows = context.rows.take(firsts(context.rows))
    columns = closures_of(context, Sets.of([m] for m in firsts(context.columns)), budget)
    covers = (
        largest_gain_first(context, one, budget)
        for one in (greedy.intents(request, budget), rows, columns)
    )
    least = lower_bound(clarified, essential_crosses(clarified, budget), budget)
    return FactorTable.verified(request, min(covers, key=len), least, budget)


def _plan(request: Request, budget: Budget) -> Iterator[Attempt[Request]]:
    if not request.is_whole:
        yield Attempt("greedy", request)
        return
    work = budget.work_limit or _WORK
    most = work // _WORK_PER_CONCEPT
    if Miner(request.context).count_up_to(most, budget) <= most:
        yield Attempt("ilp", request, room=math.inf, seconds=work / _WORK_PER_SECOND)
    yield Attempt("bounded", request)


def _fewest(ask: Asking, _context: Context) -> Items:
    """Each method verifies its own cover. One that proves no minimum says nothing of it."""
    table = ask()
    if not getattr(table, "is_minimum", True):
        raise TooLargeError("its cover is not proved to be a smallest")
    yield "the fewest factors", len(table)


_is_whole = attrgetter("is_whole")

FACTORS: Question[Request, FactorTable] = Question(
    "factors",
    "the factors",
    _prepare,
    [
        Method(
            "greedy",
            "GreConD",
            "compiled GreConD, which proves nothing",
            greedy.cover,
            is_exact=False,
        ),
        Method(
            "bounded",
            "GreConD",
            "the best of three quick covers, with a lower bound",
            _bounded,
            _is_whole,
        ),
        *optimisers(by_solver.cover, applies=_is_whole),
        Method("brute", DEFINITION, "try ever more concepts", brute.cover, _is_whole),
    ],
    _plan,
    checks=[Check("factors", _fewest)],
)
QUESTIONS = [FACTORS]


@public
def boolean_factors(
    context: AnyContext,
    *,
    coverage: str | float = "100%",
    method: str = AUTO,
    **limits: Unpack[Limits],
) -> FactorTable:
    """The fewest concepts that together cover every cross.

    If no minimum is proved within the work limit, it is the best cover found. The
    result's `is_minimum` and `lower_bound` say which.

    Args:
        coverage: Stop once this percentage of the crosses is covered. The cover is then greedy.

    >>> from solver_fca import example
    >>> factors = boolean_factors(example("living-beings"))
    >>> len(factors), factors.is_minimum, factors[-1].covered
    (7, True, 34)
    """
    request, budget = FACTORS.pose(context, coverage=coverage, **limits)
    if not request.is_whole and method not in (AUTO, "greedy"):
        raise InputError(f"a --coverage below 100% is for the method greedy, not {method}")
    return FACTORS.answer(request, method, budget)
