"""Inclusion-exclusion over the minimal generators.

Zhi's method, as the MNG-SC paper describes it. The generators are the subsets of the extent that
contain a minimal one, and those that contain several contain their union. Terms with equal unions
are collected, but the cost is still exponential in the number of minimal generators.
"""

from collections import defaultdict
from collections.abc import Iterator

from solver_fca.core.bitsets import bitset, elements, everything
from solver_fca.runtime.budget import Budget
from solver_fca.stability.selection import Concepts

_BYTES_PER_SET = 300


def counts(concepts: Concepts, budget: Budget) -> Iterator[int]:
    context, intents = concepts
    for intent in map(bitset, intents):
        rows = [row for row in context.rows.bitsets if row & intent == intent]
        signs: dict[int, int] = defaultdict(int)  # by union
        for minimal in _minimal_generators(rows, intent, len(context.attributes), budget):
            budget.require_memory(2 * _BYTES_PER_SET * len(signs), "zhi")
            for union, sign in budget.watching(list(signs.items())):
                if sign:
                    signs[union | minimal] -= sign
            signs[minimal] += 1
        yield sum(sign << (len(rows) - union.bit_count()) for union, sign in signs.items())


def _minimal_generators(
    rows: list[int], intent: int, attributes: int, budget: Budget
) -> Iterator[int]:
    """Level by level, keep the sets in which every object narrows the shared attributes."""
    level = {0: everything(attributes)}
    while level:
        yield from (objects for objects, shared in level.items() if shared == intent)
        larger: dict[int, int] = {}
        for objects, shared in level.items():
            budget.require_memory(_BYTES_PER_SET * len(larger), "zhi")
            for added in budget.watching(range(objects.bit_length(), len(rows))):
                grown, narrowed = objects | 1 << added, shared & rows[added]
                subsets = (grown ^ 1 << dropped for dropped in elements(grown))
                if all(level.get(subset, narrowed) != narrowed for subset in subsets):
                    larger[grown] = narrowed
        level = larger
