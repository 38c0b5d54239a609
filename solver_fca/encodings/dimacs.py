"""DIMACS as the Model Counting Competition defines it (Fichte and Hecher, 2021)."""

import json
from collections.abc import Iterator

from solver_fca.core.arguments import public
from solver_fca.encodings.formula import GATE, Formula


@public
def dimacs(formula: Formula) -> Iterator[str]:
    """The lines of a file that any exact counter counts to the formula's count.

    Weights are expanded, because counters treat them as floats. Names in the legend are JSON
    strings, so that none can end its comment.
    """
    formula = formula.unweighted()
    yield f"p cnf {formula.size} {len(formula.clauses)}\n"
    if formula.counted is None:
        yield "c t mc\n"
    else:
        yield "c t pmc\n"
        yield " ".join(["c p show", *map(str, formula.counted), "0\n"])
    yield f"c A model is {formula.description}.\n"
    for variable, meaning in enumerate(formula.meanings, 1):
        if meaning.position >= 0:
            yield f"c var {variable}: {json.dumps(meaning.name)} is in the {meaning.role}\n"
        elif meaning.role == "twin":
            yield f"c var {variable}: one of the twins that another variable stands for\n"
    if GATE in formula.meanings:
        yield "c The other variables are gates, which these determine.\n"
    for clause in formula.clauses:
        yield " ".join(map(str, clause)) + " 0\n"
