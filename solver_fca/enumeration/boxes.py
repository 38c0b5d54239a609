"""Turn concepts that were found one by one into tables."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from solver_fca.contexts import AnyContext, Context
from solver_fca.lattice.table import ConceptTable
from solver_fca.polyadic.table import BoxTable, Positions
from solver_fca.results.listing import Stream

Table = ConceptTable | BoxTable


def tabulated(context: AnyContext, boxes: Iterable[Positions]) -> Stream[Table]:
    boxes = iter(boxes)
    while True:
        batch = list(islice(boxes, 64))
        table = BoxTable.of(context.axes, batch)
        if isinstance(context, Context):
            extents, intents = table.components
            yield ConceptTable(context, intents, extents.sizes.astype(np.int32))
        else:
            yield table
        if not batch:
            return
