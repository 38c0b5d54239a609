"""The command `convert`, and the formats of other tools."""

from pathlib import Path

import networkx as nx
import pytest

from solver_fca.contexts import Context
from solver_fca.contexts.examples import example
from solver_fca.errors import FormatError
from solver_fca.formats import read, write

OWL = Context.from_rows({"owl": ["swims", "flies"], "eel": ["swims"]}, ["flies", "swims"])
CEX = """<ConceptualSystem><Contexts><Context Identifier="0" Type="Binary"><Attributes>
<Attribute Identifier="7"><Name>flies</Name></Attribute>
<Attribute Identifier="0"><Name> sw&#105;ms </Name></Attribute></Attributes><Objects>
<Object><Name>owl</Name><Intent><HasAttribute AttributeIdentifier="0"/>
<HasAttribute AttributeIdentifier="7"/></Intent></Object>
<Object><Name>eel</Name><Intent><HasAttribute AttributeIdentifier="0"/></Intent></Object>
</Objects></Context></Contexts><Lattices><Object/></Lattices></ConceptualSystem>"""
SLF = "[Lattice]\n2\n2\n[Objects]\nowl\neel\n[Attributes]\nflies\nswims\n[relation]\n1 1 \n0 1 \n"
TEXTS = {"a.cex": CEX, "a.slf": SLF}


@pytest.fixture
def run(run):
    for name, text in TEXTS.items():
        Path(name).write_text(text)
    return run


@pytest.mark.parametrize("name", TEXTS)
def test_conexp_and_galicia(tmp_path, name):
    (tmp_path / name).write_bytes(TEXTS[name].replace("\n", " \r\n\r\n").encode("utf-8-sig"))
    assert read(tmp_path / name) == OWL


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("a.cex", '"7"/>', '"8"/>', "line 5: no attribute has the identifier '8'"),
        ("a.cex", '"7">', '"0">', "line 3: a second attribute"),
        ("a.cex", "<Name>eel</Name>", "", "line 6: the <Object> needs one <Name>"),
        ("a.cex", "eel", "<b>eel</b>", "line 6: <b> has no place"),
        ("a.cex", "Intent>", "Extent>", "line 4: <HasAttribute> has no place"),
        ("a.cex", "</Contexts>", "<Context/></Contexts>", "line 7: a second context"),
        ("a.cex", "Binary", "Fuzzy", "Fuzzy"),
        ("a.cex", "<Conc", '<!DOCTYPE a [<!ENTITY b "c">]><Conc', "entity"),
        ("a.cex", "ConceptualSystem", "graphml", "--read-as graph"),
        ("a.slf", "eel\n", "", "line 6: expected 2 objects"),
        ("a.slf", "0 1", "0 2", "line 12: '2'"),
        ("a.slf", "0 1", "0", "line 12: the row has 1 cells"),
        ("a.slf", "0 1", "", "line 10: 1 rows"),
        ("a.slf", "[Lattice]", "B", "--read-as"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(tmp_path, name, old, new, cause):
    (tmp_path / name).write_text(TEXTS[name].replace(old, new))
    with pytest.raises(FormatError, match=cause):
        read(tmp_path / name)


def test_standard_output(run):
    assert run("convert a.cex - --write-as slf") == (0, SLF, "")


def test_names_are_dropped_on_request(run):
    Path("b.tuples").write_text('# order of axis 2: ["x", "y"]\ng\ty\nh\tx\nh\ty\n')
    assert run("convert b.tuples - --write-as transactions --drop-names") == (0, "2\n2 1\n", "")
    assert run("convert karate k.mtx --drop-names") == (0, "", "")
    assert read("k.mtx").rows == example("karate").rows


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a.slf ./a.slf", "overwrite"),
        ("a.slf a.cex --write-as transactions", "--drop-names"),
        ("a.slf b.gml", "same names"),
        ("a.slf b.gml --drop-names", "symmetric"),
        ("karate b.mtx", "--drop-names"),
        ("a.slf -", "--write-as"),
        ("a.slf b.txt", "--write-as"),
        ("a.cex a.slf --read-as cxt", "--read-as"),
    ],
)
def test_a_refusal_touches_nothing(run, line, cause):
    status, output, message = run(f"convert {line}")
    assert (status, output, message.count("\n")) == (2, "", 1)
    assert cause in message
    assert {path.name: path.read_text() for path in Path().iterdir()} == TEXTS


@pytest.mark.parametrize("cells", [[[1], [0]], [[1, 0]]])
def test_transactions_never_lose_an_empty_row_or_column(run, cells):
    write(Context.from_array(cells), "b.cxt")
    assert "'2', which has no cross" in run("convert b.cxt b.dat --drop-names")[2]


@pytest.mark.parametrize(
    ("name", "reader"),
    [("k.gml", nx.read_gml), ("k.graphml", nx.read_graphml), ("k.edges", nx.read_edgelist)],
)
def test_networkx_reads_our_graphs(run, name, reader):
    assert run(f"convert karate {name}") == (0, "", "")
    expected = {frozenset(map(str, edge)) for edge in nx.karate_club_graph().edges}
    assert set(map(frozenset, reader(name).edges)) == expected
    assert read(name) == example("karate")


@pytest.mark.parametrize(
    "command", ["stability a.slf --concepts", "crosscheck a.slf --partial --against"]
)
def test_records_in_another_encoding_get_advice_that_works(run, command):
    Path("b.csv").write_text("intent,stability\nswims,0.5\n", "utf-16")
    assert "save the file as UTF-8" in run(f"{command} b.csv")[2]
    Path("b.csv").write_text("intent,stability\nswims,0.5\n", "utf-8")
    assert run(f"{command} b.csv")[0] == 0


@pytest.mark.parametrize("text", ["e\u0301\n", "intent\ne\u0301\n"])
def test_a_listed_intent_may_have_decomposed_accents(run, text):
    Path("b.dat").write_text("é\nb\n", "utf-8")
    Path("b.txt").write_text(text, "utf-8")
    assert run("stability b.dat --concepts b.txt --format csv")[1].split()[1].startswith("é,1,")
