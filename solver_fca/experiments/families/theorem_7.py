"""Theorem 7 of Ignatov's *On closure operators related to maximal tricliques*, as printed.

It claims one switching generator for each non-model, and is wrong: see docs/errata.md.
"""

from solver_fca.contexts import Context
from solver_fca.errors import InputError
from solver_fca.experiments.instance import Instance, WayBack, require_cells
from solver_fca.experiments.monotone import MonotoneCNF


def as_printed(formula: MonotoneCNF, solid: bool) -> Instance:
    """For k variables and s clauses, s(2k − 2) + 1 objects and k + 2s attributes."""
    size, names, clauses = formula.variables, formula.names, formula.clauses
    if not clauses:
        raise InputError("Theorem 7 needs a formula with at least one clause")
    require_cells(len(clauses) * (2 * size - 2) + 1, size + 2 * len(clauses))
    rows, attributes = [], list(names)
    for number, clause in enumerate(clauses, 1):
        if len(clause) != 2:
            raise InputError(
                f"Theorem 7 needs two variables in each clause; clause {number} has {len(clause)}"
            )
        outside = [name for variable, name in enumerate(names) if variable not in clause]
        subsets = [outside, *(outside[:at] + outside[at + 1 :] for at in range(len(outside)))]
        rows += [[*subset, f"a{number}"] for subset in subsets] + subsets
        attributes += f"a{number}", f"b{number}"
    context = Context.from_rows([*rows, ["a1", "b1"]], attributes)
    return Instance("switching", (context,), solid, formula, WayBack((-1,), exponent=size))
