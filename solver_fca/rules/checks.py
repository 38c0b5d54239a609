"""How rules and keys are compared."""

from typing import Any

from solver_fca.contexts import Context
from solver_fca.core.question import Asking, Items, Scope
from solver_fca.errors import TooLargeError
from solver_fca.lattice.miner import Miner
from solver_fca.rules.request import KINDS
from solver_fca.runtime.budget import Budget

_MOST_SUBSETS = 6000  # of the frequent intents, all of which the plain method tries


def frequent(context: Context, _seed: int, budget: Budget) -> Scope:
    """About the lowest support at which the frequent intents are few and short."""

    def is_few(least: int) -> bool:
        subsets = 0.0
        for table in Miner(context, least, dual=False).tables(budget):
            subsets += (3.0 ** table.unordered_intents.sizes.clip(max=30)).sum() / 9
            if subsets > _MOST_SUBSETS:
                return False
        return True

    least = max(len(context.objects), 1)
    if not is_few(least):
        raise TooLargeError("even the top concept's intent is too long to try all its subsets")
    step = least // 5 + 1
    while step and least > 1:
        if is_few(lower := max(least - step, 1)):
            least, step = lower, min(step, lower // 5 + 1)
        else:
            step //= 2
    return Scope(part=f"those of support {least:,} or more" * (least > 1), data=least)


def keys(ask: Asking, _context: Context) -> Items:
    for key, intent, support in ask(min_support=ask.scope.data):
        yield frozenset(key), (frozenset(intent), support)


def rules(ask: Asking, context: Context) -> Items:
    for options in _selections(context):
        for premise, conclusion, *figures in ask(min_support=ask.scope.data, **options):
            item = options["kind"], len(options), frozenset(premise), frozenset(conclusion)
            if not figures:  # a user's plain pair
                both, left, right = (
                    len(context.extension(side)) for side in (item[2] | item[3], *item[2:])
                )
                figures = [both, left, both / left, both * len(context.objects) / (left * right)]
            yield item, (*figures[:2], round(figures[3], 9))


def counts(ask: Asking, context: Context) -> Items:
    for options in _selections(context):
        yield (options["kind"], len(options)), ask(min_support=ask.scope.data, **options)


def key_count(ask: Asking, _context: Context) -> Items:
    yield "the count", ask(min_support=ask.scope.data)


def _selections(context: Context) -> list[dict[str, Any]]:
    """Every kind, and one of them with every restriction, so that the pruning is checked too."""
    names, turn = context.attributes, context.crosses
    confidence = ["50%", "75%", "100%"][turn % 3]
    sides = {"premises": names[1:], "conclusions": names[:-1], "max_premise": 2, "min_lift": 1}
    chosen = [{"kind": kind, "min_confidence": confidence} for kind in KINDS]
    return [*chosen, chosen[turn % len(KINDS)] | sides]
