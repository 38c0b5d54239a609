"""Comments that give an axis another order than that of first appearance."""

import json
import re
from collections.abc import Sequence

import numpy as np

from solver_fca.core.axis import Axis
from solver_fca.core.sets import Indices, by_appearance
from solver_fca.formats.document import Document

_ORDER = re.compile(r"\n# order of axis (\d{1,2}): (.*)")


def order_comment(number: int, axis: Sequence[str]) -> str:
    return f"# order of axis {number}: {json.dumps(list(axis))}\n"


def stated_orders(document: Document) -> dict[int, list[str]]:
    """The orders that comments give to axes, which count from 1."""
    orders = {}
    for comment in _ORDER.finditer(f"\n{document.text}"):
        try:
            names = json.loads(comment[2])
        except (ValueError, RecursionError):
            names = None
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            document.fail("the order is no JSON list of names", document.line_at(comment.start()))
        orders[int(comment[1])] = names
    return orders


def ordered_axis(words: list[str], column: Indices, order: list[str]) -> tuple[Axis, Indices]:
    """A column's names, in `order` and then as they appear, and each line's place among them."""
    used, positions = by_appearance(column, len(words))
    names = [words[word] for word in used.tolist()]
    present = dict.fromkeys(names)
    if not order and len(present) == len(names):
        return Axis(names), positions
    ordered = dict.fromkeys(name for name in order if name in present) | present
    places = {name: at for at, name in enumerate(ordered)}
    return Axis(places), np.array([places[name] for name in names], np.int32)[positions]
