"""Sets that are stored as what each adds to another."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from solver_fca.core.sets import Indices, Int64s, Sets, checked_positions, offsets_of
from solver_fca.kernels.common import incidence


class Forest(NamedTuple):
    """Node k has `sizes[k]` members: its parent's, and the rest in `additions`, from `starts[k]`.

    The parent of a root is -1.
    """

    parents: Indices
    sizes: Indices
    starts: Int64s
    additions: Indices


class NestedSets(Sets):
    """Some nodes of a forest, or all. Their members are written out only when they are read.

    An intent adds an attribute or two to its parent's, however long it is.
    """

    forest: Forest
    nodes: Int64s | None

    def __init__(self, forest: Forest, nodes: Int64s | None = None) -> None:
        vars(self).update(forest=forest, nodes=nodes)

    def __len__(self) -> int:
        return len(self.forest.sizes if self.nodes is None else self.nodes)

    @property
    def sizes(self) -> Int64s:
        return self.forest.sizes[slice(None) if self.nodes is None else self.nodes].astype(np.int64)

    @cached_property
    def offsets(self) -> Int64s:
        return offsets_of(self.sizes)

    @cached_property
    def members(self) -> Indices:
        nodes = np.arange(len(self)) if self.nodes is None else self.nodes
        members: Indices = incidence.expand(self.forest, nodes, self.offsets)
        return members

    @property
    def nbytes(self) -> int:
        return sum(column.nbytes for column in self.forest) + 8 * len(self)

    def take(self, positions: ArrayLike | slice) -> Sets:
        chosen = checked_positions(positions, len(self))
        taken = NestedSets(self.forest, chosen if self.nodes is None else self.nodes[chosen])
        # A small part should not keep the whole forest alive.
        is_small = 64 * len(chosen) < len(self.forest.sizes)
        return Sets(taken.offsets, taken.members) if is_small else taken

    def __reduce__(self) -> tuple[Any, ...]:
        return NestedSets, (self.forest, self.nodes)
