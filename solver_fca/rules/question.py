"""Association rules and keys: the questions, and the library's functions for them."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Annotated, Any, Unpack, cast

import numpy as np

from solver_fca.contexts import AnyContext
from solver_fca.contexts.support import Support
from solver_fca.core.arguments import public
from solver_fca.core.listing import Stream, joined
from solver_fca.core.question import AUTO, DEFINITION, WALK, Audit, Check, Method, Question
from solver_fca.core.ranking import best_of, require_top
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError
from solver_fca.kernels.rules.search import RuleBatch
from solver_fca.rules import checks
from solver_fca.rules.methods import itemsets, key_walk, moves
from solver_fca.rules.request import KEYS, Request, Share, prepare_keys
from solver_fca.rules.result import AssociationRule, KeyTable, RuleTable
from solver_fca.rules.thresholds import prepare
from solver_fca.runtime.budget import Budget, Limits

MEASURES = "lift", "confidence", "support", "leverage", "conviction"
Finder = Callable[[Request, Budget], Iterator[RuleBatch]]


def _tables(find: Finder, request: Request, budget: Budget) -> Stream[Any]:
    for batch in find(request, budget):
        yield _table(request, batch)
        budget.advance(batch.found)
    yield _table(request, RuleBatch(0, *np.zeros((7, 0), np.int32)))


def _table(request: Request, batch: RuleBatch) -> RuleTable | KeyTable:
    attributes, objects = request.context.attributes, len(request.context.objects)
    left, right = Sets.of_sizes(*batch[1:3]), Sets.of_sizes(*batch[3:5])
    if request.kind == KEYS:
        return KeyTable(attributes, left, right, batch.supports)
    table = RuleTable(
        attributes, objects, request.min_support, request.min_confidence, left, right, *batch[5:]
    )
    return table.with_lift(request.min_lift) if request.min_lift else table


def _count(find: Finder, request: Request, budget: Budget) -> int:
    if request.min_lift or find is not moves.batches:
        return sum(map(len, _tables(find, request, budget)))
    return sum(batch.found for batch in moves.batches(request, budget, keeps_rules=False))


def _methods(run: Callable[..., Any], by_moves: Any = None) -> list[Method[Request, Any]]:
    by_moves = by_moves or partial(run, moves.batches)
    return [
        Method("moves", WALK, "compiled walk over the frequent intents", by_moves),
        Method(
            "itemsets",
            DEFINITION,
            "every frequent set, in plain Python",
            partial(run, itemsets.batches),
        ),
    ]


_ADVICE = "a higher --min-support leaves fewer"
RULES: Question[Request, Stream[RuleTable]] = Question(
    "rules",
    "the rules",
    prepare,
    _methods(_tables),
    checks=[Check("rules", checks.rules, {"min_support": 1}, scope=checks.frequent)],
    audit=Audit(
        ["confidence", "antecedents", "kind", "min_confidence"], "solver_fca.rules.audit:rules"
    ),
)
COUNT_RULES: Question[Request, int] = Question(
    "count-rules",
    "the rules",
    prepare,
    _methods(_count),
    checks=[Check("count-rules", checks.counts, {"min_support": 1}, scope=checks.frequent)],
    advice=_ADVICE,
)
KEY_LISTING: Question[Request, Stream[KeyTable]] = Question(
    "keys",
    "the keys",
    prepare_keys,
    _methods(_tables, key_walk.tables),
    checks=[Check("keys", checks.keys, scope=checks.frequent)],
    audit=Audit(["key"]),
)
COUNT_KEYS: Question[Request, int] = Question(
    "count-keys",
    "the keys",
    prepare_keys,
    _methods(_count, key_walk.count),
    checks=[Check("count-keys", checks.key_count, scope=checks.frequent)],
    advice=_ADVICE,
)
QUESTIONS = RULES, COUNT_RULES, KEY_LISTING, COUNT_KEYS


class RuleOptions(Limits, total=False):
    """Which rules are wanted, beside the usual limits."""

    kind: Annotated[str, "proper"]
    min_support: Support | None
    min_confidence: Share | None
    min_lift: Share | None
    premises: Iterable[object] | None
    conclusions: Iterable[object] | None
    max_premise: int | None


def rule_batches(
    context: AnyContext, method: str, top: int | None, by: str | None, **options: Any
) -> tuple[Stream[RuleTable], Budget]:
    """As they are found; or with `top` or `by`, as one ranked table."""
    require_top(top)
    if by not in (None, *MEASURES):
        raise InputError(f"rules are not ranked by {by!r}; the choices: {', '.join(MEASURES)}")

    def measures(rules: RuleTable) -> list[Any]:
        measure = np.nan_to_num(getattr(rules, by or MEASURES[0]), nan=-1, posinf=np.inf)
        return [measure, rules.support, -rules.premises.sizes]

    request, budget = RULES.pose(context, **options)
    batches = RULES.answer(request, method, budget)
    return best_of(batches, measures, top, budget) if top or by else batches, budget


@public
def association_rules(
    context: AnyContext,
    *,
    top: int | None = None,
    by: str | None = None,
    method: str = AUTO,
    **options: Unpack[RuleOptions],
) -> RuleTable:
    """The rules "most objects with the premise have the conclusion too".

    Rules that a scale alone makes true, such as `age>=28 → age>=20`, are left out.

    Args:
        top, by: Only so many of the best, by "lift" (the default), "confidence", "support",
            "leverage" or "conviction". Ties go to the larger support, then the shorter premise.
        kind: "proper" keeps a rule X → m only if every smaller premise has a lower confidence.
            The others are "min-max", "luxenburger" and "all".
        min_support: The fewest objects with both sides, or a percentage. By default 1% of them, or
            more if that would be slow. The result's `min_support` says what was used.
        min_confidence: Such as 0.9 or "90%"; by default 80%.
        premises, conclusions: The attributes that each side may use; by default all.
        max_premise: The most attributes in a premise.

    >>> from solver_fca import Context
    >>> baskets = Context.from_rows([["tea", "jam"]] * 4 + [["tea"], ["egg"], ["egg"]])
    >>> [(*r.premise, *r.conclusion, r.confidence) for r in association_rules(baskets, top=2)]
    [('tea', 'jam', 0.8), ('jam', 'tea', 1.0)]
    """
    return joined(*rule_batches(context, method, top, by, **options), "the rules")


@public
def iter_rules(
    context: AnyContext, *, method: str = AUTO, **options: Unpack[RuleOptions]
) -> Iterator[AssociationRule]:
    """The same rules as `association_rules`, one at a time. Only the frequent intents are held."""
    return RULES.rows(context, method, **options)


@public
def count_rules(context: AnyContext, *, method: str = AUTO, **options: Unpack[RuleOptions]) -> int:
    """The number of rules that `association_rules` would give. None of them is kept."""
    return COUNT_RULES.ask(context, method, **options)


@public
def keys(
    context: AnyContext, *, min_support: Support = 1, method: str = AUTO, **limits: Unpack[Limits]
) -> KeyTable:
    """The minimal sets of attributes that give each frequent intent. Miners call them generators.

    >>> from solver_fca import Context
    >>> list(keys(Context.from_rows(["ab", "a"])))
    [Key(key=(), intent=('a',), support=2), Key(key=('b',), intent=('a', 'b'), support=1)]
    """
    return cast(KeyTable, KEY_LISTING.whole(context, method, min_support=min_support, **limits))


@public
def count_keys(
    context: AnyContext, *, min_support: Support = 1, method: str = AUTO, **limits: Unpack[Limits]
) -> int:
    """The number of keys that `keys` would give."""
    return COUNT_KEYS.ask(context, method, min_support=min_support, **limits)
