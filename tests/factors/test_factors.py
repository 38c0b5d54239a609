"""Covers against brute force and published minima."""

import numpy as np
import pytest
from definitions import random_context
from hypothesis import given
from shapes import small_contexts

import solver_fca as fca


def product(context, factors):
    cells = np.zeros(context.shape, bool)
    for extent, intent, covered in factors:
        cells[
            np.ix_(context.objects.positions(extent, ""), context.attributes.positions(intent, ""))
        ] = True
        assert cells.sum() == covered
    return cells


@given(small_contexts())
def test_each_cover_is_exact_and_the_bounds_enclose_the_minimum(context):
    fewest = len(fca.boolean_factors(context, method="brute"))
    for method in "auto", "maxsat", "bounded", "greedy":
        factors = fca.boolean_factors(context, method=method)
        assert (product(context, factors) == context.to_array()).all()
        assert factors.lower_bound <= fewest <= len(factors)
        assert factors.is_minimum or method in ("bounded", "greedy")
        assert len(factors) == fewest or not factors.is_minimum


def test_the_solvers_find_fewer_factors_than_rows_and_columns():
    [scale] = fca.generate("contranominal", 6).contexts  # by Sperner's theorem, 4 suffice
    assert [len(fca.boolean_factors(scale, method=m)) for m in ("ilp", "maxsat")] == [4, 4]


def test_a_cover_that_is_not_proved_says_so(run):
    context = random_context((90, 14), 0.5)
    fca.write(context, "k.cxt")
    factors = fca.boolean_factors(context, work_limit=1)
    assert factors.method == "bounded" and factors.lower_bound <= len(factors) <= 14
    assert "not proved" in run("factors k.cxt --method greedy")[2]
    partial = fca.boolean_factors(context, coverage="50%").covered
    assert partial[-2] < context.crosses / 2 <= partial[-1]
    assert (
        run("factors k.cxt --coverage 50% --method ilp")[0]
        == run("factors k.cxt --coverage 50")[0]
        == 2
    )


@pytest.mark.parametrize(("name", "fewest"), [("firewall1", 64), ("americas-small", 178)])
def test_published_minima(data, name, fewest):
    factors = fca.boolean_factors(fca.read(data / f"{name}.dat"))
    assert (len(factors), factors.is_minimum) == (fewest, True)
