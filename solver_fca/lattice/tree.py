"""The Close-by-One tree of a context, with the outcome of every canonicity test."""

from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver_fca.core.nested_sets import Forest, NestedSets
from solver_fca.core.sets import Indices, Int64s, Sets, offsets_of
from solver_fca.errors import LimitError
from solver_fca.kernels.lattice.closed_sets import EMPTY_BATCH, TEST, TREE, ConceptBatch
from solver_fca.kernels.lattice.tree import KeyIndex, blocks_of, resolve
from solver_fca.lattice.miner import Miner
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import in_parallel

_OUTCOME_BYTES = 8
_WORTH_THREADS = 2_000_000  # bytes
# What is added for each concept once the search is over: blocks, offsets, counts and stabilities.
_BYTES_PER_CONCEPT = 130


@dataclass(frozen=True)
class Tree:
    """Concepts in depth-first order. The miner's full set, if any, ends the first two columns only.

    `blocks` and `outcomes` hold the structures of that name in the kernel's `tree.pxd`.
    """

    closed_sets: Sets
    supports: Indices
    cores: Indices
    parents: Indices
    has_children: NDArray[np.uint8]
    block_offsets: Int64s
    blocks: NDArray[np.uint8]
    outcomes: NDArray[np.uint8]
    nbytes: int


def grow_tree(miner: Miner, budget: Budget) -> Tree:
    # A test names the concept that it leads to by a 64-bit key of the extent. That concept is in
    # the tree, so this is exact once the tree's keys are seen to differ. They almost always do.
    for salt in count():
        batches, nbytes = _search(miner, salt, budget)
        tasks = [partial(_index, batches), partial(_columns, batches, miner)]
        threads = Budget(jobs=None if nbytes > _WORTH_THREADS else 1, budget=budget)
        index, columns = in_parallel(lambda task, _: task(), tasks, threads)
        if index.is_exact:
            break
    sizes, additions, supports, cores = columns
    firsts = offsets_of([len(batch.cores) for batch in batches]).tolist()
    first_tests = offsets_of([len(batch.tests) for batch in batches]).tolist()
    if max(firsts[-1], first_tests[-1]) >= np.iinfo(np.int32).max:
        raise LimitError("the lattice has more than two billion concepts or tests")
    outcomes = np.empty(_OUTCOME_BYTES * (first_tests[-1] + 1), np.uint8)
    parents = np.zeros(firsts[-1] + miner.has_full_set, np.int32)

    def link(at: int, _: Budget) -> tuple[Indices, NDArray[np.uint8]]:
        batch = batches[at]
        resolve(batch, firsts[at], index, outcomes[_OUTCOME_BYTES * first_tests[at] :], parents)
        blocks = blocks_of(batch, len(miner.order), first_tests[at])
        batches[at] = batch._replace(tests=np.zeros(0, TEST))
        return blocks

    block_counts, blocks = zip(*in_parallel(link, range(len(batches)), threads), strict=True)
    has_children = np.zeros(firsts[-1], np.uint8)
    has_children[parents[1 : firsts[-1]]] = True
    return Tree(
        NestedSets(Forest(parents, sizes, additions)),
        supports,
        cores,
        parents[: firsts[-1]],
        has_children,
        offsets_of(np.concatenate(block_counts)),
        np.concatenate(blocks),
        outcomes,
        nbytes,
    )


def _index(batches: list[ConceptBatch]) -> Any:
    return KeyIndex(np.concatenate([batch.keys for batch in batches]))


def _columns(batches: list[ConceptBatch], miner: Miner) -> Any:
    """The sizes, additions, supports and cores of all the batches, and of the full set."""
    full = miner.full_set()

    def joined(column: str, *last: ArrayLike) -> Indices:
        return np.concatenate(
            [*(getattr(batch, column) for batch in batches), *last], dtype=np.int32
        )

    members = joined("intents", full.members)
    miner.unrank(members[: len(members) - len(full.members)])
    additions = Sets(offsets_of(joined("added", full.sizes)), members)
    return (
        joined("sizes", full.sizes),
        additions,
        joined("supports", np.zeros(len(full), np.int32)),
        joined("cores"),
    )


def _search(miner: Miner, salt: int, budget: Budget) -> tuple[list[ConceptBatch], int]:
    budget.begin("finding concepts")
    batches = []
    nbytes = 0
    for batch in miner.search(TREE, budget, salt):
        batches.append(batch)
        # The batches are held until they have been joined, which copies them.
        nbytes += 2 * sum(column.nbytes for column in batch[1:]) + _BYTES_PER_CONCEPT * len(
            batch.cores
        )
        budget.require_memory(nbytes, "the lattice")
        budget.advance(len(batch.cores))
    if not batches:
        return [EMPTY_BATCH], 0
    # The top's tests come from its children, because sparse data never holds its rows together.
    cores = np.concatenate([batch.cores[batch.depths == 1] for batch in batches])
    keys = np.concatenate([batch.keys[batch.depths == 1] for batch in batches])
    tests = np.zeros(len(cores), TEST)
    tests["attribute"], tests["gained"], tests["key"] = cores, cores, keys
    batches[0].test_counts[0] = len(tests)
    batches[0] = batches[0]._replace(tests=np.concatenate([tests, batches[0].tests]))
    return batches, nbytes // 2
