"""Crosses from the edges of a graph. Edge `k` joins the vertices `sources[k]` and `targets[k]`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver_fca.contexts.cells import text_of
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Indices, Sets
from solver_fca.errors import InputError


def adjacency(order: int, sources: ArrayLike, targets: ArrayLike) -> Sets:
    """For each vertex, itself and its neighbours."""
    loops = np.arange(order)
    here = np.concatenate([sources, targets, loops])
    return Sets.of_pairs(here, np.concatenate([targets, sources, loops]), order)


def two_sides(declared: Sequence[object]) -> NDArray[np.bool_] | None:
    """Whether each vertex is of the second set, if they all declare one of two."""
    texts = np.array([text_of(side).lower() for side in declared], str)
    sides = np.unique(texts)
    return texts == sides[1] if len(sides) == 2 and sides[0] else None


def two_mode(
    names: Sequence[str], is_second: NDArray[np.bool_], sources: Indices, targets: Indices
) -> tuple[Axis, Axis, Sets]:
    """The first set of vertices as objects, the second as attributes, and the objects' rows."""
    for edge in np.flatnonzero(is_second[sources] == is_second[targets])[:1]:
        raise InputError(
            f"the graph declares two sets of vertices, but {names[sources[edge]]!r} and "
            f"{names[targets[edge]]!r} are joined within one; --one-mode reads it as one set"
        )
    places = np.where(is_second, np.cumsum(is_second), np.cumsum(~is_second)) - 1
    is_reversed = is_second[sources]
    owners, members = np.where(is_reversed, [targets, sources], [sources, targets])
    objects, attributes = (
        Axis(map(names.__getitem__, np.flatnonzero(side).tolist()))
        for side in (~is_second, is_second)
    )
    return objects, attributes, Sets.of_pairs(places[owners], places[members], len(objects))
