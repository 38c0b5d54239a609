"""Diagrams against the definitions of the order and of reduced labels, and against geometry."""

import math
import random
import subprocess
import sys
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

import solver_fca as fca
from solver_fca.cli import main
from solver_fca.drawing.layout import CLEARANCE
from solver_fca.drawing.scene import Box

NAMES = ["<b>", '"q"', "$x^$", "</script>", "a\\N", "Ж漢", "{a|b}", "&lt;", "bell\a"]


def diagonal(names):
    return fca.Context.from_rows({name: [name] for name in names})


def sample(seed):
    rng = random.Random(seed)
    names = [f"{at}{'w' * rng.randrange(30)}" for at in range(rng.randint(1, 8))]
    rows = [[name for name in names if rng.random() < 0.5] for _ in range(rng.randint(1, 14))]
    return fca.draw(fca.Context.from_rows(rows, names), top=rng.choice([None, 4, 15]))


@pytest.fixture(scope="module", params=[*range(30), "karate"])
def diagram(request):
    return fca.draw(fca.example("karate")) if request.param == "karate" else sample(request.param)


def test_edges_are_the_covers_among_the_concepts_shown(diagram):
    extents = [set(row.extent) for row in diagram.concepts]
    assert set(diagram.edges) == {
        (i, j)
        for i, upper in enumerate(extents)
        for j, lower in enumerate(extents)
        if lower < upper and not any(lower < other < upper for other in extents)
    }


def test_reduced_labels_give_back_each_concept(diagram):
    poset, concepts = diagram.scene.poset, diagram.concepts.concepts
    intents = list(map(set, concepts.intents.tolist()))
    attributes, objects = poset.own_attributes(), poset.own_objects()
    for intent, extent in zip(intents, concepts.extents.tolist(), strict=True):
        above = [m for at, other in enumerate(intents) if other <= intent for m in attributes[at]]
        below = [g for at, other in enumerate(intents) if other >= intent for g in objects[at]]
        assert (set(above), set(below)) == (intent, set(extent))
    if poset.is_whole:
        assert (sum(map(len, objects)), sum(map(len, attributes))) == concepts.context.shape


def distance(point, start, end):
    p, a, b = (complex(*xy) for xy in (point, start, end))
    return abs(a + min(max(((p - a) / (b - a)).real, 0), 1) * (b - a) - p)


def test_edges_descend_and_keep_clear_of_other_nodes(diagram):
    layout = diagram.scene.layout
    for edge, path in zip(diagram.edges, layout.paths, strict=True):
        assert [path[0], path[-1]] == [layout.centres[end] for end in edge]
        others = [centre for at, centre in enumerate(layout.centres) if at not in edge]
        for start, end in pairwise(path):
            assert start[1] < end[1]
            nearest = min((distance(centre, start, end) for centre in others), default=math.inf)
            assert nearest > CLEARANCE - 1e-6


def test_labels_do_not_collide(diagram):
    shapes = [shape for node in diagram.scene.nodes for shape in node.shapes()]
    for a, b in combinations([shape for shape in shapes if isinstance(shape, Box)], 2):
        assert (
            a.x + a.width < b.x
            or b.x + b.width < a.x
            or a.y + a.height < b.y
            or b.y + b.height < a.y
        )


def crossings(diagram):
    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    segments = [segment for path in diagram.scene.layout.paths for segment in pairwise(path)]
    return sum(
        side(a, b, c) * side(a, b, d) < -1e-6 and side(c, d, a) * side(c, d, b) < -1e-6
        for (a, b), (c, d) in combinations(segments, 2)
    )


@pytest.mark.parametrize("depth", [4, 6])
def test_a_tree_has_no_crossings(depth):
    leaves = [f"{n:0{depth}b}" for n in random.Random(1).sample(range(2**depth), 2**depth)]
    rows = [[f"x{leaf[:length]}" for length in range(1, depth + 1)] for leaf in leaves]
    assert crossings(fca.draw(fca.Context.from_rows(rows))) == 0


@pytest.mark.parametrize("seed", range(6))
def test_a_lattice_of_dimension_two_has_no_crossings(seed):
    places = random.Random(seed).sample(range(6 + 2 * seed), 6 + 2 * seed)
    order = [
        [g <= m and places[g] <= places[m] for m in range(len(places))] for g in range(len(places))
    ]
    assert crossings(fca.draw(fca.Context.from_array(order))) == 0


@pytest.mark.parametrize(("name", "most"), [("living-beings", 5), ("davis", 153)])
def test_straight_edges_cross_no_more_than_dimdraws(name, most):
    diagram = fca.draw(fca.example(name))
    assert {len(path) for path in diagram.scene.layout.paths} == {2} and crossings(diagram) <= most


@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_cube_has_one_direction_for_each_attribute(size):
    paths = fca.draw(fca.generate("contranominal", size).contexts[0]).scene.layout.paths
    assert len({(round(b[0] - a[0]), round(b[1] - a[1])) for a, b in paths}) == size


def test_selections_and_the_plain_diagram():
    karate = fca.example("karate")
    iceberg = fca.draw(karate, min_support=6, plain=True)
    assert len(iceberg.concepts) == fca.count_concepts(karate, min_support=6)
    assert b"stability" not in iceberg.render("svg") + iceberg.render("dot")
    assert (
        repr(fca.draw(karate, concepts=[["0"], ["33"], []]))
        == "<Diagram. 3 selected concepts of karate>"
    )
    part = fca.draw(karate, top=5, containing=["33"])
    assert all("33" in row.intent for row in part.concepts) and "among those selected" in repr(part)
    with pytest.raises(fca.InputError, match="nothing to draw"):
        fca.draw(karate, min_support=35)


def test_tikz_escapes_names():
    text = fca.draw(fca.Context.from_rows({"50%_{x}": ["\\input", "a<b"]})).render("tex").decode()
    assert r"50\%\_\{x\}" in text and r"\textbackslash{}input, a$<$b" in text


def test_a_huge_lattice_is_drawn_in_part_and_says_so():
    # Beside 2^40 concepts with one generator each, every pet has nine equal objects.
    context = fca.Context.from_rows([[m for m in range(40) if m != g] for g in range(40)])
    pets = fca.Context.from_rows(context.rows.tolist() + [[f"pet {n}"] for n in range(40)] * 9)
    diagram = fca.draw(pets, time_limit=30)
    assert [row.support for row in diagram.concepts] == [400] + [9] * 29
    assert "too many to read" in diagram.scene.caption
    assert "30 most stable" in diagram.render("svg").decode()


def test_the_threshold():
    assert len(fca.draw(diagonal(range(148))).concepts) == 150
    assert len(fca.draw(diagonal(range(149))).concepts) == 30


def test_stabilities_that_round_to_one_still_differ_in_colour():
    scene = fca.draw(fca.Context.from_rows(["a"] * 70 + ["b"] * 200)).scene
    assert "colour shows log-stability" in scene.caption
    assert len({node.fill for node in scene.nodes}) >= 3
    assert "shortened" in scene.caption


def test_names_stay_text():
    diagram = fca.draw(diagonal(NAMES))
    texts = {element.text for element in ElementTree.fromstring(diagram._repr_svg_()).iter()}
    assert texts >= {*NAMES[:-1], r"'bell\x07'"}
    dot = diagram.render("dot").decode()
    for spelling in r"\<b\>", r"\"q\"", r"a\\N", r"\{a\|b\}", "&amp;lt;":
        assert f'label="{{{spelling}|{spelling}}}"' in dot


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("names", [NAMES, ["one"], []])
@pytest.mark.parametrize(
    ("kind", "start"),
    {
        "svg": b"<svg",
        "dot": b"digraph",
        "html": b"<!doc",
        "PNG": b"\x89PNG",
        "pdf": b"%PDF",
    }.items(),
)
def test_each_kind_is_written_quietly_and_repeatably(names, kind, start, tmp_path, caplog):
    if kind in ("PNG", "pdf"):
        pytest.importorskip("matplotlib")
    fca.draw(diagonal(names), path := tmp_path / f"picture.{kind}")
    assert path.read_bytes().startswith(start)
    assert path.read_bytes() == fca.draw(diagonal(names)).render(kind.lower())
    assert not caplog.records


def test_svg_is_the_same_in_another_process_and_needs_no_matplotlib():
    script = (
        "import sys; sys.modules['matplotlib'] = None; import solver_fca as fca;"
        "sys.stdout.buffer.write(fca.draw(fca.example('karate'), jobs=1).render('svg'))"
    )
    output = subprocess.check_output([sys.executable, "-c", script])
    assert output == fca.draw(fca.example("karate")).render("svg")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("karate", "--output"),
        ("karate -o out.gif", ".html"),
        ("karate -o old.svg --top 0", "at least 1"),
        ("karate -o old.svg --top 501", "at most 500"),
        ("missing.dat -o old.svg", "missing.dat"),
        ("old.svg --read-as transactions -o old.svg", "overwrite"),
    ],
)
def test_a_refusal_touches_nothing(line, cause, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.svg").write_text("old")
    assert main(["draw", *line.split()]) == 2
    assert cause in capfd.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.svg": "old"}
