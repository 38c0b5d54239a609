import gzip
import io
import random
from contextlib import suppress

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver_fca.contexts import Context, PolyadicContext
from solver_fca.contexts.examples import example
from solver_fca.errors import FCAError, FormatError, InputError, MemoryLimitError
from solver_fca.formats import FORMATS, read
from solver_fca.formats.document import Document, Options
from solver_fca.formats.fields import split_at
from solver_fca.runtime.budget import Budget

CXT = "B\n\n2\n3\n\nowl\nbat\nflies\nfeathered\nfurry\nXX.\nX.X\n"
GML = (
    'graph [\nnode [ id 1 label "a" ]\nnode [ id 2 label "b" ]\nnode [ id 3 label "c" ]\n'
    "edge [ source 1 target 2 ]\nedge [ source 3 target 2 ]\n]\n"
)
GRAPHML = (
    '<graphml><graph>\n<edge source="a" target="b"/><edge source="c" target="b"/>\n'
    '<node id="a"/><node id="b"/><node id="c"/></graph></graphml>'
)
BANNER = "%%MatrixMarket matrix coordinate real general\n"
MTX = BANNER + "3 3 3\n1 2 0.5\n3 2 1e-400\n1 3 0.0\n"
ANIMALS = Context.from_rows({"owl": ["flies", "feathered"], "bat": ["flies", "furry"]})
BASKETS = Context.from_rows([["b", "a"], ["c"], ["a", "c"]])
PATH = Context.from_graph(nx.path_graph("abc"))
NUMBERED_PATH = Context.from_graph(nx.path_graph("123"))

TRIPLES = PolyadicContext.from_tuples(["acd", "ace", "bcd", "bce"])
LIKES = Context.from_rows({"Ann Lee": ["jazz", "#x"], "Bob": ["jazz"]})
# Users keep such files for good: this text must stay readable as it stands.
VERSION_1 = """{
  "version": 1,
  "dimensions": [
    ["owl", "eel"],
    ["flies", "furry"]
  ],
  "tuples": [
    ["owl", "flies"]
  ]
}
"""
OWL = Context.from_array([[1, 0], [0, 0]], ["owl", "eel"], ["flies", "furry"])
MINER = (
    '{"objects": ["a", "b"], "attributes": ["c"], "conditions": ["d", "e"],'
    '"relations": [[["d", "e"]], [["e", "d"]]]}'
)

READABLE = [
    ("triples", "a c d\na c e\n\nb c d\nb c e\na c d", TRIPLES),
    ("tuples", "# a, b\na; c; d\na;c;e\n;;\nb;c;d\nb;c;e", TRIPLES),
    ("tuples", "a,b c d,e", TRIPLES),
    ("tuples", "a c d,e\nb c d\nb c e\n", TRIPLES),
    ("tuples", "Ann Lee,jazz\nAnn Lee,#x\nBob,jazz\n", LIKES),
    ("tuples", '"Ann Lee" jazz\n"Ann Lee" #x\nBob jazz\n', LIKES),
    ("tuples", "a, b\tc d\n", Context.from_rows({"a, b": ["c d"]})),
    ("json", VERSION_1, OWL),
    ("json", VERSION_1.replace('"version": 1,', ""), OWL),
    ("json", '{"dimensions": [[1], ["1"]], "tuples": [["1", 1]]}', Context.from_array([[1]])),
    ("json", MINER, TRIPLES),
    ("cxt", CXT, ANIMALS),
    ("ctx", CXT.replace("B\n\n", "B\nAnimals\n").replace("X", "x").strip(), ANIMALS),
    ("cxt", CXT.replace("B\n\n", "B\n1984\n"), ANIMALS),
    ("cxt", "B\n\n1\n1\n1\n1\nX", Context.from_array([[1]])),
    ("cxt", "B\n1\n1\n1\n1\nX", Context.from_array([[1]])),
    ("cxt", "B\n\n0\n0\n\n", Context.from_rows([])),
    ("cxt", "B\n\n1\n0\n\n1\n\n", Context.from_rows([[]])),
    ("dat", "", Context.from_rows([])),
    ("dat", "b a b \n\nc\na  c", BASKETS),
    ("dat", '# baskets, 3\nb, "a"\nc,,\n,,\na,,c\n', BASKETS),
    ("dat", "\xe9\xa0e\u0301", Context.from_rows([["\xe9"]])),
    ("fimi", "sep=;\nb;a\nc\na;c\n", BASKETS),
    ("dat", "1 2\t3\n", Context.from_rows([[1, 2, 3]])),
    ("dat", "#a #b\n", Context.from_rows([["#a", "#b"]])),
    ("dat", 'rye bread,"tea, ""green"""\n', Context.from_rows([["rye bread", 'tea, "green"']])),
    ("gml", GML, PATH),
    ("gml", GML.replace("label", "note"), NUMBERED_PATH),
    ("graphml", GRAPHML, PATH),
    ("mtx", MTX, NUMBERED_PATH),
    ("mtx", "%%MatrixMarket matrix array real symmetric\n3 3\n0\n1\n0\n0\n2\n0\n", NUMBERED_PATH),
    ("edges", "% a, b\na b 0.5\nb c 2\nc b 1\n", PATH),
    ("edges", "a b 0,5\nb c 2\n", PATH),
    ("edges", "a b {'weight': 1, 'x': 2}\nb c {}\n", PATH),
    ("edges", '1 2 {"weight": 4}\n2 3 {"weight": 1, "c": 2}', NUMBERED_PATH),
    ("edges", "Source,Target\na,b\nb,c\n", PATH),
    ("edges", "id;from;to\n7;a;b\n8;b;c\n", PATH),
    ("edges", "who\twhom\tsince\na\tb\t1999\nb\tc\t2001\n", PATH),
    ("edges", "who whom\n1 2\n2 3\n", NUMBERED_PATH),
]

MALFORMED = [
    ("tuples", "", None, "no tuples"),
    ("tuples", "a\nb\n", 1, "two fields"),
    ("tuples", "a b c\na b d\na b\n", 3, "expected 3 fields"),
    ("tuples", "a,b,c\na,,d\n", 2, "missing"),
    ("tuples", "Objects\tAttributes\nowl\tflies\n", 1, "--header"),
    ("tuples", "digit segment\n0 a\n1 f\n", 1, "--header"),
    ("tuples", "who what\na x\na y\nb x\nb y\n", 1, "--header"),
    ("tuples", "Ann Lee,jazz\nBob Ray,rock\n", 1, "commas or spaces"),
    ("tuples", "a b\n# order of axis 1: a\n", 2, "order"),
    ("json", VERSION_1.replace(": 1", ": 2"), None, "version '2'.*newer"),
    ("json", VERSION_1.replace('"eel"]', '"eel"'), 7, "malformed JSON"),
    ("json", VERSION_1.replace('"owl", "flies"', '"bat", "flies"'), None, "tuple 1 holds 'bat'"),
    ("json", VERSION_1.replace('"owl", "flies"', '"owl"'), None, "list of 2 names"),
    ("json", VERSION_1.replace("eel", "owl"), None, "more than once"),
    ("json", VERSION_1.replace('"eel"', "null"), None, "neither text"),
    ("json", VERSION_1.replace("version", "tuples"), None, "repeated"),
    ("json", MINER.replace('["c"]', '["c", "f"]'), None, "2 entries"),
    ("json", "[]", None, "dimensions"),
    ("cxt", "<ConceptualSystem>", 1, "--read-as cex"),
    ("cxt", CXT.replace("furry\n", ""), 10, "4 names"),
    ("cxt", CXT.replace("XX.", "X?."), 11, "neither"),
    ("cxt", CXT.replace("XX.", "XX"), 11, "2 cells"),
    ("cxt", CXT + "XXX\n", 13, "but it has 8"),
    ("cxt", "B\n\n9000000000\n9000000000\n", 4, "but it has 0"),
    ("dat", "1 2\n3,4 5\n", 1, "one separator"),
    ("dat", "My baskets\n1 2\n", 1, "--header"),
    ("dat", 'a\n"b c\n', 2, "quote"),
    ("dat", CXT, 1, "--read-as"),
    ("gml", GML.replace("source 3", "source 4"), 6, "no node's id"),
    ("gml", GML[:-2], 1, "never closed"),
    ("gml", GML + GML, 9, "second graph"),
    ("graphml", '<!DOCTYPE g [<!ENTITY a "b">]>' + GRAPHML, 1, "entity"),
    ("graphml", GRAPHML[:-3], 3, "malformed XML"),
    ("mtx", BANNER.replace("general", "symmetric") + "2 3 0\n", 2, "square"),
    ("mtx", BANNER + "2 2 2\n1 2 1\n", 2, "2 entries"),
    ("mtx", BANNER + "2 2 1\n0 1 1\n", 3, "from 1 to 2"),
    ("edges", "a b\nc\n", 2, "two vertices"),
    ("edges", "a,b\nc,,1\n", 2, "missing"),
    ("edges", "Oslo Rome\nNew York Oslo\n", 2, "spaces"),
    ("edges", "person1,person2\na,b\n", 1, "header"),
    ("edges", "My graph\na b\nb c", 1, "--header.*--no-header"),
    ("edges", "Graph 1\na b\nb c", 1, "--header.*--no-header"),
    ("edges", "1 2 3 4\n2 3\n", 2, "one edge a line"),
    ("edges", "0 1 0\n1 0 1\n0 1 0\n", 1, "matrix"),
    ("edges", "3 2\na b\nb c\n", 1, "counts"),
]


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(("suffix", "text", "expected"), READABLE)
def test_reads_a_file_however_it_was_saved(saved, suffix, text, expected):
    windows = "\ufeff" + text.replace("\n", "\r\n")
    assert read(saved(f"a.{suffix}", text)) == expected
    assert read(saved(f"a.{suffix.upper()}.GZ", gzip.compress(windows.encode()))) == expected
    assert read(saved(f"a.{suffix}", text.encode("utf-16")), encoding="utf-16") == expected


@pytest.mark.parametrize(("suffix", "text", "line", "cause"), MALFORMED)
def test_names_the_line_and_the_cause(saved, suffix, text, line, cause):
    with pytest.raises(FormatError, match=cause) as refusal:
        read(saved(f"a.{suffix}", text))
    assert refusal.value.line == line


@pytest.mark.parametrize("text", [GML, GRAPHML, MTX, "a b\nb c"])
def test_tells_the_dialect_of_standard_input(monkeypatch, text):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert read("-", read_as="graph").rows == PATH.rows


def test_the_header_option_settles_the_first_line(saved):
    edges, pairs = saved("a.edges", "My graph\na b\nb c"), saved("a.tuples", "user tag\n1 1")
    assert read(edges, header=True) == PATH
    assert read(edges, header=False).objects == ["My", "graph", "a", "b", "c"]
    assert read(pairs, header=True) == Context.from_array([[1]])
    assert read(pairs, header=False).objects == ["user", "1"]


def test_a_huge_product_is_refused_before_it_is_expanded(saved):
    factor = ",".join(map(str, range(3000)))
    with pytest.raises(MemoryLimitError, match="27,000,000,000 tuples"):
        read(saved("a.tuples", f"{factor} {factor} {factor}"))


def test_version_1_is_what_is_written():
    assert "".join(FORMATS["json"].write(OWL)) == VERSION_1


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("imdb", (250, 795, 22)),
        ("kinship", (104, 25, 104)),
        ("nations", (14, 55, 14)),
        ("umls", (135, 46, 132)),
    ],
)
def test_published_triples(data, name, shape):
    assert read(data / f"{name}.tsv", read_as="tuples").shape == shape


def test_padding_is_dropped_unless_it_is_rare_and_tells_names_apart(saved):
    lines = [f"g{number}\tjazz\tradio" for number in range(300)]
    padded = read(
        saved(
            "a.tuples", "".join(line.replace("z\t", "z \t") + "\n" for line in lines[:9]) + lines[9]
        )
    )
    assert list(padded.axes[1]) == ["jazz"]
    rare = read(saved("b.tuples", "\n".join([*lines, "g0\tjazz \tvinyl \n"])))
    assert (list(rare.axes[1]), list(rare.axes[2])) == (["jazz", "jazz "], ["radio", "vinyl"])
    assert "'jazz '" in rare.origin["warning"]


def test_says_what_was_dropped(saved):
    origin = read(saved("a.edges", "a b 1\nb a 2\na a 3\n")).origin
    assert origin["repeated edges"] == origin["loops"] == "1 dropped"
    assert origin["weights"] == "dropped"
    assert read(saved("a.dat", "a a a")).origin["repeated items"] == "2 dropped"


def test_refuses_what_cannot_be_opened(saved, tmp_path):
    for path, options, cause in [
        (tmp_path / "missing.dat", {}, "cannot be read"),
        (tmp_path, {}, "cannot be read"),
        (saved("a.txt", "1 2"), {}, "--read-as.*cxt.*transactions.*graph"),
        (saved("a.dat", "1 2"), {"read_as": "pdf"}, "choices"),
        (saved("a.dat", "1 2"), {"encoding": "runes"}, "no text encoding"),
        (saved("b.dat", b"a\ncaf\xe9"), {}, "line 2.*--encoding"),
        (saved("c.dat.gz", gzip.compress(b"1 2")[:-5]), {}, "gzip"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(path, **options)


def test_refuses_what_would_not_fit(saved):
    with pytest.raises(MemoryLimitError):
        read(saved("a.dat.gz", gzip.compress(b"1\n" * 10**6)), memory_limit=0.01)
    with pytest.raises(MemoryLimitError):
        read(saved("a.mtx", BANNER + "9000000000 9000000000 0\n"))


@pytest.mark.parametrize("write", [nx.write_gml, nx.write_graphml, nx.write_edgelist])
def test_reads_what_networkx_writes(tmp_path, write):
    graph = nx.relabel_nodes(nx.les_miserables_graph(), {"Valjean": "Zoë&<co>"})
    write(graph, tmp_path / "graph")
    context = read(tmp_path / "graph", read_as="graph")
    rows = zip(context.objects, context.rows, strict=True)
    found = {vertex: {*context.attributes.names(row)} for vertex, row in rows}
    assert found == {vertex: {vertex, *graph[vertex]} for vertex in graph}


@pytest.mark.parametrize("separator", " ,\t")
def test_tokens_are_those_of_str_split(separator):
    rng = random.Random(1)
    words = ["".join(rng.choices("abé", k=rng.randint(1, 12))) for _ in range(9000)]
    lines = [rng.choices(words, k=rng.randint(0, 9)) for _ in range(4000)]
    text = "\n".join(map(separator.join, lines))
    fields = split_at(Document("text", b"", Options(), Budget()), text, separator)
    assert [fields[row] for row in range(len(fields))] == list(filter(None, lines))
    assert fields.words == list(dict.fromkeys(text.replace(separator, " ").split()))
    assert fields.lines.tolist() == [number for number, line in enumerate(lines, 1) if line]


@settings(max_examples=1000, deadline=None, derandomize=True)
@given(
    st.sampled_from([text for _, text, *_ in READABLE + MALFORMED]),
    st.integers(0, 120),
    st.integers(0, 120),
    st.text(' \t\n,;|"#%[]<>&012aX.-²', max_size=12).map(str.encode) | st.binary(max_size=4),
)
def test_damaged_input_gives_a_context_or_a_message(text, start, length, damage):
    data = text.encode()[:start] + damage + text.encode()[start + length :]
    for format in FORMATS.values():
        with suppress(FCAError):
            context = format.read(Document("text", data, Options(), Budget()))
            crosses = list(map(tuple, context.tuples().tolist()))
            assert crosses == sorted(set(crosses))


def test_examples():
    assert example("karate") == Context.from_graph(nx.karate_club_graph())
    with pytest.raises(InputError, match="karate"):
        example("judo")


@pytest.mark.parametrize(
    ("name", "shape"),
    [("mushroom", (8124, 119)), ("retail", (88162, 16470)), ("T10I4D100K", (100000, 870))],
)
def test_published_transactions(data, name, shape):
    assert read(data / f"{name}.dat").shape == shape


@pytest.mark.parametrize(
    ("name", "vertices", "edges"),
    [
        ("moreno_train.mtx", 64, 243),
        ("football.gml", 115, 613),
        ("jazz.txt", 198, 2742),
        ("celegansneural.gml", 297, 2148),
    ],
)
def test_published_graphs(data, name, vertices, edges):
    context = read(data / name, read_as="graph")
    assert (len(context.objects), context.crosses) == (vertices, vertices + 2 * edges)
