import numpy as np
import pytest

import solver_fca as fca

KARATE = fca.example("karate")
TRIPLES = fca.PolyadicContext.from_tuples(["aab", "abb", "bab"])
EMPTY = fca.Context.from_rows([])
RESULTS = {
    "concepts": lambda: fca.concepts(KARATE),
    "triconcepts": lambda: fca.concepts(TRIPLES),
    "stability": lambda: fca.concept_stability(KARATE, extents=True, delta=True),
    "bounds": lambda: fca.concept_stability(KARATE, top=3, method="direct", work_limit=1),
    "generators": lambda: fca.minimal_generators(KARATE),
    "implications": lambda: fca.proper_implications(KARATE),
    "no implications": lambda: fca.proper_implications(EMPTY),
    "basis": lambda: fca.canonical_basis(KARATE),
    "switching": lambda: fca.switching_generators(TRIPLES, witnesses=True),
    "communities": lambda: fca.find_communities(KARATE),
    "report": lambda: fca.cross_check(EMPTY, questions=["basis"]),
}


@pytest.mark.parametrize("name", RESULTS)
def test_every_result_is_a_dataframe_and_has_short_displays(name):
    result = RESULTS[name]()
    assert len(result.to_pandas()) == len(result)
    assert f"{len(result):,} row" in repr(result).splitlines()[0]
    assert len(repr(result).splitlines()) <= 13
    assert result._repr_html_().count("<tr>") == 1 + min(len(result), 10)


def test_counts_stay_exact_in_a_dataframe_and_long_ones_can_be_displayed():
    table = fca.concept_stability(fca.Context.from_rows([["a"]] * 20_000 + [[]]))
    assert table.to_pandas()["generators"].tolist() == [2**20_000, 2**20_000]
    assert "generators" not in repr(table)


def test_names_stay_text_in_html():
    context = fca.Context.from_rows({"<b>": ["<i>&"]})
    for html in context._repr_html_(), fca.concepts(context)._repr_html_():
        assert "&lt;b&gt;" in html and "&lt;i&gt;&amp;" in html and "<b>" not in html


def test_a_large_context_shows_a_corner():
    lines = str(fca.Context.from_array(np.eye(500))).splitlines()
    assert len(lines) == 15
    assert lines[2].split() == ["1", "×", "…"]
