"""Minimum solutions as a 0-1 integer program, by HiGHS."""

import highspy
import numpy as np

from solver_fca.encodings.formula import Formula
from solver_fca.errors import SolverError


def minimise(formula: Formula) -> list[int] | None:
    if not formula.size:  # HiGHS calls this "empty" rather than solved
        return []
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("mip_rel_gap", 0.0)
    highs.setOptionValue("threads", 1)
    columns = np.arange(formula.size, dtype=np.int32)
    highs.addVars(formula.size, np.zeros(formula.size), np.ones(formula.size))
    costs = np.isin(columns + 1, formula.objective).astype(float)
    highs.changeColsCost(formula.size, columns, costs)
    highs.changeColsIntegrality(formula.size, columns, np.ones(formula.size, np.uint8))
    for clause in map(set, formula.clauses):
        if clause.isdisjoint(-literal for literal in clause):
            # With "not v" as 1 - v, a clause says that its literals sum to at least 1.
            literals = np.array(list(clause), np.int32)
            least = 1.0 - np.count_nonzero(literals < 0)
            signs = np.sign(literals).astype(float)
            highs.addRow(least, highspy.kHighsInf, len(clause), abs(literals) - 1, signs)
    highs.run()
    status = highs.getModelStatus()
    if status == highspy.HighsModelStatus.kInfeasible:
        return None
    if status != highspy.HighsModelStatus.kOptimal:
        raise SolverError(f"HiGHS ended with: {highs.modelStatusToString(status)}")
    return [column + 1 for column, value in enumerate(highs.getSolution().col_value) if value > 0.5]
