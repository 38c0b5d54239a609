"""Small random contexts, with the shapes that break programs."""

import numpy as np

from solver_fca.contexts import AnyContext, Context, PolyadicContext

_ARITIES = [2, 2, 2, 2, 2, 3, 2, 3, 2, 4]
_SIZES = {
    2: [0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7],
    3: [0, 1, 1, *[2] * 8, *[3] * 8, 4],
    4: [0, 1, 1, 1, *[2] * 16, 3],
}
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
    return Context.from_array(cells) if arity == 2 else PolyadicContext.from_array(cells)
