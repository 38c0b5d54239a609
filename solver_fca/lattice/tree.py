"""The Close-by-One tree of a context, with the outcome of every canonicity test."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_fca.core.lazy_sets import Forest, LazySets
from solver_fca.core.sets import Indices, Sets, offsets_of
from solver_fca.errors import LimitError
from solver_fca.kernels.lattice import tree as kernel
from solver_fca.kernels.lattice.extent_index import ExtentIndex
from solver_fca.kernels.lattice.tree_recorder import TreeBatch, TreeRecorder
from solver_fca.lattice.ranked_rows import RankedRows
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import together

Records = NDArray[np.uint8]

_BYTES_PER_TASK = 8_000_000
# What joining the batches needs for each concept, and later its count and its stability.
_BYTES_PER_CONCEPT = 130


class Room(NamedTuple):
    """How many sets may be added to a tree's intents, and how many members they have in all."""

    sets: int
    members: int


@dataclass(frozen=True)
class Tree:
    """Concepts, numbered so that siblings adjoin. The top is the first.

    From `nodes` to `failures` it holds the records that the kernel's `tree.pxd` describes, by rank.

    Attributes:
        intents: By column, not by rank. They and `supports` end with the spare room.
        cores: The rank that leads to each concept from its parent.
        children: For each rank, the concepts with that core, numbered without the top.
        depth_first: The concepts in the order of the search.
        nbytes: The memory that the tree, and a number for each concept, take at most.
    """

    intents: Forest
    supports: Indices
    spare: Room
    cores: Indices
    depth_first: Indices
    nbytes: int
    nodes: Records
    signatures: Records
    blocks: Records
    positions: Indices
    failures: Indices
    children: Sets = field(default_factory=lambda: Sets.of([]))

    def followed_by(self, sets: Sets, supports: Indices) -> tuple[LazySets, Indices]:
        """The intents and supports, with these written into the spare room to save a copy."""
        parents, sizes, starts, additions = self.intents
        added = slice(len(self.cores), len(self.cores) + len(sets))
        first = len(additions) - self.spare.members
        parents[added], sizes[added], starts[added] = -1, sets.sizes, first + sets.offsets[:-1]
        additions[first : first + len(sets.members)], self.supports[added] = sets.members, supports
        rows = slice(added.stop)
        forest = Forest(
            parents[rows], sizes[rows], starts[rows], additions[: first + len(sets.members)]
        )
        return LazySets(forest), self.supports[rows]


class _Starts(NamedTuple):
    """How much comes before a batch."""

    concepts: int
    blocks: int
    failures: int
    additions: int


def grow_tree(ranked: RankedRows, spare: Room, budget: Budget) -> Tree:
    # A failed test names the concept that it leads to by a key of the extent. Almost always the
    # first keys can all be told apart.
    trees = (_joined(_search(ranked, salt, budget), ranked, spare, budget) for salt in count())
    return next(filter(None, trees))


def _search(ranked: RankedRows, salt: int, budget: Budget) -> list[TreeBatch]:
    budget.begin("finding concepts")
    recorder = partial(TreeRecorder, len(ranked.order), len(ranked.top))
    if ranked.is_empty:
        return [recorder().drain()]
    batches, nbytes = [], 0
    for batch in ranked.search(recorder, 0, budget, salt):
        batches.append(batch)
        nbytes += _nbytes(batch)
        budget.require_memory(nbytes, "the lattice")
        budget.advance(len(batch.keys))
    tests = np.concatenate([batch.top_tests for batch in batches])
    return [recorder().top(ranked.top.tolist(), len(ranked.rows), tests), *batches]


def _nbytes(batch: TreeBatch) -> int:
    """Batches are held until they have been joined, which copies them."""
    records = sum(column.nbytes for column in batch[:3]) + _BYTES_PER_CONCEPT * len(batch.keys)
    return int(records + 2 * sum(column.nbytes for column in batch[3:]))


def _joined(
    batches: list[TreeBatch], ranked: RankedRows, spare: Room, budget: Budget
) -> Tree | None:
    """The tree, unless two keys are too much alike."""
    lengths = [(len(b.keys), len(b.positions), len(b.gains), len(b.additions)) for b in batches]
    starts = list(map(_Starts._make, np.cumsum([(0, 0, 0, 0), *lengths], axis=0).tolist()))
    total = starts[-1]
    if max(total[:3]) >= np.iinfo(np.int32).max:
        raise LimitError("the lattice has more than two billion concepts or tests")
    nbytes = offsets_of(list(map(_nbytes, batches)))
    room = total.concepts + spare.sets
    parents, sizes, supports = np.empty((3, room), np.int32)
    numbers, cores = np.empty((2, total.concepts), np.int32)
    first_children = kernel.number(batches, numbers, parents)
    additions = np.empty(total.additions + spare.members, np.int32)
    tree = Tree(
        Forest(parents, sizes, np.empty(room, np.int64), additions),
        supports,
        spare,
        cores,
        numbers,
        int(nbytes[-1]),
        _aligned(total.concepts, kernel.NODE_BYTES),
        _aligned(total.concepts, kernel.SIGNATURE_BYTES),
        np.concatenate([batch.blocks for batch in batches]),
        np.concatenate([batch.positions for batch in batches]),
        np.empty((total.failures, 2), np.int32),
    )

    def indexed() -> Any:
        index = ExtentIndex(total.concepts)
        for batch, start in zip(batches, starts, strict=False):
            index.add(batch.keys, numbers[start.concepts :])
        return index

    def place(part: list[int]) -> None:
        for at in part:
            batch, start, stop = batches[at], starts[at], starts[at + 1]
            kernel.place(
                batch, start, first_children[at], numbers[start.concepts : stop.concepts], tree
            )
            additions[start.additions : stop.additions] = ranked.unrank(batch.additions)

    def resolve(part: list[int]) -> None:
        for at in part:
            gains, targets = tree.failures[starts[at].failures : starts[at + 1].failures].T
            gains[:], targets[:] = batches[at].gains, index.find(batches[at].failure_keys)

    cuts = np.flatnonzero(np.diff(nbytes[:-1] // _BYTES_PER_TASK)) + 1
    parts = [part.tolist() for part in np.split(np.arange(len(batches)), cuts)]
    threads = Budget(jobs=None if len(parts) > 2 or budget.tiny_slices else 1, budget=budget)
    index, *_ = together([indexed, *(partial(place, part) for part in parts)], threads)
    if not index.is_exact:
        return None
    by_core = partial(Sets.grouping, cores[1:], len(ranked.order))
    children, *_ = together([by_core, *(partial(resolve, part) for part in parts)], threads)
    return replace(tree, children=children)


def _aligned(count: int, size: int) -> Records:
    """Room for records, of which none straddles two cache lines."""
    room = np.empty((count + 1) * size, np.uint8)
    return room[-room.ctypes.data % size :]
