"""Two linear orders whose intersection is a given order, if it has dimension two."""

import numpy as np
from numpy.typing import NDArray


def realiser(below: NDArray[np.bool_]) -> NDArray[np.int64] | None:
    """Each node's place in both. `below[a, b]` says that b is a, or lies below it.

    They exist if the incomparable pairs can be ordered transitively. Directing one pair forces
    others, and such classes are directed one after another (Golumbic, 1977).

    >>> realiser(np.array([[1, 1, 1], [0, 1, 0], [0, 0, 1]], bool)).tolist()
    [[0, 1, 2], [0, 2, 1]]
    """
    undirected, left_of = ~(below | below.T), np.zeros_like(below)
    while undirected.any():
        pairs = np.argwhere(undirected)[:1].tolist()
        forced = np.zeros_like(below)
        forced[tuple(pairs[0])] = True
        for a, b in pairs:
            ends, starts = (
                undirected[a] & ~undirected[b] & ~forced[a],
                undirected[b] & ~undirected[a] & ~forced[:, b],
            )
            forced[a, ends] = forced[starts, b] = True
            pairs += [[a, end] for end in np.flatnonzero(ends)] + [
                [start, b] for start in np.flatnonzero(starts)
            ]
        if (forced & forced.T).any():
            return None
        left_of |= forced
        undirected &= ~(forced | forced.T)
    return np.array([(below | side).sum(axis=0) - 1 for side in (left_of, left_of.T)])
