from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver_fca as fca
from solver_fca.experiments.families import FAMILIES
from solver_fca.experiments.monotone import count_directly
from solver_fca.experiments.questions import solve


def models(formula):
    return sum(
        all(any(values[variable] for variable in clause) for clause in formula.clauses)
        for values in product([False, True], repeat=formula.variables)
    )


@st.composite
def formulas(draw):
    size = draw(st.integers(1, 6))
    clause = st.sets(st.integers(0, size - 1), min_size=1).map(tuple)
    return fca.MonotoneCNF(size, tuple(draw(st.lists(clause, min_size=1, max_size=6))))


@settings(max_examples=60)
@given(formulas())
def test_each_reduction_leads_back_to_the_models(formula):
    instances = [fca.generate(name, formula=formula) for name in ("cnf-stability", "cnf-concepts")]
    instances += [
        fca.generate("cnf-switching", formula=formula, arity=arity, solid=solid)
        for arity, solid in product([2, 3], [False, True])
    ]
    assert {solve(instance, "auto", fca.Budget()) for instance in instances} == {models(formula)}
    assert count_directly(formula, fca.Budget()) == models(formula)


@pytest.mark.parametrize(
    ("size", "clauses", "non_models", "default", "solid"),
    [
        (2, ((0, 1),), 1, 5, 1),
        (3, ((0, 1),), 2, 11, 3),
        (3, ((0, 1), (1, 2)), 3, 19, 5),
        (4, ((0, 1), (1, 2), (2, 3), (0, 3)), 9, 99, 49),
    ],
)
def test_theorem_7_fails_as_printed(size, clauses, non_models, default, solid):
    formula = fca.MonotoneCNF(size, clauses)
    [context] = fca.generate("printed-theorem-7", formula=formula).contexts
    assert context.shape == (len(clauses) * (2 * size - 2) + 1, size + 2 * len(clauses))
    assert 2**size - models(formula) == non_models
    assert fca.count_switching_generators(context, method="brute") == default
    assert fca.count_switching_generators(context, solid=True) == solid


@pytest.mark.parametrize(
    ("family", "arity"),
    [
        *product(["contranominal", "nominal", "ordinal"], [None]),
        *product(["power", "equality"], [2, 3, 4]),
    ],
)
def test_closed_forms(family, arity):
    questions = [("concepts", False), ("switching", False), ("switching", True)]
    questions += [("generators", False)] * (arity in (None, 2))
    for size, (question, solid) in product([1, 2, 3], questions):
        instance = fca.generate(family, size, arity=arity, question=question, solid=solid)
        assert solve(instance, "brute", fca.Budget()) == instance.known


def test_formulas_of_graphs():
    for shape, size in [*product(["path", "cycle"], [3, 4, 9]), ("path", 1)]:
        instance = fca.generate("cnf", size, shape=shape)
        assert instance.known == models(instance.formula)
    grid = fca.generate("cnf", 36, shape="grid").formula
    assert count_directly(grid, fca.Budget()) == 5_598_861  # OEIS A006506
    for degree in 3, 8, 9:
        clauses = fca.generate("cnf", 10, shape="regular", degree=degree).formula.clauses
        assert sorted(sum(clauses, ())) == sorted([*range(10)] * degree)


@pytest.mark.parametrize(
    ("family", "options"), [("random", {"arity": 3}), ("cnf", {}), ("cnf", {"shape": "regular"})]
)
def test_the_seed_decides(family, options):
    first, again, other = (fca.generate(family, 8, seed, **options) for seed in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize("family", FAMILIES)
def test_absurd_sizes_are_refused(family):
    with pytest.raises(fca.TooLargeError):
        fca.generate(family, 10**400)
    with pytest.raises(fca.InputError):
        fca.generate(family, 0)


@pytest.mark.parametrize(
    "text",
    [
        "p cnf 3 2\n1 2 0\n2 3 0\n",
        "\ufeffc a title\r\n\r\nP CNF  3\t2\r\n2 1\r\n0 3 2 2 0\r\n%\r\n0\r\n",
    ],
)
def test_dimacs(tmp_path, text):
    (path := tmp_path / "f.cnf").write_bytes(text.encode())
    assert fca.read_monotone_cnf(path) == fca.MonotoneCNF(3, ((0, 1), (1, 2)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p cnf 3 2\n1 2 0\n2 -3 0\n", "line 3: the formula is not monotone: clause 2 holds -3"),
        ("p cnf 3 2\n1 2 0\n0\n", "line 3: clause 2 is empty"),
        ("p cnf 3 1\n1 4 0\n", "line 2: clause 1 holds 4"),
        ("p cnf 3 1\n1,2,0\n", "line 2: .* no variable"),
        ("p cnf 3 2\n1 2 0\n", "promises 2 clauses"),
        ("p cnf 3 1\n1 2\n", "does not end with 0"),
        ("p cnf 3 1\nc p show 1 0\n1 2 0\n", "line 2: projected"),
        ("1 2 0\n", "line 1: expected 'p cnf"),
        ("", "no line 'p cnf"),
    ],
)
def test_bad_dimacs(tmp_path, text, cause):
    (path := tmp_path / "f.cnf").write_text(text)
    with pytest.raises(fca.FormatError, match=cause):
        fca.read_monotone_cnf(path)
