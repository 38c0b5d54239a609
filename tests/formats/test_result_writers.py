"""The output formats, read back by the standard library's parsers."""

import csv
import io
import json
import math
import re
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver_fca as fca
from solver_fca.core.axis import Axis
from solver_fca.core.columns import Field, NameSets
from solver_fca.core.integer_column import Integers
from solver_fca.core.listing import CHUNK_ROWS, Listing
from solver_fca.core.sets import Sets
from solver_fca.formats.results import WRITERS


@dataclass(frozen=True)
class Columns(Listing):
    columns: dict

    def __len__(self):
        first = next(iter(self.columns.values()))
        return len(first.sets if isinstance(first, NameSets) else first)

    def take(self, positions):
        return Columns(
            {
                name: NameSets(c.sets.take(positions), c.axis)
                if isinstance(c, NameSets)
                else c.take(positions)
                for name, c in self.columns.items()
            }
        )

    def fields(self):
        return [Field(*pair) for pair in self.columns.items()]

    def _rows(self):
        raise AssertionError("writers work on columns")


def lists(names, sets):
    return NameSets(Sets.of(sets), Axis(names))


def written(format, *batches, width=None):
    writer = WRITERS[format](width)
    return "".join(text for text, _ in writer.listings(map(Columns, batches))), writer.note


def names_in(cell):
    names = [""]
    for escaped, plain in re.findall(r"\\(.?)|(.)", cell, re.DOTALL):
        if plain == "|":
            names.append("")
        else:
            names[-1] += escaped + plain
    return names if cell else []


NAMES = st.lists(
    st.text('ab|\\,;"\n\r\t =+-@é語\x1b', max_size=3) | st.text(max_size=40),
    unique=True,
    max_size=6,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(NAMES)
def test_any_names_are_recovered_and_stay_text(names):
    sets = [[], *([at] for at in range(len(names))), range(len(names))]
    expected = [[names[at] for at in members] for members in sets]
    batch = {"intent": lists(names, sets), "support": np.arange(len(sets))}

    records = written("jsonl", batch)[0].split("\n")[:-1]
    assert [json.loads(line)["intent"] for line in records] == expected

    cells = [row["intent"] for row in csv.DictReader(io.StringIO(written("csv", batch)[0], ""))]
    assert list(map(names_in, cells)) == expected
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)

    table = written("table", batch)[0].split("\n")[:-1]
    assert len(table) == len(sets) + 1
    assert all(map(str.isprintable, table))


STABILITIES = {
    "intent": lists("abc", [[0, 1, 2], [1], []]),
    "generators": Integers.of([1, 2**20000 - 1, 3]),
    "stability": np.array([1.0, 1.0, 0.75]),
    "log_stability": np.array([math.inf, 20000.0, 2.0]),
}


def test_records_hold_exact_counts_and_no_infinity():
    records = list(map(json.loads, written("jsonl", STABILITIES)[0].splitlines()))
    rows = list(csv.DictReader(written("csv", STABILITIES)[0].splitlines()))
    assert [record["log_stability"] for record in records] == [None, 20000.0, 2.0]
    assert [row["log_stability"] for row in rows] == ["", "20000.0", "2.0"]
    assert records[1]["generators"] == rows[1]["generators"] == str(Decimal(2**20000 - 1))


def test_table_tells_a_rounded_one_from_an_exact_one():
    writer = WRITERS["table"](None)
    table = fca.concept_stability(fca.Context.from_rows(["a"] * 20000 + ["b"] * 2)).ranked()
    assert "".join(text for text, _ in writer.listings([table[[0, 1, 3]]])).splitlines() == [
        "support  stability  log_stability  intent",
        "      0          1            inf  a, b",
        "  20000  >0.999999   20000.000000  a",
        "  20002   0.750000       2.000000  ∅",
    ]


def test_table_gives_the_room_to_what_informs():
    table = fca.concept_stability(fca.Context.from_rows(["a"] * 200 + ["b"] * 100), top=2)
    assert repr(table).split("\n")[1].split() == ["support", "log_stability", "intent"]
    premise, conclusion = lists(range(20), [range(20)]), lists("x", [[0]])
    assert (
        "more" not in written("table", {"premise": premise, "conclusion": conclusion}, width=100)[0]
    )


def test_table_says_how_many_names_it_leaves_out():
    text, note = written("table", {"extent": lists(range(300), [range(300)])}, width=40)
    line = text.splitlines()[1]
    shown, hidden = re.fullmatch(r"(.*), … \+(\d+) more", line).groups()
    assert shown.split(", ") == [str(n) for n in range(300 - int(hidden))]
    assert 30 < len(line) <= 40
    assert note


def test_table_aligns_wide_characters():
    batch = {"extent": lists(["日本", "abcd"], [[0], [1]]), "intent": lists("x", [[0], [0]])}
    assert written("table", batch) == ("extent  intent\n日本    x\nabcd    x\n", None)


@pytest.mark.parametrize(("format", "headers"), [("table", 1), ("csv", 1), ("jsonl", 0)])
@pytest.mark.parametrize("sizes", [[0], [0, 2, 0, CHUNK_ROWS + 1]])
def test_batches_share_one_header(format, headers, sizes):
    batches = [{"intent": lists("a", [[0]] * n), "support": np.arange(n)} for n in sizes]
    assert len(written(format, *batches)[0].splitlines()) == headers + sum(sizes)
