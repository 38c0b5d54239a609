import gzip

import numpy as np
import pytest
from definitions import graph_context
from hypothesis import given, settings
from hypothesis import strategies as st

from solver_fca.contexts import Context, PolyadicContext, context_of
from solver_fca.core.axis import Axis
from solver_fca.errors import InputError
from solver_fca.formats import read, write

AWKWARD = ["=1+1", "a,b", "#x", "#", "% y", 'a"b', '"a"', "1 2", "1", "tag", "X", "a\tb", "é;|"]
MARKUP = ["=1+1", "<b>", "&amp;", "]]>", "it's", '"a" b', "ɨ é 🦉", "[Attributes]", "[relation]"]
NAMES = st.sampled_from(
    [*AWKWARD, *MARKUP, "source", "target", "graph [", "\r", "\x85", '"']
) | st.text(' \t\n\0\xa0\ufeff",;#[{a1B.', max_size=3)


@st.composite
def contexts(draw, names, isolated):
    arity = draw(st.integers(2, 4))
    tuples = draw(st.lists(st.tuples(*[names] * arity), min_size=not isolated, max_size=6))
    extra = st.sets(names, max_size=2 * isolated) if isolated else st.just(set())
    axes = [sorted({entry[at] for entry in tuples} | draw(extra)) for at in range(arity)]
    context = PolyadicContext.from_tuples(tuples, [draw(st.permutations(axis)) for axis in axes])
    return context_of(context.axes, context.tuples())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("written")


@pytest.mark.parametrize("suffix", ["cxt", "tuples", "json", "cex", "slf"])
@settings(max_examples=150)
@given(context=contexts(NAMES, True) | contexts(NAMES, False))
def test_a_context_reads_back_equal_or_is_refused(folder, suffix, context):
    check_equal_or_refused(folder, suffix, context)


@pytest.mark.parametrize("suffix", ["gml", "graphml", "edges"])
@given(names=st.lists(NAMES, min_size=1, max_size=4), data=st.data())
def test_a_graph_reads_back_equal_or_is_refused(folder, suffix, names, data):
    ends = st.lists(st.integers(0, len(names) - 1), min_size=4, max_size=4)
    graph = graph_context(names, data.draw(ends), data.draw(ends))
    check_equal_or_refused(folder, suffix, graph)


@given(st.lists(st.lists(NAMES, max_size=3), max_size=4))
def test_transactions_read_back_equal_or_are_refused(folder, rows):
    check_equal_or_refused(folder, "dat", Context.from_rows(rows))


@pytest.mark.parametrize("suffix", ["cxt", "cex", "slf", "dat", "gml", "graphml", "edges"])
def test_names_stay_text(tmp_path, suffix):
    context = graph_context(MARKUP, range(8), range(1, 9))
    if suffix == "dat":
        context = Context.from_rows([MARKUP[:1], MARKUP])
    write(context, tmp_path / f"a.{suffix}")
    assert read(tmp_path / f"a.{suffix}") == context


def check_equal_or_refused(folder, suffix, context):
    refusal = None
    try:
        write(context, folder / f"a.{suffix}")
    except InputError as error:
        refusal = str(error)
    if refusal:
        assert suffix != "json"
        assert "use .json" in refusal
    else:
        assert read(folder / f"a.{suffix}") == context


@given(contexts(st.sampled_from(AWKWARD), False))
def test_tuples_hold_awkward_names_in_any_order(folder, context):
    write(context, folder / "a.triples")
    assert read(folder / "a.triples") == context


@pytest.mark.parametrize("suffix", ["cxt", "tuples", "json", "cex", "slf"])
def test_a_large_gzipped_context_reads_back(tmp_path, suffix):
    cells = np.random.default_rng(1).random((400, 100)) < 0.5
    context, path = Context.from_array(cells), tmp_path / f"a.{suffix}.gz"
    write(context, path)
    assert gzip.decompress(path.read_bytes()).endswith(b"\n")
    assert read(path) == context


def test_tuples_are_plain_where_they_can_be(tmp_path):
    write(PolyadicContext.from_tuples(["abc", "abd"]), tmp_path / "a", write_as="tuples")
    assert (tmp_path / "a").read_text() == "a\tb\tc\na\tb\td\n"


@pytest.mark.parametrize(
    ("name", "context", "cause"),
    [
        ("a.tuples", Context.from_array([[1, 0]]), "'2', which has no cross"),
        ("a.cxt", PolyadicContext.from_tuples(["abc"]), "two axes"),
        ("a.json", context_of([Axis(["\ud800"]), Axis([])], []), "UTF-8"),
        ("a.txt", Context.from_array([[1]]), "cxt.*tuples.*json"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, name, context, cause):
    (tmp_path / name).write_text("old")
    with pytest.raises(InputError, match=cause):
        write(context, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
