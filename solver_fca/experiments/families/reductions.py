"""Reductions from counting the models of a monotone formula."""

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import AnyContext, Context, PolyadicContext
from solver_fca.errors import InputError
from solver_fca.experiments.instance import Instance, WayBack, require_cells
from solver_fca.experiments.monotone import MonotoneCNF


def bare(formula: MonotoneCNF) -> Instance:
    return Instance("models", (), formula=formula)


def to_stability(formula: MonotoneCNF) -> Instance:
    """Variables are objects, and have the clauses that they are absent from.

    A set of variables has nothing in common exactly if it meets every clause, so the top concept's
    generators are the models (Kuznetsov, 2007).
    """
    require_cells(formula.variables, len(formula.clauses))
    clauses = [f"c{number}" for number in range(1, len(formula.clauses) + 1)]
    context = Context.from_array(_absences(formula).T, formula.names, clauses)
    return Instance("generators", (context,), formula=formula)


def to_concepts(formula: MonotoneCNF) -> Instance:
    """The intents are the non-models, and the set of all variables (Kuznetsov, 2001)."""
    context = Context.from_array(_non_model_rows(formula), attributes=formula.names)
    way_back = WayBack((-1,), 1, formula.variables)
    return Instance("concepts", (context,), formula=formula, way_back=way_back)


def to_switching(formula: MonotoneCNF, arity: int, solid: bool) -> Instance:
    """The context of `to_concepts`, and the same with a new top concept.

    The new top meets each old concept in one new generator, so the two counts differ by the
    number of non-models and a constant. On three axes, both contexts get a single condition.
    """
    if arity not in (2, 3):
        raise InputError(f"the reduction is to two or three axes, not {arity}")
    if not formula.clauses:
        raise InputError("the reduction needs a formula with at least one clause")
    before = _non_model_rows(formula)
    after = np.pad(before, (0, 1))
    after[:-1, -1] = True
    contexts = _context(before, formula.names, arity), _context(after, [*formula.names, "t"], arity)
    way_back = WayBack((1, -1), -1 if solid else arity - 1, formula.variables)
    return Instance("switching", contexts, solid, formula, way_back)


def _absences(formula: MonotoneCNF) -> NDArray[np.bool_]:
    rows = np.ones((len(formula.clauses), formula.variables), np.bool_)
    for row, clause in zip(rows, formula.clauses, strict=True):
        row[list(clause)] = False
    return rows


def _non_model_rows(formula: MonotoneCNF) -> NDArray[np.bool_]:
    """For each clause, the variables outside it, and each set that lacks one more."""
    size = formula.variables
    require_cells(sum(size - len(clause) + 1 for clause in formula.clauses), size)
    blocks = [np.zeros((0, size), np.bool_)]
    for outside in _absences(formula):
        dropped = np.append(-1, np.flatnonzero(outside))
        blocks.append(outside & (dropped[:, None] != np.arange(size)))
    return np.vstack(blocks)


def _context(cells: NDArray[np.bool_], attributes: list[str], arity: int) -> AnyContext:
    if arity == 2:
        return Context.from_array(cells, attributes=attributes)
    objects = range(1, len(cells) + 1)
    return PolyadicContext.from_array(cells[:, :, None], [objects, attributes, ["b"]])
