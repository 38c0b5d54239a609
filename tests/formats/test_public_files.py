"""Files that other tools and people wrote, kept in a folder `files` beside the public data."""

import pytest

from solver_fca.cli import main
from solver_fca.formats import read


@pytest.fixture
def count(data, capfd, monkeypatch):
    if not (data.parent / "files").is_dir():
        pytest.skip("there is no folder named files beside SOLVER_FCA_DATA")
    monkeypatch.chdir(data.parent / "files")
    return lambda line: (main(["count", "concepts", *line.split()]), *capfd.readouterr())


@pytest.mark.parametrize(
    ("name", "shape", "concepts"),
    [
        ("livingbeings_en.cxt", (8, 9), 19),
        ("famous_animals_en.cxt", (5, 6), 13),
        ("planets_en.cxt", (9, 7), 12),
        ("seasoningplanner_de.cxt", (56, 37), 532),
        ("par7.cxt", (15, 15), 15),
        ("par1red.cxt", (0, 0), 1),
        ("zoo.ctx", (101, 43), 4579),
        ("hw3.cxt", (4, 4), 9),
        ("digits.cex", (10, 7), 48),
        ("mytestctx.cex", (3, 3), 5),
        ("ArticleNegationContext.slf", (6, 6), 11),
        ("liveinwater.csv", (8, 9), 19),
        ("vowels.csv", (12, 8), 55),
        ("beverages.csv", (7, 6), 11),
        ("short-header.csv", (4, 4), 4),
    ],
)
def test_read_as_it_is(count, name, shape, concepts):
    assert read(name).shape == shape
    assert count(name) == (0, f"{concepts}\n", "")


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("name-missing.cxt", ", line "),
        ("xml-named.cxt", "--read-as"),
        ("inner-planets.csv", "--read-as tuples"),
        ("digits.tuples", "--header"),
        ("iris.csv", "--scale"),
        ("titanic.csv", "--scale"),
    ],
)
def test_refused_with_advice(count, name, advice):
    status, _, message = count(name)
    assert status == 2
    assert advice in message


@pytest.mark.parametrize(
    ("line", "concepts"),
    [
        ("xml-named.cxt --read-as cex", 1936),
        ("inner-planets.csv --read-as tuples", 4),
        ("digits.tuples --header", 48),
        ("example_PNKRS.data --read-as tuples", 33),
        ("example_PNKRS.data --read-as tuples --solid", 30),
        ("kuznetsov.json", 13),
    ],
)
def test_counted(count, line, concepts):
    assert count(line)[:2] == (0, f"{concepts}\n")
