"""The commands, run within this process."""

import json
from pathlib import Path

import pytest

from solver_fca import __version__
from solver_fca.cli.commands import root


@pytest.fixture
def run(run):
    Path("small.dat").write_text("a b\na\na c\n")
    return run


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_info(run):
    [facts] = records(run("info small.dat --format jsonl")[1])
    assert [facts[key] for key in ("objects", "attributes", "crosses")] == [3, 3, 5]
    assert facts["density"] == 5 / 9
    assert run("info small.dat --format csv")[1].splitlines()[1].startswith("3,3,5,0.55")
    assert run("info small.dat")[1].split()[:2] == ["objects", "3"]


def test_concepts_and_their_count(run):
    header, *rows = run("concepts small.dat --format csv")[1].splitlines()
    assert (header, sorted(rows)) == ("extent,intent", [",a|b|c", "1,a|b", "1|2|3,a", "3,a|c"])
    assert run("count concepts small.dat") == (0, "4\n", "")
    assert run("count concepts small.dat --min-support 50%") == (0, "1\n", "")


def test_stability_is_ranked_and_the_suffix_picks_the_format(run):
    assert run("stability small.dat --extents -o out.JSONL") == (0, "", "")
    found = records(Path("out.JSONL").read_text())
    assert [record["stability"] for record in found] == [1, 5 / 8, 1 / 2, 1 / 2]
    assert (found[1]["extent"], found[1]["generators"]) == (["1", "2", "3"], "5")
    [best] = records(run("stability small.dat --top 1 --format jsonl")[1])
    assert best["intent"] == ["a"]


def test_a_file_wins_over_an_example(run):
    assert run("count concepts karate")[1] == "136\n"
    Path("small.dat").rename("karate")
    assert run("count concepts karate --read-as transactions")[1] == "4\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("info missing.dat", "missing.dat"),
        ("info missing.dat -o nowhere/out.csv", "nowhere/out.csv"),
        ("info small.dat -o .", "directory"),
        ("info small.dat -o ./small.dat", "overwrite"),
        ("info small.dat -o out.xlsx", ".xlsx"),
        ("info small.dat --format xml", "jsonl"),
        ("info small.dat --encoding nonsense", "nonsense"),
        ("info small.dat --time-limit 0", "positive"),
        ("info", "SOURCE"),
        ("stabilty small.dat", "stabilty"),
        ("stability small.dat --top -1", "-1"),
        ("concepts small.dat --min-support 0.3 -o out.csv", "0.3"),
    ],
)
def test_bad_usage_is_one_line_and_touches_nothing(run, line, cause):
    status, output, message = run(line)
    assert (status, output, message.count("\n")) == (2, "", 1)
    assert cause in message
    assert {p.name: p.read_text() for p in Path().iterdir()} == {"small.dat": "a b\na\na c\n"}


COUNTS = [
    f"{group} {name}"
    for group in ("count", "encode")
    for name in root.get_command(None, group).list_commands(None)
]


@pytest.mark.parametrize("command", ["", *root.list_commands(None), *COUNTS])
def test_the_example_in_each_help_runs(run, command):
    example = run(f"{command} -h")[1].split("Example:")[1].strip().splitlines()[0]
    assert run(example.removeprefix("solver-fca"))[0] == 0


def test_version(run):
    assert run("--version") == (0, f"solver-fca {__version__}\n", "")
