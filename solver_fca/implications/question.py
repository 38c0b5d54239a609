"""The implications of a context: the questions, and the library's functions for them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Annotated, Any, Unpack, cast

from solver_fca.contexts import AnyContext, Context, dyadic
from solver_fca.contexts.support import Support
from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.core.listing import Stream, joined
from solver_fca.core.question import (
    AUTO,
    DEFINITION,
    ENCODER,
    WALK,
    Audit,
    Check,
    Method,
    Question,
    optimisers,
    the_count,
)
from solver_fca.core.ranking import best_of, require_top
from solver_fca.core.sets import Sets
from solver_fca.encodings.formula import Formula
from solver_fca.errors import InputError
from solver_fca.implications import auto, checks, deepening, exploration
from solver_fca.implications.exploration import Expert, ExploredBasis
from solver_fca.implications.methods import (
    berge,
    brute,
    by_keys,
    by_solver,
    implicpbdd,
    lincbo,
    mmcs,
    next_closure,
    propim,
    singles,
    subset_table,
)
from solver_fca.implications.request import Finder, Query, Request, Rules, prepare
from solver_fca.implications.result import BasisTable, ImplicationTable, ProperImplication
from solver_fca.runtime.budget import Budget, Limits

MEASURES = "support", "lift"
_TRANSVERSALS = "minimal transversals"


def _listed(find: Finder) -> Callable[[Request, Budget], Stream[ImplicationTable]]:
    def start(request: Request, budget: Budget) -> Stream[ImplicationTable]:
        budget.begin("finding implications")
        # Begun here, so that a method which refuses at once does so while a plan can go on.
        return tables(
            find(request.context, request.query, budget), request.context.attributes, budget
        )

    def tables(
        found: Iterator[Rules], attributes: Axis, budget: Budget
    ) -> Stream[ImplicationTable]:
        for rules in found:
            yield ImplicationTable(attributes, rules)
            budget.advance(len(rules.supports))
        yield ImplicationTable(attributes, Rules.of(0, Sets.of([]), []))

    return start


def _counted(
    count: Callable[[Context, Query, Budget], Iterator[int]],
) -> Callable[[Request, Budget], int]:
    def total(request: Request, budget: Budget) -> int:
        budget.begin("counting implications")
        found = 0
        for part in count(request.context, request.query, budget):
            found += part
            budget.advance(part)
        return found

    return total


def _by_listing(method: Method[Request, Stream[ImplicationTable]]) -> Method[Request, int]:
    return method.like(lambda request, budget: sum(map(len, method.run(request, budget))))


def _by_optimiser(request: Request, budget: Budget, solver: str) -> Stream[ImplicationTable]:
    return _listed(partial(by_solver.shortest, solver=solver))(request, budget)


def _wants_all(request: Request) -> bool:
    return not request.shortest


_TABLE = Method(
    "table",
    "table of subsets",
    "compiled closures of all subsets",
    _listed(subset_table.rules),
    _wants_all,
)
_MMCS = Method(
    "mmcs",
    _TRANSVERSALS,
    "compiled search for minimal transversals",
    _listed(mmcs.rules),
    _wants_all,
)
_BRUTE = Method("brute", DEFINITION, "try every subset", _listed(brute.rules), _wants_all)
_METHODS = [
    _TABLE,
    _MMCS,
    Method(
        "keys",
        WALK,
        "compiled walk over the frequent intents",
        _listed(by_keys.rules),
        lambda request: _wants_all(request) and request.query.min_support > 0,
    ),
    Method(
        "singles",
        "derivation",
        "for --max-premise 1: the closure of each attribute",
        _listed(singles.rules),
        lambda request: _wants_all(request) and request.query.max_premise <= 1,
    ),
    Method(
        "berge",
        "Berge",
        "transversals edge by edge, in plain Python",
        _listed(berge.rules),
        _wants_all,
    ),
    Method("propim", "PropIm", "PropIm: subsets by size", _listed(propim.rules), _wants_all),
    Method(
        "bdd", "ImplicPBDD", "ImplicPBDD, on pyeda", _listed(implicpbdd.rules), _wants_all, "pyeda"
    ),
    Method(
        "sat", ENCODER, "the models of an encoding, by PySAT", _listed(by_solver.rules), _wants_all
    ),
    _BRUTE,
    *(
        replace(method, applies=attrgetter("shortest"))
        for method in [
            _TABLE.like(_listed(deepening.by_table)),
            _MMCS.like(_listed(deepening.by_search)),
            *optimisers(_by_optimiser),
            _BRUTE.like(_listed(brute.shortest)),
        ]
    ),
]

IMPLICATIONS: Question[Request, Stream[ImplicationTable]] = Question(
    "implications",
    "the implications",
    prepare,
    _METHODS,
    auto.plan,
    checks=[
        Check("implications", checks.listed, scope=checks.supported),
        Check("complete-implications", checks.listed, {"min_support": 0}, scope=checks.complete),
        Check("restricted-implications", checks.restricted),
        Check("restricted-implications", checks.listed, {"max_premise": 1, "min_support": 0}),
        Check("shortest-implications", checks.shortest, {"shortest": True}),
        Check("models", checks.proved, {"min_support": 0}, ["mmcs"], checks.provable),
    ],
    audit=Audit(["premise"], "solver_fca.implications.audit:implications"),
)
COUNT_IMPLICATIONS: Question[Request, int] = Question(
    "count-implications",
    "the implications",
    prepare,
    [
        *(
            _MMCS.like(_counted(mmcs.counts)) if one is _MMCS else _by_listing(one)
            for one in _METHODS
        ),
        Method(
            "ganak",
            ENCODER,
            "the Ganak model counter",
            _counted(partial(by_solver.counts, solver="ganak")),
            _wants_all,
            "pyganak",
        ),
    ],
    auto.plan,
    checks=[Check("count-implications", the_count, scope=checks.supported)],
    encoding=by_solver.formula,
)
BASIS: Question[Context, BasisTable] = Question(
    "basis",
    "the basis",
    lambda context, _budget: dyadic(context, "the basis"),
    [
        Method("lincbo", "LinCbO", "compiled Close-by-One over pseudo-intents", lincbo.basis),
        Method(
            "next-closure",
            "Next Closure",
            "Ganter's Next Closure, in plain Python",
            next_closure.basis,
        ),
        Method(
            "exploration",
            "Next Closure",
            "explore, with the context as the expert",
            exploration.basis,
        ),
        Method("brute", DEFINITION, "try every subset", brute.basis),
    ],
    checks=[
        Check("basis", checks.canonical),
        Check("models", checks.proved, methods=["lincbo"]),
    ],
    audit=Audit([], "solver_fca.implications.audit:basis"),
)
QUESTIONS = IMPLICATIONS, COUNT_IMPLICATIONS, BASIS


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


def implication_batches(
    context: AnyContext, method: str, top: int | None, by: str | None, **options: Any
) -> tuple[Stream[ImplicationTable], Budget]:
    """As they are found; or with `top` or `by`, as one ranked table."""
    require_top(top)
    if by not in (None, *MEASURES):
        raise InputError(
            f"implications are not ranked by {by!r}; the choices: {', '.join(MEASURES)}"
        )
    request, budget = IMPLICATIONS.pose(context, **options)
    frequency = request.context.columns.sizes

    def measures(table: ImplicationTable) -> list[Any]:
        rarity = [-frequency[table.rules.conclusions]] * (by == "lift")
        return [*rarity, table.support, -table.rules.premises.sizes]

    batches = IMPLICATIONS.answer(request, method, budget)
    return best_of(batches, measures, top, budget) if top or by else batches, budget


@public
def proper_implications(
    context: AnyContext,
    *,
    top: int | None = None,
    by: str | None = None,
    shortest: bool = False,
    method: str = AUTO,
    **options: Unpack[Restrictions],
) -> ImplicationTable:
    """The rules P → m that hold, where m is not in P and no smaller premise would do.

    By default only those that some object supports; `min_support=0` gives the complete set, from
    which every valid implication follows. `shortest` keeps one smallest premise per conclusion.
    `top` keeps so many of the best, `by` "support" or by "lift", which favours rare conclusions.
    See `Restrictions` for the other options.

    >>> animals = Context.from_rows([["aquatic", "wild"], ["feathered", "wild"], ["wild"], []])
    >>> for rule in proper_implications(animals, conclusions=["wild"]):
    ...     print(rule)
    ProperImplication(premise=('aquatic',), conclusion='wild', support=1)
    ProperImplication(premise=('feathered',), conclusion='wild', support=1)
    """
    batches, budget = implication_batches(context, method, top, by, shortest=shortest, **options)
    return joined(batches, budget, IMPLICATIONS.description)


@public
def iter_implications(
    context: AnyContext,
    *,
    shortest: bool = False,
    method: str = AUTO,
    **options: Unpack[Restrictions],
) -> Iterator[ProperImplication]:
    """The same rules as `proper_implications`, one at a time, in bounded memory."""
    return IMPLICATIONS.rows(context, method, shortest=shortest, **options)


@public
def count_implications(
    context: AnyContext,
    *,
    shortest: bool = False,
    method: str = AUTO,
    **options: Unpack[Restrictions],
) -> int:
    """The number of rules that `proper_implications` would give. None of them is kept."""
    return COUNT_IMPLICATIONS.ask(context, method, shortest=shortest, **options)


@public
def implications_formula(context: AnyContext, **options: Unpack[Restrictions]) -> Formula:
    """A formula with one model for each proper premise of a single conclusion."""
    return cast(Formula, COUNT_IMPLICATIONS.formula(context, **options))


@public
def canonical_basis(
    context: AnyContext, *, method: str = AUTO, **limits: Unpack[Limits]
) -> BasisTable:
    """The Duquenne-Guigues basis: the fewest implications from which all valid ones follow.

    Its premises are the pseudo-intents. Rules that no object supports are part of it.

    >>> for rule in canonical_basis(Context.from_rows(["ab", "b", "bc"])):
    ...     print(rule)
    Implication(premise=(), conclusion=('b',), support=3)
    """
    return BASIS.ask(context, method, **limits)


@public
def explore(
    context: AnyContext,
    expert: Context | Expert,
    *,
    background: Iterable[Sequence[Any]] = (),
    **limits: Unpack[Limits],
) -> ExploredBasis:
    """Ask an expert about each rule that the examples suggest, until the rules are complete.

    Args:
        context: The first examples. It need have no objects.
        expert: A function of a premise and a conclusion. It returns True if the rule holds, or
            else a counterexample's name and attributes. Or a context that answers in its place.
        background: Pairs of a premise and a conclusion that are known, and are not asked.

    >>> numbers = Context.from_rows({"2": ["even", "prime"]}, ["even", "odd", "prime"])
    >>> known = Context.from_rows({"3": ["odd", "prime"], "4": ["even"], "9": ["odd"]})
    >>> rules = explore(numbers, known)
    >>> list(rules.examples.objects), rules[0][:2]
    (['2', '3', '4', '9'], (('even', 'odd'), ('prime',)))
    """
    examples = dyadic(context, "exploration")
    ask = exploration.answering_from(expert, examples) if isinstance(expert, Context) else expert
    explorer = exploration.Exploration(examples, background)
    if isinstance(expert, Context):
        explorer.require_agreement(expert)
    return explorer.complete(ask, Budget(**limits))
