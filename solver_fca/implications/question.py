"""The proper implications of a context."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Unpack

import numpy as np

from solver_fca.arguments import public
from solver_fca.budget import Budget, Limits
from solver_fca.contexts import AnyContext, Context, dyadic
from solver_fca.contexts.support import Support, support_threshold
from solver_fca.errors import InputError
from solver_fca.implications.methods import COUNTING_METHODS, METHODS, SHORTEST_METHODS, rules_for
from solver_fca.implications.table import ImplicationTable, ProperImplication
from solver_fca.lattice.premises import Query
from solver_fca.methods import AUTO
from solver_fca.results.listing import Stream, collect
from solver_fca.sets import Indices, Sets

if TYPE_CHECKING:
    from solver_fca.encodings.formula import Formula


class Restrictions(Limits, total=False):
    """Which rules are wanted, beside the usual limits. Each prunes the search.

    Attributes:
        conclusions: The attributes that may be concluded; by default all.
        premises: The attributes that a premise may use; by default all.
        min_support: The fewest objects that have the premise, or a percentage; by default 1.
        max_premise: The most attributes in a premise.
    """

    conclusions: Iterable[object] | None
    premises: Iterable[object] | None
    min_support: Annotated[Support, 1]
    max_premise: int | None


@public
def proper_implications(
    context: AnyContext,
    *,
    shortest: bool = False,
    method: str = AUTO,
    **options: Unpack[Restrictions],
) -> ImplicationTable:
    """The rules P → m that hold, where m is not in P and no smaller premise would do.

    By default only those that some object supports; `min_support=0` gives the complete set, from
    which every valid implication follows. `shortest` keeps one smallest premise per conclusion.
    See `Restrictions` for the other options.

    >>> animals = Context.from_rows([["aquatic", "wild"], ["feathered", "wild"], ["wild"], []])
    >>> for rule in proper_implications(animals, conclusions=["wild"]):
    ...     print(rule)
    ProperImplication(premise=('aquatic',), conclusion='wild', support=1)
    ProperImplication(premise=('feathered',), conclusion='wild', support=1)
    """
    context, query, budget = _prepare(context, **options)
    batches = _batches(context, query, shortest, method, budget)
    return ImplicationTable.concatenate(collect(batches, budget, "the implications"))


@public
def iter_implications(
    context: AnyContext,
    *,
    shortest: bool = False,
    method: str = AUTO,
    **options: Unpack[Restrictions],
) -> Iterator[ProperImplication]:
    """The same rules as `proper_implications`, one at a time, in bounded memory."""
    for batch in implication_batches(context, shortest=shortest, method=method, **options):
        yield from batch


def implication_batches(
    context: AnyContext,
    *,
    shortest: bool = False,
    method: str = AUTO,
    **options: Unpack[Restrictions],
) -> Stream[ImplicationTable]:
    """The same rules as `proper_implications`, as a stream of at least one table."""
    context, query, budget = _prepare(context, **options)
    return _batches(context, query, shortest, method, budget)


@public
def count_implications(
    context: AnyContext,
    *,
    shortest: bool = False,
    method: str = AUTO,
    **options: Unpack[Restrictions],
) -> int:
    """The number of rules that `proper_implications` would give. None of them is kept."""
    context, query, budget = _prepare(context, **options)
    if shortest:
        return sum(map(len, _batches(context, query, shortest, method, budget)))
    budget.begin("counting implications")
    total = 0
    for count in COUNTING_METHODS.function(method)(context, query, budget):
        total += count
        budget.advance(count)
    return total


@public
def implications_formula(context: AnyContext, **options: Unpack[Restrictions]) -> "Formula":
    """A formula with one model for each proper premise of a single conclusion."""
    from solver_fca.implications.by_solver import formulas

    context, query, budget = _prepare(context, **options)
    if len(query.conclusions) != 1:
        raise InputError("a formula is for the premises of one attribute: give one --conclusion")
    return next(formulas(context, query, budget))


def _batches(
    context: Context, query: Query, shortest: bool, method: str, budget: Budget
) -> Stream[ImplicationTable]:
    find = (SHORTEST_METHODS if shortest else METHODS).function(method)
    budget.begin("finding implications")
    for rules in find(context, query, budget):
        yield ImplicationTable(context.attributes, rules)
        budget.advance(len(rules.supports))
    yield ImplicationTable(context.attributes, rules_for(0, Sets.of([]), []))


def _prepare(
    context: AnyContext,
    conclusions: Iterable[object] | None = None,
    premises: Iterable[object] | None = None,
    min_support: Support = 1,
    max_premise: int | None = None,
    **limits: Unpack[Limits],
) -> tuple[Context, Query, Budget]:
    context = dyadic(context, "a question about implications")
    if max_premise is not None and max_premise < 0:
        raise InputError(f"a premise cannot have at most {max_premise} attributes")
    usable, wanted = _named_or_all(context, premises), _named_or_all(context, conclusions)
    most = len(usable) if max_premise is None else min(max_premise, len(usable))
    threshold = support_threshold(min_support, len(context.objects))
    return context, Query(usable, wanted, threshold, most), Budget(**limits)


def _named_or_all(context: Context, names: Iterable[object] | None) -> Indices:
    if names is None:
        return np.arange(len(context.attributes), dtype=np.int32)
    return np.array(context.attributes.positions(names, "attribute"), np.int32)
