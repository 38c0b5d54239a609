"""Inputs that have broken other tools, each given to the command as a user would."""

import json
from pathlib import Path

import pytest

from solver_fca.contexts import Context
from solver_fca.formats import read


@pytest.fixture
def listed(run):
    def listed(line, *fields):
        status, output, _ = run(f"{line} --format jsonl")
        assert status == 0
        return sorted([json.loads(row)[field] for field in fields] for row in output.splitlines())

    return listed


def save(objects, attributes, *rows):
    lines = ["B", "", len(objects), len(attributes), "", *objects, *attributes, *rows]
    Path("a.cxt").write_text("".join(f"{line}\n" for line in lines))


@pytest.mark.parametrize(
    ("table", "concepts"),
    [
        (("", ""), [("", "", 1)]),
        (("", "ab"), [("", "ab", 1)]),
        (("gh", ""), [("gh", "", 4)]),
        (("g", "a", "X"), [("g", "a", 2)]),
        (("g", "a", "."), [("", "a", 1), ("g", "", 1)]),
        (("g", "ab", "X."), [("", "ab", 1), ("g", "a", 1)]),
        (("gh", "a", "X", "."), [("g", "a", 2), ("gh", "", 2)]),
    ],
)
def test_an_axis_of_one_element_or_none(listed, table, concepts):
    save(*table)
    found = listed("stability a.cxt --extents", "extent", "intent", "generators")
    assert found == [[[*extent], [*intent], str(count)] for extent, intent, count in concepts]


def test_a_full_column_is_in_every_intent_and_follows_from_nothing(listed):
    save("gh", "ab", "XX", "X.")
    assert listed("concepts a.cxt", "intent") == [[["a"]], [["a", "b"]]]
    assert listed("implications a.cxt", "premise", "conclusion") == [[[], "a"]]
    assert listed("basis a.cxt", "premise", "conclusion") == [[[], ["a"]]]


def test_a_full_row_is_the_extent_of_a_stable_bottom(listed):
    save("gh", "ab", "XX", "X.")
    assert [["a", "b"], ["g"], 1] in listed(
        "stability a.cxt --extents", "intent", "extent", "stability"
    )


def test_one_full_row_of_200_items(listed):
    items = list(map(str, range(200)))
    Path("a.dat").write_text(" ".join(items))
    assert listed("concepts a.dat", "extent", "intent") == [[["1"], items]]


def test_a_repeated_item_counts_once(listed):
    Path("a.dat").write_text("a a b\nb\n")
    assert listed("stability a.dat", "intent", "support") == [[["a", "b"], 1], [["b"], 2]]


def test_a_share_is_computed_exactly(listed):
    Path("a.dat").write_text("a\n" * 7 + "b\n" * 18)  # in floating point, 0.28 * 25 > 7
    assert [["a"]] in listed("concepts a.dat --min-support 28%", "intent")
    assert [["a"]] not in listed("concepts a.dat --min-support 28.01%", "intent")


def test_a_fraction_is_no_support(run):
    status, output, message = run("concepts karate --min-support 0.3")
    assert (status, output) == (2, "")
    assert "30%" in message


@pytest.mark.parametrize("command", ["implications", "basis"])
def test_no_implications(listed, command):
    save("ghi", "abc", ".XX", "X.X", "XX.")
    assert listed(f"{command} a.cxt", "premise") == []


@pytest.mark.parametrize("cell", ["no", "false", "0", "-"])
def test_a_denial_is_no_cross(tmp_path, cell):
    (tmp_path / "a.csv").write_text(f"name,a,b\ng,X,{cell}\nh,{cell},X\n")
    assert read(tmp_path / "a.csv") == Context.from_rows({"g": "a", "h": "b"})


def test_namesakes_are_told_apart(listed):
    save("gg", "aa", "X.", ".X")
    assert listed("concepts a.cxt", "extent", "intent") == [
        [[], ["a", "a (2)"]],
        [["g"], ["a"]],
        [["g", "g (2)"], []],
        [["g (2)"], ["a (2)"]],
    ]


def test_what_is_written_reads_back_or_is_refused(run):
    save("gh", "ab", "X.", "..")
    assert run("convert a.cxt b.cex") == (0, "", "")
    assert read("b.cex") == read("a.cxt")
    assert run("convert a.cxt b.tuples")[0] == 2
    assert not Path("b.tuples").exists()
