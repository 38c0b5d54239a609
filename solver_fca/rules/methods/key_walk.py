"""Keys by the compiled walk, over only the moves that the search for intents has made anyway.

A key grows by ever later attributes, and the core of its closure is never later than its last one.
So each move that it needs is a canonicity test of the Close-by-One tree.
"""

from collections.abc import Iterator

import numpy as np

from solver_fca.core.lazy_sets import LazySets
from solver_fca.core.listing import Stream
from solver_fca.core.sets import Sets
from solver_fca.kernels.rules.moves import tested_moves
from solver_fca.kernels.rules.search import KINDS, RuleBatch, RuleSearch, Wanted
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.ranked_rows import Purpose, RankedRows
from solver_fca.lattice.tree import Room, Tree, grow_tree
from solver_fca.rules.request import KEYS, Request
from solver_fca.rules.result import KeyTable
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.split_search import explore


def tables(request: Request, budget: Budget) -> Stream[KeyTable]:
    attributes = request.context.attributes
    ranked, tree = _tree(request, budget)
    for batch in _batches(ranked, tree, True, budget):
        keys = Sets.of_sizes(batch.premise_sizes, ranked.unrank(batch.premises))
        intents = LazySets(tree.intents, batch.conclusions.astype(np.int64))
        yield KeyTable(attributes, keys, intents, batch.supports)
        budget.advance(batch.found)
    nothing = LazySets(tree.intents, np.zeros(0, np.int64))
    yield KeyTable(attributes, Sets.of([]), nothing, np.zeros(0, np.int32))


def count(request: Request, budget: Budget) -> int:
    return sum(batch.found for batch in _batches(*_tree(request, budget), False, budget))


def _tree(request: Request, budget: Budget) -> tuple[RankedRows, Tree]:
    ranked = Miner(request.context, request.min_support, dual=False).ranked_for(Purpose.MOVES)
    return ranked, grow_tree(ranked, Room(0, 0), budget)


def _batches(ranked: RankedRows, tree: Tree, keeps: bool, budget: Budget) -> Iterator[RuleBatch]:
    if ranked.is_empty:
        return iter(())
    ranks = len(ranked.order)
    anywhere, unused = np.ones(ranks, np.uint8), np.zeros(0, np.int32)
    wanted = Wanted(KINDS[KEYS], (0, 1), ranks, anywhere, anywhere, unused, unused, keeps)
    search = RuleSearch(*tested_moves(tree, ranks), tree.supports, wanted)
    search.start()
    budget.begin("finding keys")
    return explore(search, budget)
