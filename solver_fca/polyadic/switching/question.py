"""The public functions, and their methods.

A method takes a context, whether only solid generators are wanted, and a budget. One that lists
also takes whether witnesses are wanted.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Unpack

from solver_fca.arguments import public
from solver_fca.budget import Budget, Limits
from solver_fca.contexts import AnyContext
from solver_fca.methods import AUTO, Method, Methods, model_counters
from solver_fca.polyadic.switching import comparable, pairs
from solver_fca.polyadic.switching.table import SwitchingGenerator, SwitchingTable
from solver_fca.polyadic.table import BoxTable
from solver_fca.results.listing import Stream, collect

if TYPE_CHECKING:
    from solver_fca.encodings.formula import Formula

_HERE = "polyadic.switching"
_LATTICE = "two axes: compiled, from the order of the lattice"
_PAIRS = "compiled intersection of all pairs of concepts"
LISTING_METHODS = Methods(
    f"{_HERE}.question:_list_by_arity",
    {
        "lattice": Method(_LATTICE, f"{_HERE}.comparable:tables"),
        "pairs": Method(_PAIRS, f"{_HERE}.pairs:tables"),
        "sat": Method("the models of an encoding, by PySAT", f"{_HERE}.by_solver:tables"),
        "brute": Method("intersect concepts found by trying every subset", f"{_HERE}.brute:tables"),
    },
)
COUNTING_METHODS = Methods(
    f"{_HERE}.question:_count_by_arity",
    {
        "lattice": Method(_LATTICE, f"{_HERE}.comparable:count"),
        "pairs": Method(_PAIRS, f"{_HERE}.pairs:count"),
        **model_counters(f"{_HERE}.by_solver:count"),
        "brute": Method(LISTING_METHODS["brute"].description, f"{_HERE}.brute:count"),
    },
)


@public
def count_switching_generators(
    context: AnyContext, *, solid: bool = False, method: str = AUTO, **limits: Unpack[Limits]
) -> int:
    """The number of distinct intersections of two concepts that are not wholly empty, or are solid.

    >>> from solver_fca import PolyadicContext
    >>> count_switching_generators(PolyadicContext.from_tuples(["aaa", "bbb"]))
    9
    """
    return int(COUNTING_METHODS.function(method)(context, solid, Budget(**limits)))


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
    budget = Budget(**limits)
    batches = switching_batches(context, solid, witnesses, method, budget)
    return SwitchingTable.concatenate(collect(batches, budget, "the switching generators"))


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
    for batch in switching_batches(context, solid, witnesses, method, Budget(**limits)):
        yield from batch


def switching_batches(
    context: AnyContext, solid: bool, witnesses: bool, method: str, budget: Budget
) -> Stream[SwitchingTable]:
    """The same as `switching_generators`, as a stream of at least one table."""
    yield from LISTING_METHODS.function(method)(context, solid, witnesses, budget)
    nothing = BoxTable.of(context.axes, [])
    yield SwitchingTable(nothing, (nothing, nothing) if witnesses else ())


@public
def switching_formula(
    context: AnyContext, *, solid: bool = False, **limits: Unpack[Limits]
) -> "Formula":
    """A formula with one model, projected beyond two axes, for each switching generator."""
    from solver_fca.encodings.switching import encode_switching

    return encode_switching(context, solid, Budget(**limits))


def _count_by_arity(context: AnyContext, solid: bool, budget: Budget) -> int:
    return (comparable.count if len(context.axes) == 2 else pairs.count)(context, solid, budget)


def _list_by_arity(
    context: AnyContext, solid: bool, witnesses: bool, budget: Budget
) -> Iterator[SwitchingTable]:
    tables = comparable.tables if len(context.axes) == 2 else pairs.tables
    return tables(context, solid, witnesses, budget)
