"""Solvers, simplification and DIMACS against the truth table."""

import random
import sys
from importlib.util import find_spec
from itertools import product
from math import comb, prod

import pytest

from solver_fca import Budget, Formula, MissingExtraError, dimacs
from solver_fca.encodings.simplify import simplified, without_subsumed
from solver_fca.runtime import extras
from solver_fca.solvers import count_models, list_models, minimum_models


def optional(solver, package):
    return pytest.param(solver, marks=pytest.mark.skipif(not find_spec(package), reason=package))


BDD, GANAK = optional("bdd", "pyeda"), optional("ganak", "pyganak")
COUNTERS = ["sat", BDD, GANAK]


def formula_of(size, clauses, **fields):
    formula = Formula("a test", **fields)
    formula.variables("chosen", [f"v{at}" for at in range(size)])
    for clause in clauses:
        formula.require(clause)
    return formula


def random_formula(seed):
    """Literals are drawn with replacement, so some repeat and some clauses are tautologies."""
    draw = random.Random(seed)
    variables = range(1, draw.randint(0, 7) + 1)
    signs = draw.choice([[1], [1, 1, -1], [1, -1]])

    def some():
        return draw.sample(variables, draw.randint(0, len(variables)))

    clauses = [
        [draw.choice(signs) * v for v in draw.choices(variables, k=draw.randint(1, 4))]
        for _ in range(draw.randint(0, 2 * len(variables)))
    ]
    counted = some() if seed % 2 else None
    weighted = [v for v in some()[:2] if counted is None or v in counted]
    twins = {v: draw.randint(2, 3) for v in weighted} if seed % 3 == 0 else {}
    return formula_of(len(variables), clauses, counted=counted, twins=twins, objective=some())


FORMULAS = [
    *map(random_formula, range(300)),
    formula_of(0, [[]]),
    formula_of(0, [], counted=[]),
    formula_of(2, [[1], [-1]], counted=[]),
    formula_of(3, [[3, -3]], objective=[1, 2, 3]),
]


def models(size, clauses):
    for literals in product(*((-v, v) for v in range(1, size + 1))):
        if all(not set(literals).isdisjoint(clause) for clause in clauses):
            yield [v for v in literals if v > 0]


def projections(size, clauses, shown):
    return {tuple(v for v in model if v in shown) for model in models(size, clauses)}


def true_count(formula):
    found = projections(formula.size, formula.clauses, formula.projection)
    return sum(prod(2 ** formula.twins.get(v, 1) - 1 for v in model) for model in found)


def cost(formula, model):
    return len(set(formula.objective).intersection(model))


def true_minimum(formula):
    return min((cost(formula, m) for m in models(formula.size, formula.clauses)), default=None)


@pytest.mark.parametrize("solver", COUNTERS)
def test_counts(solver):
    assert list(count_models(FORMULAS, solver, Budget())) == list(map(true_count, FORMULAS))


def test_each_model_is_listed_once():
    for formula in FORMULAS:
        listed = [tuple(model) for batch in list_models(formula, Budget()) for model in batch]
        expected = projections(formula.size, formula.clauses, formula.projection)
        assert sorted(listed) == sorted(expected)


@pytest.mark.parametrize("solver", ["ilp", "maxsat"])
def test_minimum_solutions(solver):
    for formula, model in zip(FORMULAS, minimum_models(FORMULAS, solver, Budget()), strict=True):
        assert (None if model is None else cost(formula, model)) == true_minimum(formula)
        assert model is None or model in models(formula.size, formula.clauses)


@pytest.mark.parametrize("simplify", [simplified, without_subsumed])
def test_simplification_keeps_the_count_and_the_minimum(simplify):
    for formula in FORMULAS:
        smaller = simplify(formula, Budget())
        assert true_count(smaller) == true_count(formula)
        assert true_minimum(smaller) == true_minimum(formula)


def test_simplification_simplifies():
    smaller = simplified(formula_of(4, [[1, 2, 3], [1, 2], [2, 1], [3, -4]]), Budget())
    assert (smaller.clauses, smaller.twins) == ([[1], [2, -3]], {1: 2})


@pytest.mark.parametrize("size", range(7))
def test_cardinality_gates_add_no_models(size):
    formulas = [formula_of(size, []) for _ in range(size + 3)]
    for least, formula in enumerate(formulas):
        formula.require_at_least(least, range(1, size + 1))
    expected = [sum(comb(size, k) for k in range(least, size + 1)) for least in range(size + 3)]
    assert list(count_models(formulas, "sat", Budget())) == expected


def test_dimacs_keeps_projection_and_weights():
    for formula in FORMULAS[::3]:
        header, *lines = (line.split() for line in dimacs(formula))
        size = int(header[2])
        clauses = [list(map(int, line[:-1])) for line in lines if line[0] != "c"]
        shows = [list(map(int, line[3:-1])) for line in lines if line[:3] == ["c", "p", "show"]]
        assert (int(header[3]), lines[0]) == (len(clauses), ["c", "t", "pmc" if shows else "mc"])
        shown = shows[0] if shows else range(1, size + 1)
        assert len(projections(size, clauses, shown)) == true_count(formula)


@pytest.mark.parametrize("solver", COUNTERS)
def test_a_count_of_over_4300_digits(solver):
    limit = sys.get_int_max_str_digits()
    formula = formula_of(15_002, [[1, 2]])
    assert [count - (3 << 15_000) for count in count_models([formula], solver, Budget())] == [0]
    assert sys.get_int_max_str_digits() == limit


@pytest.mark.parametrize("solver", ["sat", BDD])
def test_more_levels_than_python_can_recurse(solver):
    formula = formula_of(1100, [range(1, 1101)])
    assert list(count_models([formula], solver, Budget())) == [2**1100 - 1]


@pytest.mark.parametrize("solver", ["bdd", "ganak"])
def test_a_missing_extra_names_its_install_command(solver, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    with pytest.raises(MissingExtraError, match=r"pip install .*\[solvers\]"):
        list(count_models(FORMULAS, solver, Budget()))
