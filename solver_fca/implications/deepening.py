"""One shortest premise for each conclusion, by the compiled methods."""

from collections.abc import Iterator

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import counterexamples, with_objects
from solver_fca.core.sets import Indices, Sets
from solver_fca.implications.methods import mmcs, subset_table
from solver_fca.implications.request import Query, Rules
from solver_fca.runtime.budget import Budget

# Up to this length a level is cheap. Beyond it, conclusions that have no premise at all are costly,
# and are ruled out where the objects are few enough for that quadratic test.
_SHORT = 4
_FEW_OBJECTS = 10_000


def by_table(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    return _shortest(subset_table.rules(context, query, budget))


def by_search(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    return _shortest(_ever_longer(context, query, budget))


def _ever_longer(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    """Search with a growing limit on premises, for the conclusions that have none yet."""
    longest = query.max_premise
    if query.min_support:
        longest = min(longest, context.rows.longest)
    waiting, length = query.conclusions, -1
    while len(waiting) and length < longest:
        if length == _SHORT and query.min_support and len(context.objects) <= _FEW_OBJECTS:
            waiting = _with_a_supported_premise(
                context, query._replace(conclusions=waiting), budget
            )
        length = min(length + (1 if length < _SHORT else length // 2), longest)
        level = query._replace(conclusions=waiting, max_premise=length)
        for rules in mmcs.rules(context, level, budget):
            waiting = waiting[~np.isin(waiting, rules.conclusions)]
            yield rules


def _shortest(batches: Iterator[Rules]) -> Iterator[Rules]:
    best: dict[int, tuple[list[int], int]] = {}
    for rules in batches:
        order = np.argsort(rules.premises.sizes, kind="stable")
        conclusions, firsts = np.unique(rules.conclusions[order], return_index=True)
        for conclusion, row in zip(conclusions.tolist(), order[firsts].tolist(), strict=True):
            premise = rules.premises[row].tolist()
            if conclusion not in best or len(premise) < len(best[conclusion][0]):
                best[conclusion] = premise, int(rules.supports[row])
    for conclusion, (premise, support) in sorted(best.items()):
        yield Rules.of(conclusion, Sets.of([premise]), [support])


def _with_a_supported_premise(context: Context, query: Query, budget: Budget) -> Indices:
    """The conclusions that some object implies by all its other usable attributes."""
    usable = np.isin(np.arange(len(context.attributes)), query.premises)
    frequent = context.columns.sizes >= query.min_support

    def is_implied(conclusion: int) -> bool:
        rows = with_objects(context, context.columns[conclusion]).rows
        kept = usable[rows.members] & frequent[rows.members] & (rows.members != conclusion)
        sizes = np.bincount(rows.owners[kept], minlength=len(rows))
        for premises in Sets.of_sizes(sizes, rows.members[kept]).pieces(256):
            conclusions = np.full(len(premises), conclusion, np.int32)
            if (counterexamples(context, premises, conclusions, budget) < 0).any():
                return True
        return False

    implied = [m for m in query.conclusions.tolist() if frequent[m] and is_implied(m)]
    return np.array(implied, np.int32)
