"""`--method`, `generators`, `encode` and `crosscheck`, as they are typed."""

import json
from itertools import product
from pathlib import Path

import pytest


@pytest.fixture
def run(run):
    Path("small.dat").write_text("a b e\na b e\na b c\nc d e\n")
    return run


def parse(text):
    header, *lines = map(str.split, text.splitlines())
    clauses = [list(map(int, line)) for line in lines if line[0] != "c"]
    assert (header[:2], int(header[3]), lines[0]) == (["p", "cnf"], len(clauses), ["c", "t", "mc"])
    assert all(clause.pop() == 0 for clause in clauses)
    return int(header[2]), clauses


@pytest.mark.parametrize("simplify", ["--simplify", "--no-simplify"])
@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("concepts small.dat", 8),
        ("concepts small.dat --min-support 1", 7),
        ("concepts small.dat --min-support 5", 0),
        ("generators small.dat", 3),
        ("generators small.dat --object 3 --object 4", 1),
        ("generators small.dat --attribute a --attribute d", 1),
    ],
)
def test_encodings_count_to_our_answer(run, question, count, simplify):
    assert run(f"count {question}") == (0, f"{count}\n", "")
    size, clauses = parse(run(f"encode {question} {simplify}")[1])
    models = [set()]
    for variable in range(1, size + 1):
        due = [clause for clause in clauses if max(map(abs, clause)) == variable]
        grown = (model | {literal} for model, literal in product(models, [variable, -variable]))
        models = [model for model in grown if not any(map(model.isdisjoint, due))]
    assert len(models) == count


@pytest.mark.parametrize(
    "question", ["concepts karate", "concepts karate --min-support 5", "generators karate"]
)
def test_an_outside_counter_agrees(run, question):
    counter = pytest.importorskip("pyganak").Counter()
    size, clauses = parse(run(f"encode {question}")[1])
    counter.new_vars(size)
    counter.add_clauses(clauses)
    assert int(run(f"count {question}")[1]) == counter.count()


def test_the_legend_names_the_objects(run):
    assert (
        'c var 2: "4" is in the generator\n' in run("encode generators small.dat --attribute c")[1]
    )


@pytest.mark.parametrize("options", ["", "--top 3", "--extensional", "--attribute a --extents"])
@pytest.mark.parametrize("method", ["sat", "mng-sc"])
def test_a_method_changes_nothing_in_the_output(run, method, options):
    command = f"stability small.dat {options} --format csv"
    assert run(f"{command} --method {method}")[:2] == (0, run(command)[1])


def test_generators(run):
    listed = run("generators small.dat --attribute a --format csv")[1].split()
    assert sorted(listed) == ["1|3", "2|3", "generator"]
    assert run("generators small.dat --object 1 --smallest --format csv")[1].split()[1:] in (
        ["1"],
        ["2"],
    )


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("count generators small.dat --attribute z", 2, "no attribute named 'z'"),
        ("count generators small.dat --attribute a --object 1", 2, "not by both"),
        ("generators small.dat --method ilp", 2, "does not apply here"),
        ("count generators karate --method brute", 3, "at most 20 objects"),
        ("crosscheck", 2, "give either"),
        ("crosscheck small.dat --random 3", 2, "give either"),
        ("crosscheck --random 0", 2, "must be positive"),
        ("crosscheck small.dat --against absent.csv", 2, "absent.csv"),
    ],
)
def test_refusals(run, line, status, message):
    result = run(line)
    assert (*result[:2], result[2].count("\n")) == (status, "", 1)
    assert message in result[2]


def test_crosscheck(run):
    status, output, _ = run("crosscheck small.dat --question concepts --format jsonl")
    rows = [json.loads(line) for line in output.splitlines()]
    assert (status, {row["agreed"] for row in rows}) == (0, {8})


def test_a_wrong_record_exits_1(run):
    Path("theirs.csv").write_text("intent,stability\na|b,0.625\n")
    status, _, message = run("crosscheck small.dat --against theirs.csv")
    assert status == 1
    assert "theirs.csv, line 2: stability is 0.625, but should be 0.375" in message
