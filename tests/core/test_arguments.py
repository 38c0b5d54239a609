"""Arguments as a notebook brings them: numpy numbers, paths and DataFrames."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import solver_fca as fca


def test_a_closed_form_does_not_overflow_with_numpy_integers():
    assert fca.generate("contranominal", np.int64(70)).known == 2**70
    assert fca.generate("power", 20, arity=np.int64(3)).known == fca.generate("power", 20).known


def test_an_experiment_takes_numpy_ranges_and_a_single_method(tmp_path):
    path = tmp_path / "runs.jsonl"
    [row] = fca.run_experiment(
        "contranominal", sizes=np.arange(3, 5), seeds=np.arange(2), methods="cbo", records=path
    )
    assert row.solved == 2
    assert [record.size for record in fca.read_records(path)] == [3, 4]


@pytest.mark.parametrize("given", ["karate", np.eye(2)])
@pytest.mark.parametrize(
    "function",
    [
        fca.concepts,
        fca.count_concepts,
        fca.concept_stability,
        fca.proper_implications,
        fca.cross_check,
        fca.draw,
        fca.count_switching_generators,
        fca.switching_generators,
        fca.find_switching_generator,
        fca.phantom_tuples,
        fca.recovered_concepts,
        fca.is_ferrers,
        fca.set_system,
        fca.find_monotonicity_violation,
    ],
)
def test_what_is_no_context_is_refused_with_the_way_to_make_one(function, given):
    with pytest.raises(fca.InputError, match=r"expected a context.*read\(path\)"):
        function(given)


def test_swapped_arguments_of_write_are_refused():
    with pytest.raises(fca.InputError, match="expected a context, not str"):
        fca.write("karate.cxt", fca.example("karate"))


def test_a_dataframe_is_neither_rows_nor_a_graph():
    frame = pytest.importorskip("pandas").DataFrame({"flies": [1, 0], "fur": [1, 1]})
    with pytest.raises(fca.InputError, match="use from_dataframe"):
        fca.Context.from_rows(frame)
    with pytest.raises(fca.InputError, match="expected a networkx graph"):
        fca.Context.from_graph(frame)


def test_attributes_may_be_an_array():
    assert list(fca.Context.from_rows(["a"], np.array(["b", "a"])).attributes) == ["b", "a"]


def test_a_cross_check_takes_a_single_question_but_no_bare_function():
    context = fca.Context.from_rows(["ab", "b"])
    assert {row.question for row in fca.cross_check(context, questions="top").rows} == {"top"}
    with pytest.raises(fca.InputError, match="own must be a dictionary"):
        fca.cross_check(context, own=len)


def test_a_column_name_as_an_index_points_to_pandas():
    with pytest.raises(TypeError, match=r"to_pandas\(\)\['support'\]"):
        fca.concept_stability(fca.example("karate"))["support"]


def test_no_misuse_crashes_or_shows_another_librarys_error(tmp_path):
    program = Path(__file__).with_name("misuse.py")
    result = subprocess.run(
        [sys.executable, program], cwd=tmp_path, capture_output=True, text=True, input=""
    )
    assert (result.returncode, result.stdout) == (0, ""), result.stderr[-300:]
    assert result.stderr.count("\n") > 10_000


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda c: fca.concept_stability(c, top=2.0),
            "top must be a whole number or None, not 2.0",
        ),
        (lambda c: fca.concepts(c, min_suport=2), "no argument 'min_suport'.*'min_support'"),
        (lambda c: fca.read(np.eye(2)), "source must be .* use Context.from_array"),
        (lambda c: fca.read("karate"), r"use example\('karate'\)"),
        (lambda c: fca.read("karat"), "nearest built-in example: 'karate'"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(fca.InputError, match=message):
        call(fca.example("karate"))
