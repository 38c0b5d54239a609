"""Minimum solutions by RC2 (Ignatiev, Morgado and Marques-Silva, 2019)."""

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

from solver_fca.encodings.formula import Formula


def minimise(formula: Formula) -> list[int] | None:
    problem = WCNF()
    problem.extend(formula.clauses)
    for variable in formula.objective:
        problem.append([-variable], weight=1)
    with RC2(problem) as solver:
        model = solver.compute()
    return None if model is None else [literal for literal in model if literal > 0]
