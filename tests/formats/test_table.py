import contextlib
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver_fca import Context, FCAError, FormatError, InputError, read, write

BIRDS = Context.from_rows({"owl": ["flies", "hunts"], "NA": [], "emu": ["runs"]})
CLEAN = ",flies,hunts,runs\nowl,X,X,\nNA,,,\nemu,,,X\n"
BITS = "bird,flies,hunts,runs\nowl,1,1,0\nNA,0,0,0\nemu,0,0,1\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@pytest.fixture(scope="module")
def parse(folder):
    def parse(data, **options):
        (folder / "t.csv").write_bytes(data.encode() if isinstance(data, str) else data)
        return read(folder / "t.csv", **options)

    return parse


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        BITS,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("owl", ' "owl" '),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n,,,\n\n"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Birds; a survey\n\n" + CLEAN,
        "Birds,,,\nSeen:,2024,,\n,,,\n" + BITS,
        ",flies,hunts,runs\nowl,x,x\nNA\nemu,,,x",
        BITS.replace("1", "TRUE").replace("0", "No"),
        BITS.replace("1", "yes").replace("0", "-"),
        BITS.replace(",", ";").replace("0", "0,0").replace("1", "1,0"),
        BITS.replace("0", "false").replace("1", "1.0"),
        BITS.removeprefix("bird,"),
        BITS + "Total,1,1,1\n",
        "".join(f",{line}\n" for line in BITS.splitlines()),
    ],
)
def test_tables_as_people_save_them(parse, text):
    assert parse(text) == BIRDS


@pytest.mark.parametrize(
    ("text", "header", "objects", "attributes", "rows"),
    [
        ("a,b\n1,0\n1,1\n", None, "12", "ab", [[0], [0, 1]]),
        ("1,0,1\n0,1,1\n0,0,0\n", None, "123", "123", [[0, 2], [1, 2], []]),
        ("p,,\nq,X,X\nr,,X\n", False, "pqr", "12", [[], [0, 1], [1]]),
        ("p,1,1\nq,0,1\n", None, "pq", "12", [[0, 1], [1]]),
        (",0,1\n0,1,0\n1,1,1\n", None, "01", "01", [[0], [0, 1]]),
        ("id,a\n0,1\n1,0\n", None, "01", "a", [[0], []]),
        ("k,a\n0,1\n1,0\n2,1\n", None, "012", "a", [[0], [], [0]]),
        ("k,0,1\np,1,0\n", True, "p", "01", [[0]]),
        (",a,b\n", None, "", "ab", []),
    ],
)
def test_headers_and_names_are_optional(parse, text, header, objects, attributes, rows):
    context = parse(text, header=header)
    assert context.axes == (list(objects), list(attributes))
    assert context.rows.tolist() == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BITS.replace("emu,0", "emu,2"), "line 4: '2' in column 'flies'.*--scale"),
        ("owl,flies\nowl,hunts\n", "--read-as tuples"),
        ("a,b\n1,0\n?,1\n1,1\n", "line 3: '\\?'"),
        ("owl,1,0\nemu,0,1\n", "line 1.*--header"),
        ("owl,1,?,0,1\nemu,0,1,1,1\n", "line 1.*--header"),
        ("k,a\n0,1\n1,0\n", "may be names"),
        (CLEAN.replace("NA", '"NA'), "line 3: a quote"),
        (BITS.replace("owl,1", "owl,1,1").replace("1,1,0", "1,1,1"), "line 2.*no heading"),
        (BITS.replace("owl,1", "owl"), "line 2.*3 of the 4"),
        (CLEAN + "\nSource: a survey,,,\n", "line 6.*a note"),
        (CLEAN.replace("emu", ""), "line 4.*no name"),
        ("a,b\nX,\n,\n,X\n", "line 3.*without crosses"),
        ("a,b,c\nowl,X,,\nemu,,X,\n", "a field shorter"),
        ("\n\n", "no table"),
        ("é,a\n".encode("cp1252"), "--encoding"),
    ],
)
def test_doubts_are_refused(parse, text, message):
    with pytest.raises(FormatError, match=message):
        parse(text)


NAMES = st.sampled_from(
    ["=1+1", "\\=1", "<b>", '"', 'a" b', "NA", "007", "0", "1", "X", "a;b,c", "a\nb", "Total", "-"]
) | st.text('ab ,;"\t\\=_|', min_size=1, max_size=4).filter(lambda name: name == name.strip())


@st.composite
def contexts(draw):
    objects, attributes = (draw(st.lists(NAMES, max_size=4, unique=True)) for _ in range(2))
    rows = {name: [a for a in attributes if draw(st.booleans())] for name in objects}
    return Context.from_rows(rows, attributes)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
@given(context=contexts())
def test_a_written_table_reads_back_equal(folder, suffix, context):
    if suffix == "xlsx":
        pytest.importorskip("openpyxl")
    write(context, folder / f"out.{suffix}")
    assert read(folder / f"out.{suffix}") == context


def test_names_are_no_formulas(folder):
    openpyxl = pytest.importorskip("openpyxl")
    context = Context.from_rows({"=1+1": ["007"]})
    write(context, folder / "f.csv")
    assert (folder / "f.csv").read_text() == "object,007\n\\=1+1,X\n"
    write(context, folder / "f.xlsx")
    sheet = openpyxl.load_workbook(folder / "f.xlsx").active
    assert [(sheet[c].value, sheet[c].data_type) for c in ("A2", "B1")] == [
        ("=1+1", "s"),
        ("007", "s"),
    ]


@pytest.mark.parametrize("name", ["", " a", "a\rb", "a\x01"])
def test_a_name_that_would_change_is_refused(folder, name):
    with pytest.raises(InputError, match="cannot hold"):
        write(Context.from_rows({name: ["a"]}), folder / "f.csv")


PIECES = st.sampled_from(
    [*',,,,\n\n\n;\t" 01Xab', "1,5", "2.5", "Total", "id", "NA", "1e999", "inf"]
)


@settings(max_examples=500)
@given(st.lists(PIECES, max_size=30), st.booleans(), st.sampled_from([None, True, False]))
def test_any_text_ends_in_a_context_or_an_error_of_ours(parse, pieces, scale, header):
    with contextlib.suppress(FCAError):
        assert isinstance(parse("".join(pieces), scale=scale, header=header), Context)


def workbook(old=b"", new=b"", **sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    edited = io.BytesIO()
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(edited, "w", zipfile.ZIP_DEFLATED) as to:
        for name in source.namelist():
            to.writestr(name, source.read(name).replace(old, new))
    return edited.getvalue()


ROWS = [[None, "a", "b"], ["p", True, 0], [7, 1.0, "x"]]


def test_sheets(parse):
    expected = Context.from_rows({"p": ["a"], "7": ["a", "b"]})
    assert parse(workbook(b"A1:C3", b"A1:XFD1048576", one=ROWS)) == expected
    with pytest.raises(FormatError, match="--sheet: 'one', 'two'"):
        parse(workbook(one=ROWS[:2], two=ROWS))
    assert parse(workbook(one=ROWS[:2], two=ROWS), sheet="two") == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"<sheetData>", b"<sheetData>" + b" " * 10**7, "unzips to"),
        (b'<row r="3"', b'<row r="999999999"', "huge, empty range"),
        (b"<worksheet ", b'<!DOCTYPE w [<!ENTITY e "x">]><worksheet ', "no readable"),
        (b"</sheetData>", b"", "no readable"),
        (b"<v>0</v>", b"<f>1+0</f><v/>", "cell C2 has no stored value"),
    ],
    ids=["bomb", "range", "entity", "damaged", "formula"],
)
def test_bad_workbooks(parse, old, new, message):
    with pytest.raises(FormatError, match=message):
        parse(workbook(old, new, one=ROWS))


@given(st.integers(0, 5000), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook_ends_in_a_context_or_an_error_of_ours(parse, at, noise):
    data = workbook(one=ROWS)
    with contextlib.suppress(FCAError):
        assert isinstance(parse(data[:at] + noise + data[at + len(noise) :]), Context)
