"""Random contexts with small lattices, in the shapes that break programs."""

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import AnyContext, Context, PolyadicContext

_ARITIES = [2, 2, 2, 2, 2, 3, 2, 3, 2, 4]
_SIZES = {
    2: [0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7],
    3: [0, 1, 1, *[2] * 8, *[3] * 8, 4],
    4: [0, 1, 1, 1, *[2] * 16, 3],
}
# Around the ends of machine words, and past the width at which rows are treated as sparse.
_LONG = [63, 64, 65, 66, 127, 128, 129, 130, 270]
_STRETCHED = {1: [0], 4: [1], 6: [0, 1]}  # by index, modulo 10: the axes that are made long
_SCALED = 8
SMALL = 7  # the longest axis of any other sample
_DENSITIES = [0, 0.2, 0.35, 0.35, 0.5, 0.5, 0.5, 0.5, 0.65, 0.65, 0.65, 0.8, 0.8, 1]


def sample(seed: int, index: int) -> AnyContext:
    """Context number `index` of a seed. It does not depend on how many others are drawn."""
    random = np.random.default_rng([seed, index])
    arity = _ARITIES[index % len(_ARITIES)]
    cells = random.random(random.choice(_SIZES[arity], arity).tolist()) < random.choice(_DENSITIES)
    for axis, size in enumerate(cells.shape):
        slices = np.moveaxis(cells, axis, 0)
        if size and random.random() < 0.4:  # a full, an empty or a repeated row or column
            oddities = [True, False, slices[random.integers(size)]]
            slices[random.integers(size)] = oddities[random.integers(len(oddities))]
    if index % 10 == _SCALED:  # two chains of attributes, like the thresholds of two scales
        cells = np.logical_and.accumulate(cells | (random.random(cells.shape) < 0.5), axis=1)
        cells[:, 3:] = np.logical_or.accumulate(random.random(cells[:, 3:].shape) < 0.3, axis=1)
    if index % 10 in _STRETCHED:
        cells = _stretched(cells, _STRETCHED[index % 10], random)
    return Context.from_array(cells) if arity == 2 else PolyadicContext.from_array(cells)


def _stretched(
    cells: NDArray[np.bool_], axes: list[int], random: np.random.Generator
) -> NDArray[np.bool_]:
    """Twins make an axis long and leave the lattice small. A few crosses then tell some apart."""
    if not cells.size or random.random() < 0.3:  # sparse, with about one cross in a row
        size = int(random.integers(2, 15))
        cells = np.eye(size, dtype=np.bool_) | (random.random((size, size)) < 0.5 / size)
    for axis in axes:
        cells = np.insert(cells, 0, False, axis)
        shares = random.dirichlet(np.full(cells.shape[axis], random.choice([0.3, 3])))
        cells = cells.take(random.choice(len(shares), random.choice(_LONG), p=shares), axis)
    for _ in range(random.integers(7)):
        cells[tuple(random.integers(cells.shape))] ^= True
    for axis in 0, 1:
        if random.random() < 0.25:  # a hub
            slices = np.moveaxis(cells, axis, 0)
            slices[random.integers(len(slices))] = random.random(slices.shape[1]) < 0.97
    return cells
