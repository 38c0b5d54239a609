"""Switching generators: the component-wise intersections of two distinct concepts.

By the literal definition (Ignatov, "On closure operators related to maximal tricliques in
tripartite hypergraphs") some component must be non-empty. The *solid* ones have no empty component.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Unpack, cast

from solver_fca.contexts import AnyContext, Context
from solver_fca.core.arguments import public
from solver_fca.core.listing import Stream
from solver_fca.core.question import (
    AUTO,
    DEFINITION,
    ENCODER,
    Asking,
    Attempt,
    Audit,
    Check,
    Items,
    Method,
    Question,
    model_counters,
    the_count,
)
from solver_fca.encodings.formula import Formula
from solver_fca.lattice.auto import is_worth_reducing, suits_ganak
from solver_fca.lattice.boxes import BoxTable
from solver_fca.polyadic.methods import brute, by_solver, comparable, pairs
from solver_fca.polyadic.result import Switching, SwitchingGenerator, SwitchingTable
from solver_fca.runtime.budget import Budget, Limits


def _prepare(
    context: AnyContext, _: Budget, solid: bool = False, witnesses: bool = False
) -> Switching:
    return Switching(context, solid, witnesses)


def _listing(
    find: Callable[[Switching, Budget], Iterator[SwitchingTable]],
    request: Switching,
    budget: Budget,
) -> Stream[SwitchingTable]:
    yield from find(request, budget)
    nothing = BoxTable.of(request.context.axes, [])
    yield SwitchingTable(nothing, (nothing, nothing) if request.witnesses else ())


def _plan_to_count(request: Switching, _budget: Budget) -> list[Attempt[Switching]]:
    def for_ganak() -> Switching | None:
        context = request.context
        if isinstance(context, Context) and is_worth_reducing(context):
            context = context.clarify()  # reducing could empty a component, which counts here
        return request._replace(context=context) if suits_ganak(context) else None

    method = "lattice" if _LATTICE.applies(request) else "pairs"
    return [Attempt(method, request, rival=for_ganak)]


def _listed(ask: Asking, _context: AnyContext) -> Items:
    for generator in ask():
        yield tuple(map(frozenset, getattr(generator, "components", generator))), True


_LATTICE = Method(
    "lattice",
    "steps of the lattice",
    "two axes: compiled, from the order of the lattice",
    comparable.count,
    applies=lambda request: len(request.context.axes) == 2,
)
_PAIRS = Method(
    "pairs", "hashed pairs", "compiled intersection of all pairs of concepts", pairs.count
)
_BRUTE = Method("brute", DEFINITION, "intersect concepts found by trying every subset", brute.count)

SWITCHING: Question[Switching, Stream[SwitchingTable]] = Question(
    "switching",
    "the switching generators",
    _prepare,
    [
        _LATTICE.like(partial(_listing, comparable.tables)),
        _PAIRS.like(partial(_listing, pairs.tables)),
        Method(
            "sat",
            ENCODER,
            "the models of an encoding, by PySAT; without witnesses",
            partial(_listing, by_solver.tables),
            applies=lambda request: not request.witnesses,
        ),
        _BRUTE.like(partial(_listing, brute.tables)),
    ],
    checks=[Check("switching", _listed)],
    audit=Audit([]),
    any_arity=True,
)
COUNT_SWITCHING: Question[Switching, int] = Question(
    "count-switching",
    "the switching generators",
    _prepare,
    [_LATTICE, _PAIRS, *model_counters(by_solver.count), _BRUTE],
    _plan_to_count,
    advice="--method ganak counts without listing",
    checks=[
        Check("count-switching", the_count),
        Check("count-solid-switching", the_count, {"solid": True}),
    ],
    encoding=by_solver.formula,
    any_arity=True,
)
QUESTIONS = SWITCHING, COUNT_SWITCHING


@public
def count_switching_generators(
    context: AnyContext, *, solid: bool = False, method: str = AUTO, **limits: Unpack[Limits]
) -> int:
    """The number of distinct intersections of two concepts that are not wholly empty, or are solid.

    >>> from solver_fca import PolyadicContext
    >>> count_switching_generators(PolyadicContext.from_tuples(["aaa", "bbb"]))
    9
    """
    return COUNT_SWITCHING.ask(context, method, solid=solid, **limits)


@public
def switching_generators(
    context: AnyContext,
    *,
    solid: bool = False,
    witnesses: bool = False,
    method: str = AUTO,
    **limits: Unpack[Limits],
) -> SwitchingTable:
    """Those intersections, each with two concepts that give it if `witnesses` is set."""
    return cast(
        SwitchingTable, SWITCHING.whole(context, method, solid=solid, witnesses=witnesses, **limits)
    )


@public
def iter_switching_generators(
    context: AnyContext,
    *,
    solid: bool = False,
    witnesses: bool = False,
    method: str = AUTO,
    **limits: Unpack[Limits],
) -> Iterator[SwitchingGenerator]:
    """The same as `switching_generators`, one at a time."""
    return SWITCHING.rows(context, method, solid=solid, witnesses=witnesses, **limits)


@public
def switching_formula(
    context: AnyContext, *, solid: bool = False, **limits: Unpack[Limits]
) -> Formula:
    """A formula with one model, projected beyond two axes, for each switching generator."""
    return cast(Formula, COUNT_SWITCHING.formula(context, solid=solid, **limits))
