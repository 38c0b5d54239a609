"""Count and list models with a SAT solver, by splitting them into disjoint cubes.

A cube fixes some counted variables so that every choice of the others is a model. The cubes are the
leaves of one decision tree, which keeps them disjoint. The solver finds a model that no cube covers
yet; it is followed down the tree, the tree is grown until every clause is met, and the new cube is
blocked. That is one call for each cube, however many models it holds.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

from pysat.solvers import Solver

from solver_fca.core.bitsets import bitset, everything
from solver_fca.encodings.formula import Formula


def count(formula: Formula) -> int:
    twins = {variable: formula.twins.get(variable, 1) for variable in formula.projection}
    all_free = sum(twins.values())
    total = 0
    for cube in cubes(formula):
        weight = 1
        for literal in cube:
            if literal in formula.twins:
                weight *= (1 << twins[literal]) - 1
        total += weight << (all_free - sum(twins[abs(literal)] for literal in cube))
    return total


def models(formula: Formula) -> Iterator[list[int]]:
    counted = set(formula.projection)
    for cube in cubes(formula):
        true = [literal for literal in cube if literal > 0]
        free = counted.difference(map(abs, cube))
        for choice in product(*((0, variable) for variable in free)):
            yield sorted([*true, *filter(None, choice)])


def cubes(formula: Formula) -> Iterator[list[int]]:
    clauses = sorted(formula.clauses, key=len)  # short clauses leave the fewest ways to branch
    places = defaultdict(list)
    for index, clause in enumerate(clauses):
        for literal in clause:
            places[literal].append(index)
    meets = defaultdict(int, {literal: bitset(indices) for literal, indices in places.items()})
    counted = set(formula.projection)
    hidden = [
        v for v in range(1, formula.size + 1) if v not in counted and (v in meets or -v in meets)
    ]
    tree: list[Any] = []  # a node is empty, or a variable and its false and true subtrees

    with Solver("glucose4", bootstrap_with=clauses) as solver:
        solver.set_phases(sorted(counted & meets.keys()))
        while solver.solve():
            model = solver.get_model()
            unmet = everything(len(clauses))
            for variable in hidden:
                unmet &= ~meets[model[variable - 1]]
            cube = []
            node = tree
            while node or unmet:
                if not node:
                    clause = clauses[(unmet & -unmet).bit_length() - 1]
                    true = (literal for literal in clause if model[abs(literal) - 1] == literal)
                    best = max(true, key=lambda literal: (meets[literal] & unmet).bit_count())
                    node += abs(best), [], []
                literal = model[node[0] - 1]
                cube.append(literal)
                unmet &= ~meets[literal]
                node = node[1 + (literal > 0)]
            yield cube
            if not cube:
                return
            solver.add_clause([-literal for literal in cube])
