"""Which concepts are wanted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import AnyContext, dyadic
from solver_fca.contexts.support import Support, support_threshold
from solver_fca.errors import InputError
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget


class Selection(NamedTuple):
    """The concepts of a context that have at least so many elements on each axis."""

    context: AnyContext
    min_sizes: tuple[int, ...]

    def admits(self, concepts: ConceptTable) -> NDArray[np.bool_]:
        sizes = np.column_stack([concepts.supports, concepts.unordered_intents.sizes])
        return np.asarray((sizes >= np.array(self.min_sizes, float)).all(axis=1))


def select(
    context: AnyContext,
    _budget: Budget,
    min_support: Support = 0,
    min_size: Sequence[Support] | None = None,
    solid: bool = False,
) -> Selection:
    arity = len(context.axes)
    if min_size is not None and len(min_size) != arity:
        raise InputError(
            f"a minimum size is needed for each of the {arity} axes, not {len(min_size)}"
        )
    wanted = [0] * arity if min_size is None else min_size
    sizes = [max(least, int(solid)) for least in map(support_threshold, wanted, context.shape)]
    sizes[0] = max(sizes[0], support_threshold(min_support, context.shape[0]))
    return Selection(dyadic(context) if arity == 2 else context, tuple(sizes))
