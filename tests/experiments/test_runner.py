import json
import math
import os
import sys
import time
from functools import partial
from pathlib import Path

import pytest

import solver_fca as fca
from solver_fca.experiments.measuring import Trial, measure

VERSION_1 = (
    '{"format": "solver-fca run", "version": 1, "family": "contranominal", "parameters": '
    '{"question": "concepts", "solid": false}, "time_limit": 4.0, "memory_limit": 4.0, '
    '"question": "concepts", "size": 2, "seed": 0, "method": "cbo", "outcome": "finished", '
    '"answer": "4", "known": "4", "seconds": 0.5, "peak_bytes": 32000000, "message": null, '
    '"threads": 2, "runs_at_once": 1, "versions": {"solver-fca": "0.1.0"}}\n'
)
RECORDS = Path("runs.jsonl")
resume = partial(fca.run_experiment, "contranominal", methods=["cbo"], records=RECORDS)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def line(**changes):
    return json.dumps(json.loads(VERSION_1) | changes) + "\n"


def summary_of(*lines):
    RECORDS.write_text("".join(lines))
    return fca.summarise(fca.read_records(RECORDS))


@pytest.mark.parametrize(
    "text", [VERSION_1.strip(), VERSION_1 + VERSION_1[:5], VERSION_1 + VERSION_1[:200]]
)
def test_resuming_keeps_finished_runs(text):
    RECORDS.write_text(text)
    [standing] = resume(sizes=[2, 3])
    assert (standing.solved, standing.unchecked) == (2, 0)
    assert RECORDS.read_text().startswith(VERSION_1)
    assert [record.answer for record in fca.read_records(RECORDS)] == ["4", "8"]


def test_other_experiments_in_the_file_are_not_this_one():
    other = {"question": "switching", "solid": False}
    RECORDS.write_text(line(time_limit=9, answer="5") + line(parameters=other, answer="6"))
    assert not resume(sizes=[2]).disagreements
    records = fca.read_records(RECORDS)
    assert len(records) == 3
    with pytest.raises(fca.InputError, match="several experiments"):
        fca.summarise(records)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("my notes", "line 1: this is not the record"),
        ('{"extent": []}\n', "line 1: this is not the record"),
        (VERSION_1[:99] + "\n" + VERSION_1, "line 1: this is not the record"),
        (VERSION_1 + line(version=2), "line 2: the record has format version 2"),
        (line(size="2"), "size is missing or malformed"),
    ],
)
def test_a_file_of_anything_else_is_untouched(text, cause):
    RECORDS.write_text(text)
    with pytest.raises(fca.FormatError, match=cause):
        resume(sizes=[2])
    assert RECORDS.read_text() == text


def test_a_time_out_is_recorded_and_spares_larger_sizes():
    [standing] = resume(sizes=[50, 60], time_limit=0.1)
    assert (standing.solved, standing.timed_out, standing.par2) == (0, 1, 0.2)
    assert [(r.size, r.outcome) for r in fca.read_records(RECORDS)] == [(50, "timed_out")]


def test_par2_and_growth():
    lines = [line(size=size, seconds=3**size / 100) for size in (1, 2, 3)]
    lines.append(line(size=1, method="sat", outcome="timed_out", answer=None, seconds=None))
    cbo, sat = summary_of(*lines)
    assert (cbo.solved, cbo.par2, cbo.growth) == (3, pytest.approx(0.13), pytest.approx(3))
    assert (sat.timed_out, sat.spared, sat.par2, sat.growth) == (1, 2, 8, None)


@pytest.mark.parametrize(
    ("known", "answers", "verdicts"),
    [
        (None, {"cbo": "4"}, ["unchecked"]),
        (None, {"cbo": "4", "sat": "4"}, ["checked"] * 2),
        (None, {"cbo": "4", "sat": "4", "bdd": "5"}, ["disagreed"] * 3),
        (None, {"cbo": "4", "sat": "5", "dpll": "5"}, ["disagreed", "checked"]),
        ("5", {"cbo": "4", "sat": "4"}, ["disagreed"] * 2),
    ],
)
def test_verdicts(known, answers, verdicts):
    summary = summary_of(*(line(known=known, method=m, answer=a) for m, a in answers.items()))
    assert [verdict for _, verdict in summary.runs] == verdicts
    assert bool(summary.disagreements) == ("disagreed" in verdicts)


def test_the_limit_leaves_out_loading():
    [sample] = measure(Trial("slow start", partial(time.sleep, 0.6), repr), fca.Budget(), 0.5)
    assert sample.answer == "None"


def test_a_crash_is_an_error():
    with pytest.raises(fca.SolverError, match="exit status 7"):
        measure(Trial("exit", partial(int, 7), os._exit), fca.Budget())


@pytest.mark.skipif(sys.platform != "linux", reason="memory is measured on Linux only")
def test_memory_is_the_childs_own():
    ballast = b"x" * 300_000_000
    trial = Trial("fill", partial(int, 100_000_000), b"x".__mul__, len)
    [sample] = measure(trial, fca.Budget(memory_limit=math.inf))
    assert sample.answer < sample.peak_bytes < len(ballast)
    with pytest.raises(fca.MemoryLimitError):
        measure(trial, fca.Budget(memory_limit=0.05))


def test_the_printed_theorem_exits_1(run):
    line = "experiment printed-theorem-7 --shape path --sizes 3 --method lattice --jobs 2"
    status, output, message = run(f"{line} --format jsonl")
    assert (status, json.loads(output)["disagreed"]) == (1, 1)
    assert "5 by the closed form, the direct count" in message
    assert "-11 by lattice" in message


@pytest.mark.parametrize(("suffix", "magic"), [("png", b"PNG"), ("svg", b"xml"), ("pdf", b"PDF")])
def test_redrawing_needs_only_the_records(run, suffix, magic):
    pytest.importorskip("matplotlib")
    text = VERSION_1 + line(size=3, outcome="timed_out", answer=None, seconds=None)
    RECORDS.write_text(text + line(family="nominal"))
    assert run(f"experiment contranominal --redraw {RECORDS} --figure f.{suffix}")[0] == 0
    assert magic in Path(f"f.{suffix}").read_bytes()[:8]


def test_the_two_calls_give_the_models(run):
    counts = []
    for call in 1, 2:
        message = run(f"generate cnf-switching --shape cycle --size 4 --call {call} -o k.cxt")[2]
        counts.append(int(run("count switching k.cxt")[1]))
    assert counts == [24, 34]
    assert "models = 2^4 + 1 + count 1 - count 2" in message
    assert "has 7 models" in message


def test_a_generated_formula_reads_back(run):
    assert run("generate cnf --size 9 --width 3 -o f.cnf")[0] == 0
    assert fca.read_monotone_cnf("f.cnf") == fca.generate("cnf", 9, width=3).formula


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("generate power", "needs a --size"),
        ("generate power --size 2 --density 0.1", "--density does not apply"),
        ("generate cnf --size 5 --shape regular", "no graph on 5 vertices"),
        ("generate cnf --formula f.cnf -o f.cnf", "cannot be both"),
        ("experiment", "Missing argument"),
        ("experiment power --sizes 5..2", "no number"),
        ("experiment power --method lattice", "does not apply"),
        ("experiment power --figure f.gif", "must end in"),
        ("experiment power -o power.jsonl", "cannot be both"),
    ],
)
def test_bad_input_leaves_no_file(run, line, cause):
    status, output, message = run(line)
    assert (status, output, list(Path().iterdir())) == (2, "", [])
    assert cause in message
