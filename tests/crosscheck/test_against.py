"""Records from another program, and our own read back."""

import csv
import json

import pytest

import solver_fca as fca
from solver_fca.cli import main
from solver_fca.formats import burmeister

TABLE_1 = fca.Context.from_rows(["abe", "abe", "abc", "cde"])


@pytest.fixture
def against(tmp_path):
    def against(text, context=TABLE_1, **options):
        (tmp_path / "theirs").write_bytes(text.encode())
        return fca.cross_check(context, against=tmp_path / "theirs", **options)

    return against


@pytest.mark.parametrize(
    "text",
    [
        "intent,generators\na|b,3\n,3\n",
        "intent,stability\nb|a,0.3750001\n,0.1875",
        "\ufeffResults\r\n\r\nIntent;Stability;\r\na | b;0,375;\r\n;;\r\n;0,1875;\r\n",
        "intent, generators, log_stability\na|b, 3, \n, 3, \n",
        'generators\tintent\n3.0\t"a|b"\n \n3\t""\n',
        '"generators", "intent"\n"3", "a|b"\n3,',
        '{"intent": ["a", "b"], "generators": 3}\n\n{"Intent": [], "stability": 0.1875}\n',
    ],
)
def test_right_records_agree(against, text):
    report = against(text)
    assert (report[0].agreed, report.failures) == (2, [])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("title\nintent,generators\n\na|b,5\n", "line 4: generators should be 3"),
        ('intent,note,stability\nc,"x\ny",0.25\nc,,0.251\n', "line 4: stability is 0.251"),
        ("intent,stability\nc,nan\n", "line 2: stability is nan"),
        ('{"intent": ["a"], "generators": 3}', "line 1: the set is no intent"),
        ('{"intent": ["c"], "generators": 1, "support": 3}', "support should be 2"),
    ],
)
def test_wrong_records_disagree(against, text, fault):
    [failure] = against(text).failures
    assert fault in failure.fault


def test_the_tolerance_is_for_floats_only(against):
    assert not against("intent,stability\na|b,0.38\n", tolerance=0.01).failures
    assert against("intent,generators\na|b,4\n", tolerance=10).failures


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected CSV or JSON Lines"),
        ("intent,generators\n", "expected CSV or JSON Lines"),
        ("intent,colour\nc,red\n", "line 2: the record has no generators"),
        ("intent,generators\nz,1\n", "line 2: there is no attribute named 'z'"),
        ("intent,generators\nc,1e3\n", "line 2: 'generators' must be an exact integer"),
        ("intent,generators\na,b,3\n", "line 2: the row has 3 cells"),
        ('intent,generators\n"c,1\n', "line 2: this is not CSV"),
        ("intent,generators,Generators\nc,5,1\n", "line 1: the header names 'generators' twice"),
        ('{"intent": [], "generators": 3}\n{', "line 2: the line is not a JSON object"),
    ],
)
def test_bad_records_are_refused(against, text, message):
    with pytest.raises(fca.FormatError, match=message):
        against(text)


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
@pytest.mark.parametrize(
    "rows",
    [
        [["a|b"], ["a", "b"], ["=1", 'x,"y"'], ["c\\", "d;e"], ["c\\"]],
        [["a"]] * 15_000 + [["b"]],
        [[f"{at:0200}" for at in range(700)], ["b"]],
    ],
    ids=["odd names", "long counts", "long cells"],
)
def test_our_own_output_reads_back(rows, suffix, tmp_path):
    context, source, output = (
        fca.Context.from_rows(rows),
        tmp_path / "k.cxt",
        tmp_path / f"o.{suffix}",
    )
    source.write_text("".join(burmeister.write(context, ".cxt")))
    limit = csv.field_size_limit()
    assert main(["stability", str(source), "--extents", "-o", str(output)]) == 0
    report = fca.cross_check(context, against=output)
    assert (report[0].agreed, report.failures) == (fca.count_concepts(context), [])
    assert csv.field_size_limit() == limit


def test_a_large_count_is_compared_exactly(against):
    context = fca.Context.from_rows([["a"]] * 200 + [[]])
    assert against(json.dumps({"intent": [], "generators": 2**200 + 1}), context).failures
    assert not against(json.dumps({"intent": [], "generators": 2**200}), context).failures


def test_an_empty_cell_is_no_name_even_where_a_name_is_empty(against):
    context = fca.Context.from_rows([[""], [""], []])
    assert not against("intent,support,generators\n,3,4\n\\,2,4\n", context).failures


def test_support_is_checked_beside_an_infinite_log_stability(tmp_path):
    path = tmp_path / "theirs.csv"
    path.write_text("intent,support,log_stability\na|b,5,\n")
    [failure] = fca.cross_check(fca.Context.from_rows(["a", "b"]), against=path).failures
    assert "support should be 0" in failure.fault


@pytest.mark.parametrize("cell", ['"a, b"', "{a}", "∅", "\"('a',)\""])
def test_another_notation_for_sets_is_told_ours(tmp_path, cell):
    path = tmp_path / "theirs.csv"
    path.write_text(f"intent,stability\n{cell},0.5\n", encoding="utf-8")
    with pytest.raises(fca.FormatError, match=r"line 2.*write a set as a\|b"):
        fca.cross_check(fca.Context.from_rows(["a", "b"]), against=path)


def test_the_report_never_replaces_the_file_that_it_checks(tmp_path):
    path, text = tmp_path / "theirs.csv", "intent,generators\n0,130389\n"
    path.write_text(text)
    assert main(["crosscheck", "karate", "--against", str(path), "-o", str(path)]) == 2
    assert path.read_text() == text


def test_a_listing_never_replaces_the_file_that_selects_its_concepts(tmp_path):
    path, text = tmp_path / "theirs.csv", "intent,note\n0,mine\n"
    path.write_text(text)
    assert main(["stability", "karate", "--concepts", str(path), "-o", str(path)]) == 2
    assert path.read_text() == text
