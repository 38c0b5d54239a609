"""The commands closure and connected."""

import json
from pathlib import Path

import pytest

from solver_fca.cli.boxes import typed_components
from solver_fca.core.axis import Axis


@pytest.fixture
def run(run):
    Path("y.tuples").write_text("u1\tt1\tr1\nu1\tt1\tr2\nu1\tt2\tr1\nu2\tt2\tr2\n")
    Path("links.tuples").write_text("user\tann\ttag\tjazz\ntag\tjazz\tuser\tbob\n")
    return run


BOX = "--component u1 --component t1 --component r1"


def test_orders(run):
    assert run(f"closure y.tuples {BOX} --order h --order 3,1,2 --format csv")[1].splitlines() == [
        "order,differs_on,component_1,component_2,component_3",
        "1 2 3,none,u1,t1|t2,r1",
        "3 1 2,2 3,u1,t1,r1|r2",
    ]
    assert len(run(f"closure y.tuples {BOX}")[1].splitlines()) == 7


def test_report(run):
    rows = list(map(json.loads, run("closure y.tuples --format jsonl")[1].splitlines()))
    assert {row["holds"] for row in rows} == {"no"}
    solid = {row["witness"]: row["components"] for row in rows if row["boxes"] == "solid"}
    assert solid["generator"] == solid["x"] == [["u1"], ["t1"], ["r1"]]
    assert solid["h(x)"] != solid["h(y)"] == solid["y"]


def test_connected(run):
    def rows(options):
        return sorted(run(f"connected {options} --format csv")[1].splitlines()[1:])

    assert rows("y.tuples") == ["u1,t1|t2,r1|r2", "u1|u2,t2,r2"]
    assert rows("y.tuples --phantoms") == ["u1,t2,r2"]
    assert rows("y.tuples --concepts") == ["u1,t1,r1|r2", "u1,t1|t2,r1", "u2,t2,r2"]
    assert rows(f"y.tuples {BOX}")[-1] == "g,u1,t1|t2,r1|r2"
    assert rows("links.tuples --edges") == ["jazz,ann|bob"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("closure y.tuples --component u1,u2 --component t1 --component r1", "('u2', 't1', 'r1')"),
        ("closure y.tuples --component u1", "each of the 3 axes"),
        (f"closure y.tuples {BOX} --order 1,1,2", "each axis from 1 to 3 once"),
        (f"closure y.tuples {BOX} --order first", "such as 2,1,3"),
        ("closure y.tuples --order h", "needs a box"),
        ("connected y.tuples --edges", "four columns"),
        ("connected y.tuples --phantoms --concepts", "only one"),
    ],
)
def test_refusals(run, line, message):
    status, output, error = run(line)
    assert (status, output) == (2, "") and message in error


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a, b", ["a", "b"]),
        ("a|b|", ["a", "b"]),
        ("Up, Up", ["Up, Up"]),
        ("Up, Up | a", ["Up, Up", "a"]),
        ("x|y", ["x|y"]),
        (r"x\|y|\-1", ["x|y", "-1"]),
        ("", []),
        ("∅", []),
    ],
)
def test_typed_names(text, names):
    assert typed_components([Axis(["a", "b", "Up, Up", "x|y", "-1"])], [text]) == [names]
