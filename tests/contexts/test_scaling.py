import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from solver_fca import InputError, concept_stability, count_concepts, draw, read, scale_rows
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
        ([10, 2, 9], "ordinal", {"v>=9": [0, 2], "v>=10": [0]}),
        ([1, None, 2], "ordinal", {"v>=1": [0, 2], "v>=2": [2]}),
        (["1,5", "1,234", "1,50"], "ordinal", {"v>=1.5": [0, 2]}),
        (["1,234.5", "999"], "ordinal", {"v>=1234.5": [0]}),
        (["1.234", "2"], "ordinal", {"v>=2": [1]}),
        (["5 %", "12 %"], "ordinal", {"v>=12": [1]}),
        (["007", "010"], None, {"v=007": [0], "v=010": [1]}),
        ([0, 1, None, True], "boolean", {"v": [1, 3]}),
        (["x", "y"], None, {"v=x": [0], "v=y": [1]}),
        (["31.01.2024", "01.02.2024"], "ordinal", {"v>=2024-02-01": [1]}),
        (["2 Nov 2023", "Jan 15, 2024"], "ordinal", {"v>=2024-01-15": [1]}),
        ([0, 1], "nominal", {"v=0": [0], "v=1": [1]}),
        ([5, 18, 70], "ordinal:65:18", {"v>=18": [1, 2], "v>=65": [2]}),
        (["L", "S", "M"], "ordinal:S:M:L", {"v>=M": [0, 2], "v>=L": [0]}),
        ([1, 2], "drop", {}),
        ([10, 2, None], None, {"v>=10": [0], "v<10": [1]}),
        ([7, None], None, {}),
        ([5, 18], "interordinal:18:65", {"v>=18": [1], "v>=65": [], "v<18": [0], "v<65": [0, 1]}),
        (["L", "S"], "interordinal:S:L", {"v>=L": [0], "v<L": [1]}),
        ([0, 1, None, True], None, {"v": [1, 3], "not v": [0]}),
        (["X", ""], None, {"v": [0]}),
        (["X", ""], "dichotomic", {"v": [0], "not v": [1]}),
        (["NA", "DE"], None, {"v=NA": [0], "v=DE": [1]}),
        (["-", "+"], None, {"v=-": [0], "v=+": [1]}),
        (
            ["2024-05-01T01:00+02:00", "2024-04-30T23:30Z"],
            "ordinal",
            {"v>=2024-04-30 23:30:00": [1]},
        ),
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
    assert extents(context) == {
        "height>=2": [1],
        "height<2": [0],
        "weight>=70": [1],
        "weight<70": [0],
        "eye_colour=blue": [0],
    }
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


@given(st.lists(st.none() | st.integers(2, 50), min_size=1, max_size=60))
def test_an_interordinal_threshold_parts_the_known_values(values):
    found = column(values)
    known = [at for at, value in enumerate(values) if value is not None]
    for name in filter(lambda name: ">=" in name, found):
        least = int(name.removeprefix("v>="))
        assert found[name] == [at for at in known if values[at] >= least] != known
        assert found[f"v<{least}"] == [at for at in known if values[at] < least]


def test_every_value_as_a_threshold_gives_the_interval_patterns():
    points = [(5, 7, 6), (6, 8, 4), (4, 8, 5), (4, 9, 8), (5, 8, 5), *[(5, 8, 5)] * 9]
    rows = [dict(zip("abc", point, strict=True)) for point in points]
    assert count_concepts(scale_rows(rows, dict.fromkeys("abc", "interordinal:all"))) == 18 + 1


def test_tables_and_pictures_show_intervals_and_records_keep_names():
    rows = {at: {"age": age, "deck": at // 2} for at, age in enumerate([9, 20, 30, 40, 50, 60])}
    context = scale_rows(rows, {"age": "interordinal:18:45:55", "deck": "interordinal"})
    table = concept_stability(context, attributes=["age ≥ 18", "age<45", "deck>=1"])
    assert repr(table).endswith("18 ≤ age < 45, deck = 1")
    assert table[0].intent == ("age>=18", "age<45", "age<55", "deck>=1", "deck<2")
    assert "age ≥ 55" in draw(context).render("svg").decode()


def test_a_rule_under_the_header_is_no_object(tmp_path):
    (path := tmp_path / "a.csv").write_text("id,age\n,-\n7,30\n9,40\n")
    assert read(path, scale=True).objects == ["7", "9"]


def test_pairs_of_codes_are_not_taken_for_decimal_numbers():
    pairs = ["1,2", "2,3", "1,3"]
    with pytest.raises(InputError, match="one number or a list of two"):
        column(pairs)
    assert sorted(column(pairs, "list").values()) == [[0, 1], [0, 2], [1, 2]]
    assert column(pairs, "ordinal") == {"v>=1.3": [1, 2], "v>=2.3": [1]}
    assert column(["4,5", "5,0", "3,5"])["v>=5"] == [1]
