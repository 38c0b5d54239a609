"""DFSP: a depth-first search of the extent's subsets that visits no generator.

From Dimassi, Mouakher and Ben Yahia, "DFSP: A New Algorithm for a Swift Computation of Formal
Concept Set Stability". A node is a set of objects, held as its intent. Supersets of a generator are
counted without a visit, and siblings that fail to generate even together are never expanded.

The paper's Algorithm 1 never counts the empty set, which generates the bottom concept; that is
corrected here. The search of siblings follows the paper's prose.
"""

from collections.abc import Iterator

from solver_fca.core.bitsets import bitset, everything
from solver_fca.runtime.budget import Budget
from solver_fca.stability.selection import Concepts


def counts(concepts: Concepts, budget: Budget) -> Iterator[int]:
    context, intents = concepts
    all_attributes = everything(len(context.attributes))
    for intent in map(bitset, intents):
        generators = int(intent == all_attributes)
        # Each entry yields families of siblings that are still to be looked at.
        path = [iter([[row for row in context.rows.bitsets if row & intent == intent]])]
        while path:
            budget.check()
            siblings = next(path[-1], None)
            if siblings is None:
                path.pop()
                continue
            budget.statistics["nodes visited"] += len(siblings)
            failing = [node for node in siblings if node != intent]
            # Any selection of siblings that includes a generator is a generator.
            generators += 2 ** len(siblings) - 2 ** len(failing)
            if len(failing) > 1:
                path.append(_families(failing, intent, all_attributes))
        yield generators


def _families(siblings: list[int], intent: int, all_attributes: int) -> Iterator[list[int]]:
    """The children of each sibling that can still lead to a generator."""
    front, saturated = [], []
    shared = all_attributes
    for node in reversed(siblings):
        if shared & node == intent:
            front.append(node)
        else:
            shared &= node
            saturated.append(node)
    ordered = front[::-1] + saturated[::-1]
    for place in range(len(front)):
        yield [ordered[place] & later for later in ordered[place + 1 :]]
