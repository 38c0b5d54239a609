"""Rules and keys against their definitions, published counts and other miners."""

import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from definitions import random_context
from hypothesis import given
from hypothesis import strategies as st
from shapes import small_contexts

import solver_fca as fca
from solver_fca.rules.methods.moves import _from_above
from solver_fca.rules.request import KINDS

# b: bag, t: tea, j: jam, r: rye
SHOP = fca.Context.from_rows([*["btjr"] * 4, "btj", "btr", "bt", "bto", "beo", "be"])


def by_sides(table):
    return {("".join(rule.premise), "".join(rule.conclusion)): rule for rule in table}


def test_measures_at_their_edges():
    rules = by_sides(fca.association_rules(SHOP, kind="all", min_support=4, min_confidence="60%"))
    assert rules["t", "j"][2:6] == (5, 8, 5 / 8, 5 / 4) and rules["t", "j"].leverage == 0.1
    assert rules["r", "t"].conviction == math.inf and math.isnan(rules["t", "b"].conviction)
    assert rules["j", "r"].conviction == 2.5
    on_the_threshold = by_sides(fca.association_rules(SHOP, kind="all", min_confidence=0.8))
    assert ("tj", "r") in on_the_threshold and ("t", "jr") not in on_the_threshold
    proper = by_sides(fca.association_rules(SHOP, min_support=4, min_confidence=0.6))
    assert len(proper) == 8 and ("tj", "r") not in proper
    assert ("t", "j") in by_sides(fca.association_rules(SHOP, min_confidence=0.5, min_lift=1.25))


@given(
    small_contexts(9, 6),
    st.sampled_from(KINDS),
    st.sampled_from([0, 0.5, 2 / 3, 1]),
    st.integers(1, 3),
)
def test_each_kind_meets_its_definition(context, kind, confidence, support):
    options = {"kind": kind, "min_confidence": confidence, "min_support": support}
    found, plain = (
        sorted(r[:7] for r in fca.association_rules(context, method=m, **options))
        for m in ("moves", "itemsets")
    )
    assert found == plain and fca.count_rules(context, **options) == len(found)
    assert sorted(fca.keys(context, min_support=support)) == sorted(
        fca.keys(context, min_support=support, method="itemsets")
    )


@given(st.fractions(0, 1, max_denominator=10**15), st.integers(1, 40))
def test_a_long_threshold_admits_the_same_confidences(share, objects):
    short = _from_above(share, objects)
    shares = (Fraction(a, b) for b in range(1, objects + 1) for a in range(b + 1))
    assert all((one >= share) == (one >= short) for one in shares)


@pytest.mark.parametrize("by", ["lift", "confidence", "support", "leverage", "conviction"])
def test_the_top_is_the_head_of_the_ranking(by):
    context, options = random_context((200, 14), 0.5), {"min_support": 3, "min_confidence": 0.6}
    ranked = fca.association_rules(context, by=by, **options)
    assert (
        list(getattr(ranked, by))
        == sorted(getattr(fca.association_rules(context, **options), by))[::-1]
    )
    assert list(fca.association_rules(context, by=by, top=7, **options)) == list(ranked[:7])


def test_implications_are_ranked_too():
    karate = fca.example("karate")
    best = sorted(fca.proper_implications(karate).support)[::-1][:5]
    assert fca.proper_implications(karate, top=5).support.tolist() == best
    [rarest] = fca.proper_implications(karate, top=1, by="lift")
    concluded = {rule.conclusion for rule in fca.proper_implications(karate)}
    assert len(karate.extension([rarest.conclusion])) == min(
        len(karate.extension([m])) for m in concluded
    )


def test_what_a_scale_makes_true_is_left_out_even_after_saving(tmp_path):
    rows = {str(age): {"age": age, "old": "yes" if age > 40 else "no"} for age in range(10, 70, 5)}
    fca.write(fca.scale_rows(rows, {"age": "interordinal:20:45"}), tmp_path / "ages.cxt")
    found = by_sides(fca.association_rules(fca.read(tmp_path / "ages.cxt"), min_confidence=1))
    assert ("age>=45", "old") in found
    assert not found.keys() & {("age>=45", "age>=20"), ("age<20", "age<45")}


def test_chosen_thresholds_and_an_empty_listing_are_told(run):
    assert run("rules karate")[2] == "solver-fca: used --min-support 2 and --min-confidence 80%\n"
    assert "empty" in run("rules karate --min-support 30 --min-confidence 1")[2]
    assert run("rules karate --min-confidence 90")[0] == run("keys karate --min-support 0")[0] == 2


def test_all_rules_are_those_of_other_miners(run):
    patterns, fim = pytest.importorskip("mlxtend.frequent_patterns"), pytest.importorskip("fim")
    context = random_context((64, 9), 0.6)
    ours = fca.association_rules(
        context, kind="all", min_support=8, min_confidence=0.71
    ).to_pandas()
    sets = patterns.apriori(context.to_dataframe(), 8 / 64, use_colnames=True)
    theirs = patterns.association_rules(sets, 64, min_threshold=0.71)
    both = ours.merge(theirs, on=["antecedents", "consequents"])
    assert len(both) == len(ours) == len(theirs) > 20
    for measure in "confidence", "lift", "leverage", "conviction", "antecedent support":
        assert np.allclose(both[f"{measure}_x"], both[f"{measure}_y"])
    theirs.to_csv("theirs.csv")
    fca.write(context, "k.cxt")
    check = "crosscheck k.cxt --against theirs.csv --kind all --min-support 8 --min-confidence"
    assert (run(f"{check} 0.71")[0], run(f"{check} 0.6")[0], run(f"{check} 0.8")[0]) == (0, 1, 1)

    rows = [context.attributes.names(row) for row in context.rows]
    single = fim.arules(rows, supp=-8, conf=71, zmin=2, mode="o", report="a")
    Path("theirs.txt").write_text(
        "".join(f"{' '.join(x)} ==> {y} #SUP: {s}\n" for y, x, s in single)
    )
    assert len(single) == (ours.conclusion.map(len) == 1).sum()
    assert run(f"{check} 0.71 --partial".replace("csv", "txt"))[0] == 0


@pytest.mark.parametrize(
    ("name", "support", "confidence", "counts"),
    [
        ("mushroom", 2438, "90%", [558, 295, 1603, 607, 24_408]),
        ("mushroom", 1625, "90%", [1739, 1906, 5217, 1647, 11_523_965]),
        ("retail", 89, "50%", [7573, 4795, 6167, 5699, 6192]),
        ("retail", 9, "50%", [191_266, 142_255]),
    ],
)
def test_public_counts(data, name, support, confidence, counts):
    context, options = fca.read(data / f"{name}.dat"), {"min_support": support}
    rules = [
        fca.count_rules(context, kind=k, min_confidence=confidence, **options)
        for k in KINDS[: len(counts) - 1]
    ]
    assert [fca.count_keys(context, **options), *rules] == counts
