"""Monotone formulas, whose models are #P-hard to count (Valiant, 1979), and a direct count."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from math import prod

from solver_fca.encodings.formula import Formula
from solver_fca.errors import InputError, TooLargeError
from solver_fca.runtime.budget import Budget

MOST_VARIABLES = 10**6

Clauses = frozenset[frozenset[int]]


@dataclass(frozen=True)
class MonotoneCNF:
    """A conjunction of non-empty clauses without negation, over the variables 0, 1, ..."""

    variables: int
    clauses: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        for number, clause in enumerate(self.clauses, 1):
            if not clause or not 0 <= min(clause) <= max(clause) < self.variables:
                raise InputError(
                    f"clause {number} needs variables from 0 to {self.variables - 1}, not {clause}"
                )

    @property
    def names(self) -> list[str]:
        return [f"x{number}" for number in range(1, self.variables + 1)]

    def encoded(self) -> Formula:
        formula = Formula("a set of variables that meets every clause")
        literals = formula.variables("set", self.names)
        for clause in self.clauses:
            formula.require(literals[variable] for variable in clause)
        return formula


def count_directly(formula: MonotoneCNF, budget: Budget) -> int:
    """The number of models, by DPLL on connected components. It uses no context and no solver.

    >>> count_directly(MonotoneCNF(3, ((0, 1), (1, 2))), Budget())
    5
    """

    def over(variables: int, clauses: Clauses) -> int:
        units = {variable for clause in clauses if len(clause) == 1 for variable in clause}
        rest = frozenset(filter(units.isdisjoint, clauses))
        free = variables - len(units) - len(frozenset().union(*rest))
        return prod(map(connected, _components(rest))) << free

    @cache
    def connected(clauses: Clauses) -> int:
        budget.check()
        uses = Counter(variable for clause in clauses for variable in clause)
        [(chosen, _)] = uses.most_common(1)
        if_true = frozenset(clause for clause in clauses if chosen not in clause)
        if_false = frozenset(clause - {chosen} for clause in clauses)
        return over(len(uses) - 1, if_true) + over(len(uses) - 1, if_false)

    try:
        return over(formula.variables, frozenset(map(frozenset, formula.clauses)))
    except RecursionError:
        raise TooLargeError("the formula is too deep to count directly") from None


def _components(clauses: Clauses) -> list[Clauses]:
    holding = defaultdict(list)
    for clause in clauses:
        for variable in clause:
            holding[variable].append(clause)
    components = []
    while holding:
        waiting = holding.popitem()[1]
        found = set()
        while waiting:
            found.add(clause := waiting.pop())
            for variable in clause:
                waiting += holding.pop(variable, ())
        components.append(frozenset(found))
    return components
