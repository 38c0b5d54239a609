"""Minimal transversals, which minimal generators and proper premises both are."""

from collections import defaultdict
from collections.abc import Sequence

from solver_fca.encodings.formula import Formula
from solver_fca.encodings.size import require_room
from solver_fca.runtime.budget import Budget


def require_minimal(
    formula: Formula, variables: Sequence[int], edges: Sequence[Sequence[int]], budget: Budget
) -> None:
    """Each true variable is the only true one in some edge, so none could be left out."""
    require_room(30 * sum(map(len, edges)), budget)
    alone = defaultdict(list)
    for edge in edges:
        budget.check()
        # Running disjunctions from both ends keep an edge's gates linear in its length.
        before, after = _running(formula, edge[:-1]), _running(formula, edge[:0:-1])
        for variable, left, right in zip(edge, before, reversed(after), strict=False):
            alone[variable].append(-formula.any_of(left + right))
    for variable in variables:
        formula.require([-variable, *alone[variable]])


def _running(formula: Formula, variables: Sequence[int]) -> list[list[int]]:
    """For each prefix, the empty one first, at most one literal that says "any of these"."""
    prefixes: list[list[int]] = [[]]
    for variable in variables:
        prefixes.append([formula.any_of([*prefixes[-1], variable])])
    return prefixes
