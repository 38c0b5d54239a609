"""An option takes effect or is refused, and each exit status means one thing."""

from pathlib import Path

import pytest
from definitions import random_context

import solver_fca as fca
from solver_fca.implications.methods import subset_table


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("stability karate --attribute 0 --top 10", "--top"),
        ("stability karate --samples 5", "--samples"),
        ("stability karate --seed 5", "--seed"),
        ("stability karate --exact --robustness 0.3", "--exact"),
        ("stability karate --exact --method monte-carlo", "--exact"),
        ("stability karate --method sat --work-limit 5", "--work-limit"),
        ("count generators karate --method jay --work-limit 5", "--work-limit"),
        ("basis karate --scheduler=", "--scheduler"),
        ("info karate --header", "--header"),
        ("info karate --read-as cxt", "--read-as"),
        ("info karate --scale", "--scale"),
        ("info given.cxt --no-header", "--no-header"),
        ("info given.cxt --sheet one", "--sheet"),
        ("info given.csv --sheet one", "--sheet"),
        ("info given.gml --header", "--header"),
        ("info given.csv --column 0=drop --column 0=nominal", "two scales"),
        ("crosscheck --random 1 --header", "--header"),
        ("crosscheck karate --tolerance 0.1", "--tolerance"),
        ("communities karate --kind bridge --merge percolation", "--merge"),
        ("generate power --size 2 --seed 1", "--seed"),
        ("generate cnf --size 4 --encoding latin1", "--encoding"),
        ("experiment power --seeds 0..3", "--seeds"),
        ("experiment --redraw runs.jsonl --jobs 2", "--jobs"),
    ],
)
def test_an_option_without_effect_is_refused(run, line, named):
    for suffix in "cxt", "csv", "gml":
        fca.write(fca.example("karate"), f"given.{suffix}")
    status, output, errors = run(line)
    assert (status, output) == (2, "") and named in errors


def test_a_header_above_transactions_is_skipped(run):
    Path("given.dat").write_text("first second\ntea jam\ntea\n")
    assert list(fca.read("given.dat", header=True).attributes) == ["tea", "jam"]


def test_a_named_method_is_the_one_that_runs(monkeypatch):
    context = random_context((1000, 12), 0.5)
    expected = len(fca.proper_implications(context, shortest=True))
    monkeypatch.delattr(subset_table, "rules")
    assert len(fca.proper_implications(context, shortest=True, method="mmcs")) == expected


def test_a_check_that_compared_nothing_fails(run):
    fca.write(random_context((60, 60), 0.97), "endless.cxt")
    status, _, errors = run(
        "crosscheck endless.cxt --question count-concepts --method-time-limit 1e-6"
    )
    assert status == 3 and "nothing was compared for count-concepts" in errors


def test_an_unexpected_exception_is_no_disagreement(run, monkeypatch):
    monkeypatch.setattr(fca.Context, "density", property(lambda _: 1 / 0))
    status, _, errors = run("info karate")
    assert status == 4 and errors.count("\n") == 1 and "ZeroDivisionError" in errors
