"""Crosses from arrays of booleans, or of zeros and ones."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver_fca.core.axis import Axis
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError


def boolean_array(array: ArrayLike) -> NDArray[np.bool_]:
    """The array as booleans. Any cell but 0 or 1 is refused: 0.3 or NaN would be a guess."""
    try:
        cells = np.asarray(array.filled(0) if hasattr(array, "filled") else array)
    except (ValueError, TypeError) as error:
        raise InputError("the rows of the array differ in length") from error
    if cells.dtype == np.bool_:
        return cells
    if cells.dtype == object:
        plain = (0 if type(cell).__name__ in ("NAType", "NaTType") else cell for cell in cells.flat)
        cells = np.fromiter(plain, object, cells.size).reshape(cells.shape)
    crosses: NDArray[np.bool_] = np.asarray(cells == 1)
    if len(other := np.argwhere(~crosses & (cells != 0))):
        place = other[0].tolist()
        raise _no_cross(place, cells.item(tuple(place)))
    return crosses


def sparse_rows(matrix: Any) -> tuple[tuple[int, int], Sets]:
    """The shape and the rows of a scipy sparse matrix."""
    if matrix.ndim != 2:
        raise InputError(f"a context needs an array with two axes, not {matrix.ndim}")
    matrix = matrix.tocsr(copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    rows = Sets(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32))
    for at in np.flatnonzero(matrix.data != 1)[:1]:
        raise _no_cross([int(rows.owners[at]), int(rows.members[at])], matrix.data[at].item())
    return matrix.shape, rows


def axis_of(names: Iterable[object] | None, size: int, kind: str) -> Axis:
    axis = Axis.numbered(size) if names is None else Axis(names)
    if len(axis) != size:
        raise InputError(f"the array has {size} {kind}s, but {len(axis)} names were given")
    return axis


def _no_cross(place: list[int], value: object) -> InputError:
    return InputError(f"cell {place} is {value!r}, which is neither 0 nor 1")
