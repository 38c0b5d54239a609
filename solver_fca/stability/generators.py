"""One concept's generators: their number, their formula, and the minimal ones."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import NamedTuple, Unpack, cast

from solver_fca.contexts import AnyContext, Context, dyadic
from solver_fca.contexts.derivation import extents_of, supports_of, with_objects
from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.core.columns import Field, NameSets
from solver_fca.core.listing import Listing, Stream
from solver_fca.core.question import (
    AUTO,
    DEFINITION,
    ENCODER,
    Attempt,
    Audit,
    Check,
    Method,
    Question,
    optimisers,
    the_count,
)
from solver_fca.core.sets import Sets
from solver_fca.encodings.formula import Formula
from solver_fca.encodings.generators import encode_generators
from solver_fca.lattice.auto import suits_ganak
from solver_fca.runtime.budget import GIGABYTE, Budget, Limits
from solver_fca.stability import checks
from solver_fca.stability.counting import DIRECT, LATTICE, PLAIN, Counter, OwnMethod, own_counter
from solver_fca.stability.direct.cost import room_instead
from solver_fca.stability.methods import brute, by_solver, mmcs, pair
from solver_fca.stability.selection import Chosen, Concepts, chosen_intent

# A concept with few objects and many attributes has a lattice below it that is quickly mined.
_FEW_OBJECTS = 64
_ATTRIBUTES_PER_OBJECT = 16


class OneConcept(NamedTuple):
    context: Context
    intent: list[int]
    smallest: bool


@dataclass(frozen=True, eq=False, repr=False)
class GeneratorTable(Listing[tuple[str, ...]]):
    """Sets of objects. A row is a tuple of names."""

    objects: Axis
    sets: Sets

    def fields(self) -> list[Field]:
        return [Field("generator", NameSets(self.sets, self.objects))]


def _prepare(
    context: AnyContext,
    budget: Budget,
    attributes: Chosen = None,
    objects: Chosen = None,
    smallest: bool = False,
) -> OneConcept:
    context = dyadic(context, "a question about generators")
    [intent] = chosen_intent(context, attributes, objects, budget).tolist()
    return OneConcept(context, intent, smallest)


def _for_one(counter: Counter) -> Method[OneConcept, int]:
    def count(request: OneConcept, budget: Budget) -> int:
        budget.begin("counting generators")
        [generators] = counter.run(Concepts(request.context, Sets.of([request.intent])), budget)
        return generators

    return counter.like(count)


def _plan_to_count(request: OneConcept, budget: Budget) -> Iterator[Attempt[OneConcept]]:
    [support] = supports_of(request.context, Sets.of([request.intent]), budget)
    if (
        support <= _FEW_OBJECTS
        and len(request.context.attributes) > _ATTRIBUTES_PER_OBJECT * support
    ):
        yield Attempt("lattice", request, room=GIGABYTE)
    elif room := room_instead(request.context, Sets.of([request.intent]), budget):
        yield Attempt("lattice", request, room)

    def for_ganak() -> OneConcept | None:
        extent = extents_of(request.context, Sets.of([request.intent]), budget.here())[0]
        return request if suits_ganak(with_objects(request.context, extent)) else None

    yield Attempt("direct", request, rival=for_ganak)


def _tables(
    find: Callable[..., Iterator[Sets]], request: OneConcept, budget: Budget, **options: str
) -> Stream[GeneratorTable]:
    budget.begin("finding generators")
    for sets in find(request.context, request.intent, budget, **options):
        yield GeneratorTable(request.context.objects, sets)
        budget.advance(len(sets))
    yield GeneratorTable(request.context.objects, Sets.of([]))


def _pair(request: OneConcept, budget: Budget) -> Stream[GeneratorTable]:
    sets = pair.smallest(request.context, request.intent, budget)
    # Found before the stream starts, so that a plan can go on if the guess fails.
    return (GeneratorTable(request.context.objects, found) for found in [sets])


def _plan_to_list(request: OneConcept, _budget: Budget) -> list[Attempt[OneConcept]]:
    if request.smallest:
        return [Attempt("pair", request, room=math.inf), Attempt("maxsat", request)]
    return [Attempt("mmcs", request)]


def _wants_all(request: OneConcept) -> bool:
    return not request.smallest


_wants_one = attrgetter("smallest")

GENERATORS: Question[OneConcept, Stream[GeneratorTable]] = Question(
    "generators",
    "the generators",
    _prepare,
    [
        Method(
            "mmcs",
            "minimal transversals",
            "compiled search for minimal transversals",
            partial(_tables, mmcs.minimal),
            _wants_all,
        ),
        Method(
            "sat",
            ENCODER,
            "the models of an encoding, by PySAT",
            partial(_tables, by_solver.minimal),
            _wants_all,
        ),
        Method(
            "brute", DEFINITION, "try subsets by size", partial(_tables, brute.minimal), _wants_all
        ),
        Method(
            "pair",
            "pair",
            "a guess of one object or two, which suits sparse data",
            _pair,
            _wants_one,
        ),
        *optimisers(partial(_tables, by_solver.smallest), applies=_wants_one),
        Method(
            "brute", DEFINITION, "try subsets by size", partial(_tables, brute.smallest), _wants_one
        ),
    ],
    _plan_to_list,
    checks=[
        Check("generators", checks.minimal, scope=checks.sampled),
        Check("smallest-generator", checks.smallest, {"smallest": True}),
    ],
    audit=Audit(["generator"]),
)
COUNT_GENERATORS: Question[OneConcept, int] = Question(
    "count-generators",
    "the generators",
    _prepare,
    [_for_one(counter) for counter in (DIRECT, LATTICE, *PLAIN)],
    _plan_to_count,
    advice="try --method ganak, or `stability` for certified bounds",
    checks=[Check("count-generators", the_count, methods=["direct", "lattice", "dfsp", AUTO])],
    encoding=lambda request, budget: encode_generators(request.context, request.intent, budget),
)
QUESTIONS = GENERATORS, COUNT_GENERATORS


@public
def count_generators(
    context: AnyContext,
    *,
    attributes: Chosen = None,
    objects: Chosen = None,
    method: str | OwnMethod = AUTO,
    **limits: Unpack[Limits],
) -> int:
    """The exact number of generators of the concept that the names generate; by default the top.

    >>> from solver_fca import Context
    >>> count_generators(Context.from_rows(["abe", "abe", "abc", "cde"]), attributes=["a"])
    3
    """
    chosen = method if isinstance(method, str) else _for_one(own_counter(method))
    return COUNT_GENERATORS.ask(context, chosen, attributes=attributes, objects=objects, **limits)


@public
def generators_formula(
    context: AnyContext,
    *,
    attributes: Chosen = None,
    objects: Chosen = None,
    **limits: Unpack[Limits],
) -> Formula:
    """A formula with one model for each generator that `count_generators` counts."""
    return cast(
        Formula, COUNT_GENERATORS.formula(context, attributes=attributes, objects=objects, **limits)
    )


@public
def minimal_generators(
    context: AnyContext,
    *,
    attributes: Chosen = None,
    objects: Chosen = None,
    smallest: bool = False,
    method: str = AUTO,
    **limits: Unpack[Limits],
) -> GeneratorTable:
    """A concept's generators from which no object can be dropped, or one `smallest` generator.

    >>> from solver_fca import Context
    >>> sorted(minimal_generators(Context.from_rows(["abe", "abe", "abc", "cde"]), attributes="a"))
    [('1', '3'), ('2', '3')]
    """
    chosen = {"attributes": attributes, "objects": objects, "smallest": smallest}
    return cast(GeneratorTable, GENERATORS.whole(context, method, **chosen, **limits))
