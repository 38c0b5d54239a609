"""A whole lattice, with the steps along which sums over it are taken and inverted."""

import threading
from collections.abc import Iterator

import numpy as np

from solver_fca.core.sets import Indices, Sets
from solver_fca.kernels.lattice.covers import covers
from solver_fca.kernels.lattice.inversion import add_along
from solver_fca.kernels.lattice.steps import StepFinder
from solver_fca.kernels.lattice.tree import find
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.ranked_rows import Purpose, RankedRows
from solver_fca.lattice.tree import Room, Tree, grow_tree
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import pipelined

_MOST_GROUPS = 128  # of labels, each a task for a thread
_CONCEPTS_PER_GROUP = 10_000
_GROUPS_ALONE = 4  # too few to repay starting threads


class StepLattice:
    """Every concept, and the steps between those that the search visits.

    Steps lead from a closed set to a larger one: downwards, or upwards if the miner is `dual`.
    Those into the miner's full set would be the most numerous, and are accounted for separately.
    In sparse data half of the others lead to a closed set that lies in only one row. With
    `rows_apart` those are left out too: the search skips such sets, and they are added after it.

    Attributes:
        closed_sets: The miner's side of `concepts`.
        set_sizes, supports: For each of those, its members and the rows that hold it.
        labels: The columns, in the order of their steps.
        row_concepts: With `rows_apart`, the concept whose closed set is each row.
    """

    def __init__(self, miner: Miner, budget: Budget, rows_apart: bool = False) -> None:
        ranked = miner.ranked_for(Purpose.STEPS, 2 if rows_apart else 1)
        full = miner.full_set()
        apart = miner.rows if rows_apart else Sets.of([])
        spare = Room(len(apart) + len(full), len(apart.members) + len(full.members))
        self.tree = tree = grow_tree(ranked, spare, budget)
        self.nbytes = tree.nbytes
        self._miner = miner
        self._chain_starts = ranked.chain_starts
        # Within a chain, a concept must take its step before it is the target of another.
        ranks = np.arange(len(ranked.order), dtype=np.int32)
        self._ranks = ranks[np.lexsort([-ranks, ranked.chain_starts])]
        self.labels = ranked.order[self._ranks]

        self.row_concepts = _concepts_of(apart, ranked, tree)
        is_lone = self.row_concepts < 0
        others = Sets.concatenate([apart.take(is_lone), full])
        self.row_concepts[is_lone] = len(tree.cores) + np.arange(len(others) - len(full))
        self.closed_sets, self.supports = tree.followed_by(
            others, (np.arange(len(others)) < len(others) - len(full)).astype(np.int32)
        )
        self.set_sizes = self.closed_sets.source.sizes
        self.concepts = miner.table(self.closed_sets, self.supports, budget)

    def steps(self, budget: Budget, backwards: bool = False) -> Iterator[Indices]:
        """Sources and targets in turn, as rows of `concepts`, in the order of `labels`.

        They outnumber the concepts tenfold, so they are found as they are used, and not kept.
        """
        return (group.members for group in self._groups(budget, backwards))

    def steps_by_label(self, budget: Budget, purpose: str) -> Sets:
        """For each of `labels`, its sources and targets in turn."""
        return Sets.concatenate(list(budget.holding(self._groups(budget, False), purpose)))

    def _groups(self, budget: Budget, backwards: bool) -> Iterator[Sets]:
        tree, ranks = self.tree, self._ranks[::-1].copy() if backwards else self._ranks
        workspace = threading.local()

        def steps_of(group: Indices, budget: Budget) -> Sets:
            if not hasattr(workspace, "finder"):
                workspace.finder = StepFinder(tree, self._chain_starts, budget)
            return Sets(*workspace.finder.steps(group))

        # Rare labels have few children and few steps, but more steps for each child.
        shares = np.cumsum(tree.children.sizes[ranks] + len(tree.cores) / max(len(ranks), 1))
        worth = _MOST_GROUPS if budget.tiny_slices else len(tree.cores) // _CONCEPTS_PER_GROUP
        places = shares * min(worth, _MOST_GROUPS) // (2 * len(tree.cores) + 1)
        groups = np.split(ranks, np.flatnonzero(np.diff(places)) + 1)
        threads = Budget(jobs=None if worth > _GROUPS_ALONE else 1, budget=budget)
        for found in pipelined(steps_of, groups, threads):
            yield found
            budget.advance(len(found))

    def lower_covers(self, budget: Budget) -> Sets:
        """For each concept, the rows of its lower neighbours."""
        budget.begin("finding neighbours", len(self.labels))
        steps = self.steps_by_label(budget, "the cover relation")
        miner, size = self._miner, len(self.concepts)
        needed = self.nbytes + 2 * steps.nbytes + 4 * int(self.closed_sets.sizes.sum())
        budget.require_memory(needed, "the cover relation")
        larger = Sets(*covers(list(steps), self.labels, self.closed_sets, miner.width, budget))
        if miner.has_full_set:  # it is next to every closed set that has no step
            last = np.flatnonzero(larger.sizes[:-1] == 0)
            sizes = larger.sizes + np.isin(np.arange(size), last)
            larger = Sets.of_sizes(sizes, np.insert(larger.members, larger.offsets[last], size - 1))
        return larger.transposed(size) if miner.dual else larger

    def comparable_pairs(self, budget: Budget) -> int:
        """The pairs of concepts of which one is strictly below the other."""
        budget.begin("counting comparable pairs", len(self.labels))
        visited = len(self.concepts) - self._miner.has_full_set
        beyond = np.ones(visited, np.int64)
        add_along(beyond, self.steps(budget, backwards=True), budget)
        return int(beyond.sum()) - visited + self._miner.has_full_set * visited


def _concepts_of(rows: Sets, ranked: RankedRows, tree: Tree) -> Indices:
    """For all the miner's rows, or none: the concept whose closed set it is, or -1 if not there."""
    found = np.full(len(rows), -1, np.int32)
    if len(rows) and not ranked.is_empty:
        ranks = ranked.rows
        found[ranked.row_order] = find(tree, len(ranked.order), ranks.offsets, ranks.members)
        found[tree.intents.sizes[found] != rows.sizes] = -1  # it also has a column without a rank
    return found
