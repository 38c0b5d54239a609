"""Data that is in no format of FCA: orders, baskets, two-mode networks and other tools' files."""

import json
import shlex
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import solver_fca as fca

BASKETS = [["pen", "ink", "pad"], ["pen", "pad"], ["ink", "cap", "pad"], ["pen", "ink"], ["cap"]]
SHOP = fca.Context.from_rows(BASKETS)
ORDERS = [(sale, item, len(row)) for sale, row in enumerate(BASKETS, 1) for item in row]
LONG = "sale_id,item,price\n" + "".join(f"{s},{i},{p}.5\n" for s, i, p in ORDERS)


@pytest.fixture
def read(tmp_path):
    def read(name, text, **options):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return fca.read(tmp_path / name, **options)

    return read


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        LONG,
        LONG.replace(",", ";").replace(".", ","),
        "Sales in May\n\n" + LONG.replace("\n", "\n,,\n"),
        LONG.replace("pen", ' "pen" ').replace("sale_id", "Sale_ID"),
        LONG.replace("2,pen", "2,PEN"),
        LONG + LONG + "Total,11,31\n",
        LONG + "1,pen,3.5\nTotal,,31\n",
        "".join(f",{line}\n" for line in LONG.splitlines()),
    ],
)
@pytest.mark.parametrize("axes", [["sale_id", "item"], [1, "2"]])
def test_two_columns_of_a_long_table(read, text, axes):
    assert read("sales.csv", text, axes=axes) == SHOP


def test_every_source_of_rows_takes_axes_and_conditions(read, tmp_path):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(ORDERS, columns=["sale", "item", "size"])
    frame.to_excel(tmp_path / "sales.xlsx", index=False)
    fca.write(fca.PolyadicContext.from_tuples(ORDERS), tmp_path / "sales.json")
    sources = [
        lambda **o: fca.Context.from_dataframe(frame, **o),
        lambda **o: fca.read(tmp_path / "sales.xlsx", **o),
        lambda **o: fca.read(tmp_path / "sales.json", **o),
        lambda **o: read("sales.triples", lines(ORDERS, "\t"), **o),
        lambda **o: read("sales.csv", frame.to_csv(index=False), **o),
    ]
    small = fca.Context.from_rows({"2": BASKETS[1], "4": BASKETS[3], "5": BASKETS[4]})
    for source in sources:
        assert source(axes=[1, 2]) == SHOP
        assert source(axes=[2, 1]) == SHOP.transpose()
        assert source(axes=[1, 2], where={3: [1, 2]}) == small
        assert source(axes=[1, 2, 3]) == fca.PolyadicContext.from_tuples(ORDERS)


def test_a_row_without_an_item_is_left_out_aloud(read):
    context = read("sales.csv", LONG + "6,NA,1\n7,,1\n", axes=[1, 2])
    assert context == SHOP and "left out: 2" in context.origin["warning"]


def test_conditions_also_choose_objects(read):
    text = "name,town,age\nann,Ulm,3\nbo,Pau,5\ncy,ulm,9\n"
    assert read("people.csv", text, scale=True, where={"town": "Ulm"}).objects == ["ann", "cy"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (LONG, {"axes": ["sale_id", "itme"]}, "the nearest: 'item'"),
        (LONG, {"axes": ["item"]}, "two or more"),
        (LONG, {"axes": [1, 2], "scale": True}, "--scale does not apply"),
        (LONG, {"axes": [1, 2], "where": {"item": "pne"}}, "no row has 'pne'"),
        (LONG + "6,pen, red,1\n", {"axes": [1, 2]}, "line 13.*4 fields"),
        ("sale,item\n1,pen\n,ink\n2,pad\n", {"axes": ["sale", "item"]}, "line 3.*row above"),
        ("a,b\nAnn,x\n,y\nBo,x\nAnn,z\n,x\nBo,y\n", {"axes": ["a", "b"]}, "row above"),
        ("tool,shop\npen,Ulm\nink,Pau\n", {"axes": [1, 2]}, "may be a header"),
    ],
)
def test_doubtful_long_tables_are_refused(read, text, options, message):
    with pytest.raises(fca.InputError, match=message):
        read("sales.csv", text, **options)


PADDED = lines([*row, "NA", "NA"][:3] for row in BASKETS)
QUOTED = lines([f'"{",".join(row)}"'] for row in BASKETS)
LISTED = "TID,items\n" + lines([n, f'"{", ".join(row)}"'] for n, row in enumerate(BASKETS, 1))
NUMBERED = "Item 1,Item 2,Item 3\n" + PADDED.replace("NA", "")
FILLED = [[*row, "", ""][:3] for row in BASKETS]
WIDE = [
    lines([range(3), *FILLED]),
    lines([["order", "item1", "item2", "item3"], *([n, *row] for n, row in enumerate(FILLED))]),
    "Item(s),Item 1,Item 2,Item 3\n" + lines([3 - row.count(""), *row] for row in FILLED),
]
TRUTHS = lines([SHOP.attributes, *SHOP.to_array().tolist()])
BITS = lines(SHOP.to_array().astype(int).tolist(), " ")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("a.csv", text) for text in (LONG, PADDED, QUOTED, LISTED, NUMBERED, *WIDE)),
        *(("a.dat", text) for text in (PADDED, QUOTED, LISTED, NUMBERED, BITS, TRUTHS, *WIDE)),
    ],
)
def test_following_the_advice_gives_the_right_context(run, name, text):
    Path(name).write_text(text)
    options = []
    for _ in range(3):
        status, _, errors = run(f"convert {name} out.json {shlex.join(options)}")
        if not status:
            break
        advice = errors.partition("; give ")[2]
        options += shlex.split(advice.partition(" if ")[0].partition(" to skip")[0])
    assert fca.read("out.json").rows == SHOP.rows


@pytest.mark.parametrize("cell", ["{}", "[{}]", "{{{}}}"])
@pytest.mark.parametrize("separator", [",", "; ", "|"])
def test_a_list_in_one_cell(cell, separator):
    rows = [{"items": cell.format(separator.join(row))} for row in BASKETS]
    assert fca.scale_rows(rows) == fca.scale_rows([{"items": row} for row in BASKETS]) == SHOP


def test_a_title_above_the_header_of_baskets(read):
    assert read("a.dat", "Sales,May\n\n" + NUMBERED, header=True) == SHOP


def test_names_with_commas_are_no_lists(read):
    context = read("a.csv", 'id,town\n1,"Ulm, DE"\n2,"Pau, FR"\n3,"Bonn, DE"\n', scale=True)
    assert context.attributes[0] == "town=Ulm, DE"


def test_spmf_metadata_names_the_items(read, tmp_path):
    context = read("a.dat", "@CONVERTED_FROM_TEXT\n@ITEM=7=pen\n@ITEM=8=red ink\n#note\n7 8\n\n7\n")
    assert context == fca.Context.from_rows([["pen", "red ink"], ["pen"]])
    assert context.origin["blank lines"] == "1 dropped"
    (tmp_path / "closed").write_text('@SOURCE="SPMF"\n7 8 #SUP: 1\n')
    assert fca.concept_stability(context, concepts=tmp_path / "closed")[0].support == 1
    assert read("a.dat", "#a #b\n@c #a\n").attributes == ["#a", "#b", "@c"]


@pytest.mark.parametrize("read_as", ["table", "transactions", "tuples", "graph", "cxt"])
@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("@relation r\n@attribute a {t}\n@data\nt\n", "ARFF"),
        ("fox:runs;hunts\nhen:\nbee:flies\n", "object-attribute list"),
        ("4 5 -1 6 -1 -2\n", "sequences"),
        ("4 5:8:3 5\n4:2:2\n", "utilities"),
    ],
)
def test_a_known_format_that_is_not_read_is_named(read, read_as, text, named):
    with pytest.raises(fca.FormatError, match=named):
        read("a.txt", text, read_as=read_as)


def test_empty_rows_and_amounts_in_a_table_without_names(read):
    for text in "a,b\n1,\n,1\n,\n", "a,b\n,\n1,\n0,\n":
        with pytest.raises(fca.FormatError, match="write 0"):
            read("a.csv", text)
    assert read("a.csv", "a,b\n1,\n,1\n0,\n").shape == (3, 2)
    with pytest.raises(fca.FormatError, match="line 2: '3'"):
        read("a.csv", "a,b\n3,1\n1,0\n0,1\n")


MEETINGS = fca.Context.from_rows([["1"], ["1", "2"], ["2"]])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.edges", "% bip posweighted\n% 4 3 2\n1 1 5\n2 1 1\n2 2 1\n3 2 9\n"),
        ("a.mtx", "%%MatrixMarket matrix coordinate pattern general\n3 2 4\n1 1\n2 1\n2 2\n3 2\n"),
        ("a.mtx", "%%MatrixMarket matrix array unsigned-integer general\n3 2\n1\n1\n0\n0\n1\n1\n"),
        ("a.net", '*Vertices 5 3\n4 "1"\n5 2 0.1\n*Edges\n1 4\n4 2\n*Arcslist\n5 2 3\n'),
        ("a.net", "*Network n\n*Vertices 5 3\n4 1\n5 2\n*Matrix\n1 0\n2 1\n0 1\n"),
    ],
)
def test_two_mode_files(read, name, text):
    assert read(name, text) == MEETINGS


def test_a_graph_that_declares_two_sets(tmp_path):
    graph = nx.davis_southern_women_graph()
    context, whole = fca.Context.from_graph(graph), fca.Context.from_graph(graph, one_mode=True)
    assert (context.shape, fca.count_concepts(context), whole.shape) == ((18, 14), 65, (32, 32))
    graph.graph.clear()
    for suffix, write in ("gml", nx.write_gml), ("graphml", nx.write_graphml):
        write(graph, path := tmp_path / f"davis.{suffix}")
        assert (fca.read(path), fca.read(path, one_mode=True)) == (context, whole)
    graph.add_edge("E1", "E2")
    with pytest.raises(fca.InputError, match=r"'E1' and 'E2'.*--one-mode"):
        fca.Context.from_graph(graph)


def test_pajek_as_networkx_writes_it_and_as_we_do(tmp_path):
    nx.write_pajek(nx.Graph(nx.karate_club_graph().edges), tmp_path / "theirs.net")
    fca.write(karate := fca.example("karate"), tmp_path / "ours.net")
    assert fca.read(tmp_path / "ours.net") == karate
    assert fca.count_concepts(fca.read(tmp_path / "theirs.net")) == 136


def test_graphml_with_a_group_and_its_own_encoding(read):
    text = """<?xml version="1.0" encoding="ISO-8859-1"?><graphml><graph>
    <node id="team"><graph><node id="Zoë"/><node id="Bo"/></graph></node></graph></graphml>"""
    assert read("a.graphml", text.encode("latin1")).objects == ["Zoë", "Bo"]


@pytest.mark.parametrize(
    "content",
    [
        {"objects": [1, 2], "attributes": ["a", "b"], "incidence": [[1, "a"], [1, "b"]]},
        {
            "attributes": ["a", "b"],
            "adjacency-list": [
                {"object": 1, "attributes": ["b", "a"]},
                {"object": 2, "attributes": []},
            ],
        },
        {"objects": ["1", "2"], "properties": ["a", "b"], "context": [[0, 1], []]},
        [
            {"ObjNames": ["1", "2"], "Params": {"AttrNames": ["a", "b"]}},
            {"Data": [{"Inds": [0, 1]}, {"Inds": []}]},
        ],
    ],
)
def test_the_json_of_other_libraries(read, content):
    assert read("a.json", json.dumps(content)) == fca.Context.from_rows(["ab", ""])


def test_formulas_that_were_never_computed(tmp_path):
    xlsxwriter = pytest.importorskip("xlsxwriter")
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        for name, cell in ("sums", "=1*1"), ("data", 1):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["name", "a"])
            sheet.write_row(1, 0, ["p", cell])
    assert fca.read(path, sheet="data").crosses == 1
    with pytest.raises(fca.FormatError, match="B2 has no stored value"):
        fca.read(path, sheet="sums")


def test_rows_as_python_brings_them():
    rows = fca.Context.from_rows
    assert rows([[*row, None, float("nan")] for row in BASKETS]) == SHOP
    assert rows([[2, 2.0, np.float32(2)], [3.0]]) == rows([["2"], ["3"]])
    assert rows([[(0, 1)], [(0, 1), (1, 2)], [(1, 2), (0, 1)]]).shape == (3, 2)
    assert fca.scale_rows([{"p": np.float32(0.7)}], {"p": "ordinal:0.7"}).crosses == 1
    assert rows({"p": {"a": True, "b": False}}) == rows({"p": "a"}, attributes="ab")
    for wrong, advice in [
        ([[1, 0, 1], [0, 1, 1]], "from_array"),
        ([[0, 1], [1, 0]], "from_array"),
        (["pen,ink"], "letter by letter"),
        ([[",".join(row)] for row in BASKETS], "split it"),
        ([{"colour": "red"}], "scale_rows"),
    ]:
        with pytest.raises(fca.InputError, match=advice):
            rows(wrong)


def test_arrays_with_missing_cells_and_sparse_ones():
    pd, sparse = pytest.importorskip("pandas"), pytest.importorskip("scipy.sparse")
    expected = fca.Context.from_array([[1, 0], [0, 1]])
    assert fca.Context.from_array(np.ma.array(np.ones((2, 2)), mask=[[0, 1], [1, 0]])) == expected
    assert fca.Context.from_array([[True, pd.NA], [pd.NaT, 1]]) == expected
    assert fca.Context.from_array(sparse.coo_array(([1, 0, 1], ([0, 0, 1], [0, 1, 1])))) == expected
    assert fca.Context.from_array(sparse.eye(10**6)).crosses == 10**6
    with pytest.raises(fca.InputError, match=r"cell \[0, 0\] is 2"):
        fca.Context.from_array(2 * sparse.eye(3))
