"""Make a formula smaller without changing its count or its minimum."""

from collections import defaultdict
from dataclasses import replace
from functools import reduce
from operator import and_

from solver_fca.core.bitsets import bitset
from solver_fca.encodings.formula import Formula
from solver_fca.runtime.budget import Budget


def simplified(formula: Formula, budget: Budget) -> Formula:
    return with_twins_merged(without_subsumed(formula, budget), budget)


def without_subsumed(formula: Formula, budget: Budget) -> Formula:
    """Drop each clause that contains another. The models stay exactly the same."""
    clauses = sorted(dict.fromkeys(map(frozenset, formula.clauses)), key=len)
    places = _places(clauses, budget)
    holders = {literal: bitset(indices) for literal, indices in places.items()}
    kept = []
    subsumed = 0
    for index, clause in enumerate(clauses):
        budget.check()
        if not subsumed >> index & 1:
            kept.append(sorted(clause, key=abs))
            subsumed |= reduce(and_, map(holders.__getitem__, clause))
    return replace(formula, clauses=kept)


def with_twins_merged(formula: Formula, budget: Budget) -> Formula:
    """Keep one of the counted variables that occur in the same clauses, and never negated.

    It keeps its meaning, and its weight records how many it stands for.
    """
    places = _places(list(map(frozenset, formula.clauses)), budget)
    counted, objective = set(formula.projection), set(formula.objective)
    groups: dict[object, list[int]] = defaultdict(list)
    for variable in range(1, formula.size + 1):
        mergeable = variable in counted and -variable not in places
        kind = (variable in objective, *places.get(variable, ())) if mergeable else variable
        groups[kind].append(variable)
    number = {group[0]: new for new, group in enumerate(groups.values(), 1)}
    literals = number | {-old: -new for old, new in number.items()}

    def renumbered(old: list[int]) -> list[int]:
        budget.check()
        return [literals[literal] for literal in old if literal in literals]

    sizes = (sum(formula.twins.get(old, 1) for old in group) for group in groups.values())
    return Formula(
        formula.description,
        [formula.meanings[old - 1] for old in number],
        list(map(renumbered, formula.clauses)),
        None if formula.counted is None else renumbered(formula.counted),
        {new: size for new, size in enumerate(sizes, 1) if size > 1},
        renumbered(formula.objective),
    )


def _places(clauses: list[frozenset[int]], budget: Budget) -> dict[int, list[int]]:
    """For each literal that occurs, the clauses that hold it."""
    places = defaultdict(list)
    for index, clause in enumerate(clauses):
        budget.check()
        for literal in clause:
            places[literal].append(index)
    return dict(places)
