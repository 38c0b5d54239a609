"""Shortest premises by the compiled search, which is allowed ever longer ones."""

from collections.abc import Iterator

import numpy as np

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.implications import choice, mmcs
from solver_fca.implications.methods import rules_for
from solver_fca.lattice.premises import Query, Rules
from solver_fca.sets import Indices, Sets

# Up to this length a level is cheap. Beyond it, conclusions that have no premise at all are costly,
# and are ruled out where the objects are few enough for that quadratic test.
_SHORT = 4
_FEW_OBJECTS = 10_000


def shortest(
    context: Context, query: Query, budget: Budget, may_choose: bool = False
) -> Iterator[Rules]:
    """By `mmcs`, or if it `may_choose`, by the table of subsets where that is faster."""
    find = choice.rules if may_choose else mmcs.rules
    best: dict[int, tuple[list[int], int]] = {}
    longest = query.max_premise
    if query.min_support:
        longest = min(longest, int(context.rows.sizes.max(initial=0)))
    waiting = query.conclusions
    length = longest - 1 if may_choose and choice.table_is_faster(context, query, budget) else -1
    while len(waiting) and length < longest:
        if length == _SHORT and query.min_support and len(context.objects) <= _FEW_OBJECTS:
            unsettled = query._replace(conclusions=waiting)
            waiting = _with_a_supported_premise(context, unsettled, budget)
        length = min(length + (1 if length < _SHORT else length // 2), longest)
        level = query._replace(conclusions=waiting, max_premise=length)
        for rules in find(context, level, budget):
            order = np.argsort(rules.premises.sizes, kind="stable")
            conclusions, firsts = np.unique(rules.conclusions[order], return_index=True)
            for conclusion, row in zip(conclusions.tolist(), order[firsts].tolist(), strict=True):
                premise = rules.premises[row].tolist()
                if conclusion not in best or len(premise) < len(best[conclusion][0]):
                    best[conclusion] = premise, int(rules.supports[row])
        waiting = waiting[~np.isin(waiting, list(best))]
    for conclusion, (premise, support) in sorted(best.items()):
        yield rules_for(conclusion, Sets.of([premise]), [support])


def shortest_by_choice(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    return shortest(context, query, budget, may_choose=True)


def _with_a_supported_premise(context: Context, query: Query, budget: Budget) -> Indices:
    """The conclusions that some object implies by all its other usable attributes."""
    usable = np.isin(np.arange(len(context.attributes)), query.premises)
    frequent = context.columns.sizes >= query.min_support

    def is_implied(conclusion: int) -> bool:
        rows = context.of_objects(context.columns[conclusion]).rows
        kept = usable[rows.members] & frequent[rows.members] & (rows.members != conclusion)
        sizes = np.bincount(rows.owners[kept], minlength=len(rows))
        for premises in Sets.of_sizes(sizes, rows.members[kept]).pieces(256):
            conclusions = np.full(len(premises), conclusion, np.int32)
            if (context.counterexamples(premises, conclusions, budget) < 0).any():
                return True
        return False

    implied = [m for m in query.conclusions.tolist() if frequent[m] and is_implied(m)]
    return np.array(implied, np.int32)
