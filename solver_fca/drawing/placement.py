"""Slide labels sideways, off the edges, where there is room."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from solver_fca.drawing.layout import RADIUS, Layout


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def label_shifts(labels: list[Rectangle], layout: Layout) -> list[float]:
    """For each in turn, the shift at which it meets fewest edges, and no node or other label."""
    ends = [(*a, *b) for path in layout.paths for a, b in pairwise(path)]
    x0, y0, x1, y1 = np.array(ends).reshape(-1, 4).T
    nodes = [(x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS) for x, y in layout.centres]
    boxes, shifts = np.array([*labels, *nodes]), []
    for at, (left, top, right, bottom) in enumerate(labels):
        entry, leaving = (
            x0 + (np.clip(y, y0, y1) - y0) * (x1 - x0) / (y1 - y0) for y in (top, bottom)
        )
        is_level = (y0 < bottom) & (y1 > top)
        lows, highs = np.minimum(entry, leaving)[is_level], np.maximum(entry, leaving)[is_level]
        others = np.delete(boxes, at, axis=0)
        others = others[
            (others[:, 1] < bottom) & (others[:, 3] > top) & (others[:, 0] < others[:, 2])
        ]
        half = (right - left) / 2
        choices = [side * step for step in (0, half / 2, half + 3, half + 12) for side in (1, -1)]
        free = [
            s
            for s in choices
            if not s or not ((others[:, 0] < right + s + 6) & (others[:, 2] > left + s - 6)).any()
        ]
        shifts.append(
            min(free, key=lambda s: ((lows < right + s) & (highs > left + s)).sum()) if half else 0
        )
        boxes[at, ::2] += shifts[-1]
    return shifts


def widened(layout: Layout, labels: list[Rectangle], shifts: list[float]) -> Layout:
    """With room at both sides for the shifted labels."""
    before = -min(0, *(label.left + shift for label, shift in zip(labels, shifts, strict=True)))
    width = max(
        layout.width, *(label.right + shift for label, shift in zip(labels, shifts, strict=True))
    )
    centres, *paths = (
        [(x + before, y) for x, y in points] for points in (layout.centres, *layout.paths)
    )
    return Layout(centres, paths, width + before, layout.height)
