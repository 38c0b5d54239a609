import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from solver_fca import InputError, read, scale_rows
from solver_fca.cli.commands.info import info


def extents(context):
    return dict(zip(context.attributes, context.columns.tolist(), strict=True))


def column(values, kind=None):
    rows = {at: {"v": value} for at, value in enumerate(values)}
    return extents(scale_rows(rows, kind and {"v": kind}))


@pytest.mark.parametrize(
    ("values", "kind", "expected"),
    [
        (["red", "Red", "", "blue", "NA"], None, {"v=red": [0, 1], "v=blue": [3]}),
        ([10, 2, 9], None, {"v>=9": [0, 2], "v>=10": [0]}),
        ([1, None, 2], None, {"v>=1": [0, 2], "v>=2": [2]}),
        (["1,5", "1,234", "1,50"], None, {"v>=1.5": [0, 2]}),
        (["1,234.5", "999"], None, {"v>=1234.5": [0]}),
        (["1.234", "2"], None, {"v>=2": [1]}),
        (["5 %", "12 %"], None, {"v>=12": [1]}),
        (["007", "010"], None, {"v=007": [0], "v=010": [1]}),
        ([0, 1, None, True], None, {"v": [1, 3]}),
        (["x", "y"], None, {"v=x": [0], "v=y": [1]}),
        (["31.01.2024", "01.02.2024"], None, {"v>=2024-02-01": [1]}),
        (["2 Nov 2023", "Jan 15, 2024"], None, {"v>=2024-01-15": [1]}),
        ([0, 1], "nominal", {"v=0": [0], "v=1": [1]}),
        ([5, 18, 70], "ordinal:65:18", {"v>=18": [1, 2], "v>=65": [2]}),
        (["L", "S", "M"], "ordinal:S:M:L", {"v>=M": [0, 2], "v>=L": [0]}),
        ([1, 2], "drop", {}),
        ([f"note {n}" for n in range(30)], None, {}),
    ],
)
def test_scales(values, kind, expected):
    assert column(values, kind) == expected


@pytest.mark.parametrize(
    ("values", "kind", "message"),
    [
        (["2", "1,234"], None, "row 2: '1,234'.*decimal comma"),
        (["01/02/2024", "03/01/2024"], None, "day first"),
        ([*range(20), "2O"], None, "row 21: '2O'"),
        (["#DIV/0!", 1.5, 2, 3], None, "row 1: '#DIV/0!'"),
        ([1, 2], "boolean", "'2'"),
        (["S", "XL"], "ordinal:S:M", "'XL'"),
        ([1], "interval", "the choices"),
    ],
)
def test_refusals(values, kind, message):
    with pytest.raises(InputError, match=message):
        column(values, kind)


@given(st.lists(st.none() | st.integers(-50, 50), min_size=1, max_size=60))
def test_an_ordinal_attribute_means_what_it_says(values):
    found = column(values, "ordinal")
    assert len(found) <= 10
    for name, extent in found.items():
        least = int(name.removeprefix("v>="))
        assert extent == [at for at, v in enumerate(values) if v is not None and v >= least]


def test_files(tmp_path):
    path = tmp_path / "people.csv"
    path.write_text(
        "name;height;weight;eye_colour\nNA;1,234;60,5;blue\nBo;2;70;\nSum;3,234;130,5;\n"
    )
    context = read(path, scale=True)
    assert context.objects == ["NA", "Bo"]
    assert extents(context) == {"height>=2": [1], "weight>=70": [1], "eye_colour=blue": [0]}
    assert context.origin["column eye_colour"] == "nominal, 1 value; 1 missing"
    with pytest.raises(InputError, match="no column named 'hight'; the nearest: 'height'"):
        read(path, scale={"hight": "drop"})
    shown = tmp_path / "info.jsonl"
    CliRunner().invoke(info, [str(path), "--column", "height=drop", "-o", str(shown)])
    assert json.loads(shown.read_text())["column_2"] == "height: dropped"


@pytest.mark.parametrize("text", ["5.1,a\n4.9,b\n4.7,b\n", "e,s\np,s\ne,t\n"])
def test_a_first_row_of_values_is_not_taken_for_a_header(tmp_path, text):
    (path := tmp_path / "bare.csv").write_text(text)
    with pytest.raises(InputError, match="--no-header"):
        read(path, scale=True)
    assert len(read(path, scale=True, header=False).objects) == 3
