"""A whole lattice, with the steps along which sums over it are taken and inverted."""

from dataclasses import dataclass

import numpy as np

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.integers import Integers
from solver_fca.kernels.closed_sets import TREE
from solver_fca.kernels.inversion import powers_of_two, subtract_along
from solver_fca.kernels.steps import find_steps
from solver_fca.lattice.miner import Miner
from solver_fca.sets import Counts, Indices, Sets, offsets_of


class StepLattice:
    """Every concept, and the steps between those that the miner visits.

    Steps lead from a closed set to a larger one: downwards, or upwards if the miner is `dual`.
    Those into the miner's floor would be the most numerous, and are accounted for separately.

    Attributes:
        steps: Sources and targets in turn, as rows of `concepts`, by ascending label.
    """

    def __init__(self, context: Context, budget: Budget) -> None:
        miner = Miner(context)
        tree = _Tree.grow(miner, budget)
        budget.begin("ordering concepts", len(tree.depths))
        _, self.steps = find_steps(tree, len(miner.order), budget)
        members = tree.intents.members
        members.setflags(write=True)
        miner.unrank(members[: len(members) - miner.has_floor * miner.width])
        self.concepts = miner.table(tree.intents, tree.supports, budget)
        self._dual = miner.dual
        self._has_floor = miner.has_floor
        self._supports = tree.supports
        self._set_sizes = tree.intents.sizes.astype(np.int32)

    def generators(self, extensional: bool, budget: Budget) -> Integers:
        """For each concept, how many sets of objects (if `extensional`, attributes) generate it.

        Every subset of an extent generates exactly one subconcept, so the counts are the Möbius
        inverse of 2^|extent|; and dually for intents.
        """
        sizes = self._supports if extensional == self._dual else self._set_sizes
        budget.require_memory(int(sizes.sum(dtype=np.int64)) // 8, "the counts")
        budget.begin("counting generators", len(self.steps) // 2)
        floor = int(self._set_sizes.argmax())
        if extensional == self._dual:
            # The empty set of rows generates the floor, so leave it out until the end.
            offsets, limbs = powers_of_two(sizes, less_one=True)
            subtract_along(offsets, limbs, self.steps, False, budget)
            limbs[offsets[floor] : offsets[floor + 1]] = powers_of_two(sizes[[floor]], False)[1]
        else:
            offsets, limbs = powers_of_two(sizes, less_one=False)
            subtract_along(offsets, limbs, self.steps, True, budget)
            if self._has_floor:  # it gets the sets of columns that generate nothing else
                from_all = np.column_stack([np.full(floor, floor), np.arange(floor)])
                subtract_along(offsets, limbs, from_all.astype(np.int32).ravel(), False, budget)
        return Integers(offsets, limbs)


@dataclass
class _Tree:
    """The Close-by-One tree in depth-first order. The floor, if any, ends the first two columns."""

    supports: Indices
    intents: Sets
    depths: Indices
    cores: Indices
    test_offsets: Counts
    tests: Indices
    nbytes: int

    @classmethod
    def grow(cls, miner: Miner, budget: Budget) -> "_Tree":
        budget.begin("finding concepts")
        nothing = np.zeros(0, np.int32)
        batches = [[nothing] * 7]
        nbytes = 0
        for batch in miner.search(TREE, budget):
            batches.append(batch)
            nbytes += sum(column.nbytes for column in batch) + _BYTES_PER_CONCEPT * len(batch[0])
            budget.require_memory(2 * nbytes, "the lattice")  # joining the batches copies them
            budget.advance(len(batch[0]))
        if miner.has_floor:
            floor = [[0], [miner.width], range(miner.width), [], [], [], []]
            batches.append([np.array(column, np.int32) for column in floor])
        *columns, test_batches = zip(*batches, strict=True)
        supports, sizes, members, depths, cores, test_counts = map(np.concatenate, columns)
        top_children = cores[depths == 1]
        test_counts[:1] = len(top_children)
        tests = np.concatenate([top_children.repeat(2), *test_batches])
        intents = Sets.of_sizes(sizes, members)
        return cls(supports, intents, depths, cores, offsets_of(test_counts), tests, nbytes)


# Offsets, counts and stabilities, which are added once the tree is complete.
_BYTES_PER_CONCEPT = 60
