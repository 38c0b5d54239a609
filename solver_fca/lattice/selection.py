"""Which concepts are wanted."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import AnyContext, dyadic
from solver_fca.contexts.support import Support, support_threshold
from solver_fca.errors import InputError
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget, Limits


class Selecting(Limits, total=False):
    """Which concepts are wanted, beside the usual limits; see `concepts`."""

    min_support: Annotated[Support, 0]
    min_size: Sequence[Support] | None
    solid: Annotated[bool, False]
    containing: Iterable[object] | None
    excluding: Iterable[object] | None


class Selection(NamedTuple):
    """The concepts with so many elements on each axis, and with and without some attributes."""

    context: AnyContext
    min_sizes: tuple[int, ...]
    containing: tuple[int, ...] = ()
    excluding: tuple[int, ...] = ()

    @property
    def is_everything(self) -> bool:
        return not (any(self.min_sizes) or self.containing or self.excluding)

    def miner(self, dual: bool | None = None) -> Miner:
        support, size = self.min_sizes
        return Miner(dyadic(self.context), support, size, dual, self.containing, self.excluding)

    def admits(self, concepts: ConceptTable) -> NDArray[np.bool_]:
        wanted = concepts.supports >= min(self.min_sizes[0], 2**31 - 1)
        intents = concepts.unordered_intents
        if self.min_sizes[1]:
            wanted &= intents.sizes >= self.min_sizes[1]
        for chosen, count in (self.containing, len(self.containing)), (self.excluding, 0):
            if chosen:
                owners = (
                    np.bincount(part.owners[np.isin(part.members, chosen)], minlength=len(part))
                    for part in intents.pieces(1 << 16)
                )
                wanted &= np.concatenate(list(owners)) == count
        return wanted


def select(
    context: AnyContext,
    _budget: Budget,
    min_support: Support = 0,
    min_size: Sequence[Support] | None = None,
    solid: bool = False,
    containing: Iterable[object] | None = None,
    excluding: Iterable[object] | None = None,
) -> Selection:
    arity = len(context.axes)
    if min_size is not None and len(min_size) != arity:
        raise InputError(
            f"a minimum size is needed for each of the {arity} axes, not {len(min_size)}"
        )
    wanted = [0] * arity if min_size is None else min_size
    sizes = [max(least, int(solid)) for least in map(support_threshold, wanted, context.shape)]
    sizes[0] = max(sizes[0], support_threshold(min_support, context.shape[0]))
    if arity > 2 and containing is None and excluding is None:
        return Selection(context, tuple(sizes))
    context = dyadic(context, "--containing or --excluding")
    had, lacked = (
        tuple(context.attributes.positions(() if names is None else names, "attribute"))
        for names in (containing, excluding)
    )
    for name in context.attributes.names(set(had) & set(lacked)):
        raise InputError(f"no intent can both contain and exclude {name!r}")
    return Selection(context, tuple(sizes), had, lacked)
