"""FCA straight from its definitions, on sets held as integers. Shares nothing with the package."""

from collections import Counter

import numpy as np

import solver_fca as fca


def random_context(shape, density, seed=0):
    return fca.Context.from_array(np.random.default_rng(seed).random(shape) < density)


def mask(positions):
    return sum(1 << int(position) for position in positions)


def row_masks(context):
    return [mask(np.flatnonzero(row)) for row in context.to_array()]


def generators_by_subsets(context):
    """Intent -> number of generators, by deriving every set of objects."""
    intents = [(1 << len(context.attributes)) - 1]
    for row in row_masks(context):
        intents += [intent & row for intent in intents]
    return dict(Counter(intents))


def generators_by_recurrence(context):
    """The same, an object at a time: each set of objects so far takes the next one or not."""
    counts = {(1 << len(context.attributes)) - 1: 1}
    for row in row_masks(context):
        for intent, count in list(counts.items()):
            counts[intent & row] = counts.get(intent & row, 0) + count
    return counts


def extent_of(rows, intent):
    return mask(position for position, row in enumerate(rows) if row & intent == intent)


def graph_context(names, sources, targets):
    cells = np.eye(len(names), dtype=bool)
    for source, target in zip(sources, targets, strict=True):
        cells[source, target] = cells[target, source] = True
    return fca.Context.from_array(cells, names, names)
