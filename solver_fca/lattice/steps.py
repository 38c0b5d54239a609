"""A whole lattice, with the steps along which sums over it are taken and inverted."""

import threading
from collections.abc import Iterator

import numpy as np

from solver_fca.core.integer_column import Integers
from solver_fca.core.sets import Indices, Sets
from solver_fca.kernels.lattice.covers import covers
from solver_fca.kernels.lattice.inversion import add_along, powers_of_two, subtract_along
from solver_fca.kernels.lattice.steps import StepFinder
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.tree import grow_tree
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import pipelined

_GROUPS = 48
_WORTH_THREADS = 4000  # concepts


class StepLattice:
    """Every concept, and the steps between those that the miner visits.

    Steps lead from a closed set to a larger one: downwards, or upwards if the miner is `dual`.
    Those into the miner's full set would be the most numerous, and are accounted for separately.
    """

    def __init__(self, miner: Miner, budget: Budget) -> None:
        tree = grow_tree(miner, budget)
        self.concepts = miner.table(tree.closed_sets, tree.supports, budget)
        self._miner = miner
        self._tree = tree
        self.labels = len(miner.order)
        self.nbytes = 2 * tree.nbytes
        self._set_sizes = tree.closed_sets.sizes.astype(np.int32)

    def steps(self, budget: Budget, backwards: bool = False) -> Iterator[Indices]:
        """For each label in turn, its sources and targets in turn, as rows of `concepts`.

        They outnumber the concepts tenfold, so they are found as they are used, and not kept.
        """
        tree, count = self._tree, self.labels
        labels = range(count)[::-1] if backwards else range(count)
        by_label = Sets.of_sizes(np.ones(len(tree.cores)), tree.cores + 1).transposed(count + 1)
        workspace = threading.local()

        def find(group: range, budget: Budget) -> list[Indices]:
            if not hasattr(workspace, "finder"):
                workspace.finder = StepFinder(tree, by_label, budget)
            return list(map(workspace.finder.steps, group))

        size = count // _GROUPS + 1
        groups = [labels[start : start + size] for start in range(0, count, size)]
        in_turn = (find(group, budget) for group in groups)
        is_worth_threads = budget.jobs > 1 and (
            len(tree.cores) >= _WORTH_THREADS or budget.tiny_slices
        )
        for found in pipelined(find, groups, budget) if is_worth_threads else in_turn:
            yield from found
            budget.advance(len(found))

    @property
    def parents(self) -> Indices:
        """Each concept's parent in the search, as a row of `concepts`."""
        return self._tree.parents

    def generators(self, extensional: bool, budget: Budget) -> Integers:
        """For each concept, how many sets of objects (if `extensional`, attributes) generate it.

        Every subset of an extent generates exactly one subconcept, so the counts are the Möbius
        inverse of 2^|extent|; and dually for intents.
        """
        sizes = self._tree.supports if extensional == self._miner.dual else self._set_sizes
        budget.require_memory(self.nbytes + int(sizes.sum(dtype=np.int64)) // 8, "the counts")
        budget.begin("counting generators", self.labels)
        full = int(self._set_sizes.argmax())
        if extensional == self._miner.dual:
            # The empty set of rows generates the full set, so leave it out until the end.
            offsets, limbs = powers_of_two(sizes, less_one=True)
            subtract_along(offsets, limbs, self.steps(budget), False, budget)
            limbs[offsets[full] : offsets[full + 1]] = powers_of_two(sizes[[full]], False)[1]
        else:
            offsets, limbs = powers_of_two(sizes, less_one=False)
            subtract_along(offsets, limbs, self.steps(budget, backwards=True), True, budget)
            if self._miner.has_full_set:  # it gets the sets of columns that generate nothing else
                from_all = np.column_stack([np.full(full, full), np.arange(full)])
                subtract_along(offsets, limbs, [from_all.astype(np.int32).ravel()], False, budget)
        return Integers(offsets, limbs)

    def lower_covers(self, budget: Budget) -> Sets:
        """For each concept, the rows of its lower neighbours."""
        budget.begin("finding neighbours", self.labels)
        steps = list(budget.holding(self.steps(budget), "the cover relation"))
        miner, size = self._miner, len(self.concepts)
        budget.require_memory(self.nbytes + 4 * int(self._set_sizes.sum()), "the cover relation")
        larger = Sets(*covers(steps, miner.order, self._tree.closed_sets, miner.width, budget))
        if miner.has_full_set:  # it is next to every closed set that has no step
            last = np.flatnonzero(larger.sizes[:-1] == 0)
            sizes = larger.sizes + np.isin(np.arange(size), last)
            larger = Sets.of_sizes(sizes, np.insert(larger.members, larger.offsets[last], size - 1))
        return larger.transposed(size) if miner.dual else larger

    def comparable_pairs(self, budget: Budget) -> int:
        """The pairs of concepts of which one is strictly below the other."""
        budget.begin("counting comparable pairs", self.labels)
        visited = len(self.concepts) - self._miner.has_full_set
        beyond = np.ones(visited, np.int64)
        add_along(beyond, self.steps(budget, backwards=True), budget)
        return int(beyond.sum()) - visited + self._miner.has_full_set * visited
