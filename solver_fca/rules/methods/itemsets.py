"""Rules and keys straight from their definitions, over a table of all the frequent sets."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

import numpy as np

from solver_fca.core.bitsets import bitset, elements, everything
from solver_fca.errors import TooLargeError
from solver_fca.kernels.rules.search import RuleBatch
from solver_fca.rules.request import KEYS, Request
from solver_fca.runtime.budget import Budget

MOST_SETS = 300_000


def batches(request: Request, budget: Budget) -> Iterator[RuleBatch]:
    supports = _frequent(request, budget)
    rules = _rules(request, supports, budget)
    while found := list(islice(rules, 1000)):
        columns: list[list[int]] = []
        for side in zip(*found, strict=True):
            columns += [one.bit_count() for one in side], [m for one in side for m in elements(one)]
        columns += zip(
            *((supports[x | y], supports[x], supports[y]) for x, y in found), strict=True
        )  # type: ignore[arg-type]
        yield RuleBatch(len(found), *(np.array(column, np.int32) for column in columns))


def _frequent(request: Request, budget: Budget) -> dict[int, int]:
    height = len(request.context.objects)
    extents = {0: everything(height)} if height >= request.min_support else {}
    for attribute, column in enumerate(request.context.columns.bitsets):
        for itemset, extent in budget.watching(list(extents.items())):
            if (extent & column).bit_count() >= request.min_support:
                extents[itemset | 1 << attribute] = extent & column
        if len(extents) > MOST_SETS:
            raise TooLargeError(f"itemsets holds at most {MOST_SETS:,} frequent sets")
        budget.require_memory(2 * len(extents) * (200 + height // 7), "the frequent sets")
    return {itemset: extent.bit_count() for itemset, extent in extents.items()}


def _rules(request: Request, supports: dict[int, int], budget: Budget) -> Iterator[tuple[int, int]]:
    if request.kind == KEYS:
        yield from (
            (key, _closure(key, supports, request)) for key in supports if _is_key(key, supports)
        )
        return
    premises, conclusions = bitset(request.premises), bitset(request.conclusions)
    intents = {s for s in budget.watching(supports) if _closure(s, supports, request) == s}
    is_whole_intent = request.kind in ("min-max", "luxenburger")
    for both in intents if is_whole_intent else supports:
        singles = (both ^ 1 << m for m in elements(both))
        for premise in budget.watching(singles if request.kind == "proper" else _subsets(both)):
            if (
                supports[both] >= request.min_confidence * supports[premise]
                and not (premise & ~premises or (both ^ premise) & ~conclusions)
                and premise.bit_count() <= request.max_premise
                and _is_of_kind(request.kind, premise, both, supports, intents)
                and not _is_by_scale(premise, both ^ premise, supports, request)
            ):
                yield premise, both ^ premise


def _is_of_kind(
    kind: str, premise: int, both: int, supports: dict[int, int], intents: set[int]
) -> bool:
    if kind == "proper":
        own = Fraction(supports[both], supports[premise])
        return all(
            Fraction(supports[s | both ^ premise], supports[s]) < own for s in _subsets(premise)
        )
    if kind == "luxenburger":
        between = (premise | more for more in _subsets(both ^ premise) if more)
        return premise in intents and intents.isdisjoint(between)
    return _is_key(premise, supports) if kind == "min-max" else premise != 0


def _is_by_scale(premise: int, conclusion: int, supports: dict[int, int], request: Request) -> bool:
    chains = request.chains
    return all(
        any(
            chains[x] == chains[y] >= 0 and supports[1 << x] <= supports[1 << y]
            for x in elements(premise)
        )
        for y in elements(conclusion)
    )


def _is_key(itemset: int, supports: dict[int, int]) -> bool:
    return all(supports[itemset ^ 1 << m] > supports[itemset] for m in elements(itemset))


def _closure(itemset: int, supports: dict[int, int], request: Request) -> int:
    attributes = range(len(request.context.attributes))
    return sum(1 << m for m in attributes if supports.get(itemset | 1 << m) == supports[itemset])


def _subsets(itemset: int) -> Iterator[int]:
    """All but the set itself."""
    subset = itemset
    while subset:
        subset = (subset - 1) & itemset
        yield subset
