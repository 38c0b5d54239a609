"""A selection is certain or says that it is not, and floats are right however small."""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from definitions import generators_by_subsets, mask, random_context, row_masks
from named_methods import methods

import solver_fca as fca


def true_ranking(context):
    """Intents with objects, each with its stability, from every subset of the objects."""
    rows, names = row_masks(context), context.attributes
    ranked = []
    for intent, count in generators_by_subsets(context).items():
        if support := sum(row & intent == intent for row in rows):
            positions = [at for at in range(len(names)) if intent >> at & 1]
            ranked.append((-Fraction(count, 2**support), -support, positions))
    return [(names.names(positions), -negated) for negated, _, positions in sorted(ranked)]


def sample(seed):
    random = np.random.default_rng(seed)
    shape = random.integers(3, 10), random.choice([4, 8, 40])
    return random_context(shape, random.choice([0.3, 0.5, 0.7]), seed)


@pytest.mark.parametrize("seed", range(150))
def test_a_starved_selection_is_right_or_marked(seed):
    context = sample(seed)
    truth = true_ranking(context)
    reaching = [intent for intent, stability in truth if stability >= Fraction(1, 2)]
    for method in "auto", "direct", "monte-carlo":
        for top in 1, 3:
            found = fca.concept_stability(context, top=top, method=method, work_limit=1).ranked()
            assert len(found) == len(truth[:top])
            for row, (intent, _) in zip(found, truth, strict=False):
                assert row.intent == intent or row.outcome == "tied"
        found = fca.concept_stability(context, min_log_stability=1, method=method, work_limit=1)
        assert set(reaching) <= {row.intent for row in found}
        assert all(row.intent in reaching or row.outcome == "tied" for row in found)
    picture = fca.draw(context, top=1, work_limit=1)
    if picture.concepts[0].intent != truth[0][0] and len(truth) > 1:
        assert b"not certain" in picture.render("svg")


@pytest.mark.parametrize(
    "method", [name for name in methods("stability", extensional=True) if name != "direct"]
)
def test_a_method_that_counts_settles_what_bounds_left_open(method):
    for context in map(sample, range(12)):
        truth = true_ranking(context)
        for cut, expected in [
            ({"top": 2}, truth[:2]),
            ({"min_log_stability": 1}, [row for row in truth if row[1] >= Fraction(1, 2)]),
        ]:
            try:
                found = fca.concept_stability(context, method=method, work_limit=1, **cut)
            except fca.MissingExtraError as error:
                pytest.skip(str(error))
            assert [(row.intent, row.fraction) for row in found] == expected


def hidden_top():
    """Counting the top is out of reach, but eight empty rows put it above five twins' 31/32."""
    cells = np.zeros((133, 201), bool)
    cells[:120, :200] = random_context((120, 200), 0.92).to_array()
    cells[120:125, :200] = True
    return fca.Context.from_array(cells)


def test_a_rival_that_cannot_be_counted_is_not_forgotten():
    [row] = fca.concept_stability(hidden_top(), top=1, work_limit=1e5)
    assert (row.intent, row.outcome) == ((), "bounded")


def test_default_limits_spend_more_on_a_doubt(monkeypatch):
    monkeypatch.setattr("solver_fca.stability.direct.method._work_for_each", lambda *_: 1)
    for context in map(sample, range(30)):
        found = fca.concept_stability(context, top=3, method="direct")
        assert [row.intent for row in found] == [intent for intent, _ in true_ranking(context)[:3]]
        assert "tied" not in {row.outcome for row in found}


def test_exact_counts_every_row_or_exits(run):
    fca.write(context := random_context((400, 24), 0.6), "dense.cxt")
    status, _, errors = run("stability dense.cxt --top 3 --method direct --work-limit 1000")
    assert status == 0 and "certified bounds in place of counts" in errors and "--exact" in errors
    status, output, errors = run(
        "stability dense.cxt --top 3 --method direct --work-limit 1000 --exact"
    )
    assert (status, output) == (3, "") and "work limit" in errors
    found = fca.concept_stability(context, top=40, method="direct", exact=True)
    assert list(found) == list(fca.concept_stability(context, top=40, method="lattice"))


def robustness_by_definition(context, keep):
    """Intent -> the chance that the objects which are kept generate it, as a fraction."""
    rows, weights = row_masks(context), {2 ** context.shape[1] - 1: Fraction(1)}
    for row in rows:
        for intent, weight in list(weights.items()):
            weights[intent & row] = weights.get(intent & row, 0) + weight * keep / (1 - keep)
    return {
        intent: weight * (1 - keep) ** sum(row & intent == intent for row in rows)
        for intent, weight in weights.items()
    }


@pytest.mark.parametrize("method", ["lattice", "direct"])
@pytest.mark.parametrize("keep", ["0.000001", "0.01", "0.3", "0.999999"])
@pytest.mark.parametrize("shape", [(9, 300), (60, 6)])
def test_robustness_is_right_to_twelve_digits_however_small(shape, keep, method):
    context = random_context(shape, 0.6)
    truth = robustness_by_definition(context, Fraction(keep))
    table = fca.concept_stability(context, robustness=float(keep), method=method).ranked()
    expected = [truth[mask(intent)] for intent in table.concepts.intents]
    assert table.stability.tolist() == pytest.approx(list(map(float, expected)), rel=1e-12, abs=0)
    for found, value in zip(table.log_stability, expected, strict=True):
        if value < 1:
            lost = 1 - value
            exact = math.log2(lost.denominator) - math.log2(lost.numerator)
            exact = -math.log1p(-float(value)) / math.log(2) if value < 0.5 else exact
            assert found == pytest.approx(exact, rel=1e-11, abs=0)
    assert all(a >= b * (1 - Fraction(1, 10**10)) for a, b in pairwise(expected))


def test_floats_mark_a_cut_that_they_cannot_settle():
    context = fca.Context.from_rows(["a"] * 3 + ["b"] * 3)
    [row] = fca.concept_stability(context, top=1, robustness=0.3, method="lattice")
    assert row.outcome == "tied"
