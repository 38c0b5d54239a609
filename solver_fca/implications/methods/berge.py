"""Proper premises in plain Python, by Berge's method for minimal transversals.

Each object without the conclusion gives an edge: the usable attributes that it lacks. The minimal
sets that meet the first k edges give those that meet the first k + 1.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import and_

from solver_fca.contexts import Context
from solver_fca.core.bitsets import bitset, elements, everything
from solver_fca.core.sets import Sets
from solver_fca.implications.request import Query, Rules
from solver_fca.runtime.budget import Budget


def rules(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    rows, columns = set(context.rows.bitsets), context.columns.bitsets
    for conclusion in query.conclusions.tolist():
        usable = bitset(query.premises) & ~(1 << conclusion)
        edges = {usable & ~row for row in rows if not row >> conclusion & 1}
        premises = [list(elements(found)) for found in _transversals(edges, query, budget)]
        everyone = everything(len(context.objects))
        supports = [reduce(and_, (columns[m] for m in p), everyone).bit_count() for p in premises]
        kept = [support >= query.min_support for support in supports]
        yield Rules.of(
            conclusion,
            Sets.of(premises).take(kept),
            [s for s in supports if s >= query.min_support],
        )


def _transversals(edges: set[int], query: Query, budget: Budget) -> list[int]:
    minimal = [0]
    for edge in sorted(edges, key=int.bit_count):
        budget.check()
        missing = [old for old in minimal if not old & edge]
        if not missing:
            continue
        minimal = [old for old in minimal if old & edge]
        # A new set can contain only an old one that meets the edge in just the added attribute.
        rests = defaultdict(list)
        for old in minimal:
            rests[old & edge].append(old & ~edge)
        short = [old for old in missing if old.bit_count() < query.max_premise]
        for added in (1 << attribute for attribute in elements(edge)):
            budget.require_memory(100 * (len(minimal) + len(short)), "the premises")
            minimal += [
                old | added
                for old in budget.watching(short, every=100)
                if all(rest & ~old for rest in rests[added])
            ]
    return minimal
