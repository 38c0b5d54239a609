"""A user's own family, method and files."""

import sys
from pathlib import Path

import numpy as np
import pytest

import solver_fca as fca

MINE = """
import numpy, solver_fca
def chain(size):
    return solver_fca.Context.from_array(numpy.tri(size, dtype=bool)), size
def rows(context):
    return len(context.objects) + {}
"""


def test_functions_are_timed_and_checked():
    def diagonal(size, seed):
        return fca.Context.from_array(np.eye(size + seed, dtype=bool)), size + seed + 2

    def fails(context):
        raise KeyError("oops")

    methods = ["auto", lambda context: len(context.objects) + 2, fails]
    summary = fca.run_experiment(diagonal, sizes=[3], seeds=[0, 1], methods=methods, time_limit=60)
    standings = {row.method: (row.solved, row.unchecked, row.crashed) for row in summary}
    assert standings == {"auto": (2, 0, 0), "<lambda>": (2, 0, 0), "fails": (0, 0, 2)}
    assert "oops" in summary.notes[0]


def test_a_mended_method_is_run_again(run, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    Path("my_family.py").write_text(MINE.format(0))
    command = "experiment my_family:chain --sizes 3 --method cbo,my_method:rows --time-limit 60"
    for error, status in (10, 1), (0, 0):
        Path("my_method.py").write_text(MINE.format(error))
        assert run(command)[0] == status
    methods = [record.method for record in fca.read_records("my_family-chain.jsonl")]
    assert methods == ["cbo", "my_method:rows", "my_method:rows"]


def test_files_are_timed_one_by_one(run):
    Path("small.dat").write_text("a b\nb c\n")
    status, _, said = run("experiment karate small.dat --method cbo,brute --time-limit 60")
    assert status == 0 and "karate: cbo" in said and "brute refused" in said
    assert [r.answer for r in fca.read_records("files.jsonl")] == ["136", None, "4", "4"]


@pytest.mark.parametrize("subject", ["nowhere:f", "math:pi", "math:sqrt", "missing.dat"])
def test_a_bad_subject_is_one_message(run, subject, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    status, _, said = run(f"experiment {subject}")
    assert (status, said.count("\n")) == (2, 1)


def test_the_dedekind_numbers():
    instances = [fca.generate("dedekind", size) for size in range(1, 7)]
    assert all(fca.count_concepts(one.contexts[0]) == one.known for one in instances)
