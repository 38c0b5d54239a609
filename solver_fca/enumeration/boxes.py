"""Turn concepts that were found one by one into tables."""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from solver_fca.contexts import Context
from solver_fca.lattice.table import ConceptTable
from solver_fca.results.listing import Stream
from solver_fca.sets import Sets

# The positions in each component.
Box = Sequence[Sequence[int]]


def tabulated(context: Context, boxes: Iterable[Box]) -> Stream[ConceptTable]:
    boxes = iter(boxes)
    while True:
        batch = list(islice(boxes, 64))
        supports = np.array([len(box[0]) for box in batch], np.int32)
        yield ConceptTable(context, Sets.of(box[1] for box in batch), supports)
        if not batch:
            return
