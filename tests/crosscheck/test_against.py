"""Records from another program, and our own read back."""

import csv
import json
from pathlib import Path

import pytest

import solver_fca as fca
from solver_fca.cli import main
from solver_fca.formats import burmeister

TABLE_1 = fca.Context.from_rows(["abe", "abe", "abc", "cde"])


@pytest.fixture
def against(tmp_path):
    def against(text, context=TABLE_1, partial=True, **options):
        (tmp_path / "theirs").write_bytes(text.encode())
        return fca.cross_check(context, against=tmp_path / "theirs", partial=partial, **options)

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
        ('intent,note,stability\na|b,"x\ny",0.375\nc,,0.251\n', "line 4: stability is 0.251"),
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
        ("", "there are none"),
        ("intent,generators\n", "there are none"),
        ("premise,conclusion\nc,a|b\n", "line 2: .* give --question basis"),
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
    [failure] = fca.cross_check(
        fca.Context.from_rows(["a", "b"]), against=path, partial=True
    ).failures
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


KARATE = fca.example("karate")
FREQUENT = [(c.intent, len(c.extent)) for c in fca.concepts(KARATE, min_support=3) if c.intent]


@pytest.mark.parametrize(
    "spell",
    [
        lambda names, support: f"{' '.join(names)} ({support})",
        lambda names, support: f"{' '.join(names)} ({100 * support / 34:g})",
        lambda names, support: f"{' '.join(names[::-1])} #SUP: {support}",
        lambda names, support: str((names, support)),
        lambda names, support: json.dumps({"intent": list(map(int, names)), "support": support}),
    ],
    ids=["LCM", "Borgelt", "SPMF", "pyfim", "JSON"],
)
def test_a_miners_itemsets_must_be_whole_and_right(against, spell):
    def faults(itemsets, min_support=3, partial=False):
        text = "\n".join(spell(*itemset) for itemset in itemsets)
        report = against(text, KARATE, partial, min_support=min_support)
        assert bool(report.failures) == bool(report[0].disagreed) and report[0].agreed
        return "\n".join(failure.fault for failure in report.failures)

    (first, support), *rest = FREQUENT
    assert not faults(FREQUENT) and not faults(rest, partial=True)
    assert f"lacks 1 of the items, such as {{{', '.join(first)}}}" in faults(rest)
    assert "repeats line 1" in faults(FREQUENT + FREQUENT[:1])
    assert "repeats line 1" in faults(FREQUENT[:1] * 2, partial=True)
    assert f"line 1: support should be {support}" in faults([(first, support + 1), *rest])
    assert "line 1: the set is no intent" in faults([(("11",), 2), *FREQUENT])
    assert "do not select it" in faults(FREQUENT, min_support=4)


def test_a_wrong_extent_is_a_fault(against):
    [failure] = against("extent,intent\n1|2,a|b\n").failures
    assert "the extent is {1, 2, 3}" in failure.fault


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
@pytest.mark.parametrize(
    ("command", "options", "more"),
    [
        ("concepts", "--min-size 3,2", ""),
        ("stability --delta --extents", "", ""),
        ("stability", "--extensional", ""),
        ("stability", "--top 12", ""),
        ("stability", "--min-log-stability 2 --min-support 5", ""),
        ("implications", "--min-support 2 --max-premise 2", ""),
        ("basis", "", "--question basis"),
        ("generators", "--attribute 1", ""),
        ("switching", "--solid", "--question switching"),
    ],
)
def test_each_listing_passes_whole_and_fails_short_or_repeated(run, command, options, more, suffix):
    path = Path(f"theirs.{suffix}")
    assert run(f"{command} karate {options} -o {path}")[0] == 0
    *lines, lost, last = path.read_text().splitlines(keepends=True)
    check = f"crosscheck karate --against {path} {options} {more}"
    assert run(check)[0] == 0
    path.write_text("".join([*lines, last]))
    assert (run(check)[0], run(f"{check} --partial")[0]) == (1, 0)
    path.write_text("".join([*lines, lost, last, last]))
    assert run(check)[0] == 1


def test_a_float_that_rounds_to_one_proves_nothing(against):
    context = fca.Context.from_rows([["a"]] * 50 + [["b"]])
    report = against("intent,stability\na,1.0\n", context)
    assert (report[0].agreed, report[0].unchecked) == (0, 1)
    with pytest.raises(fca.LimitError):
        report.require_agreement()
    assert "cannot be" in against("intent,stability\na,1.0000001\n", context).failures[0].fault
    assert against("intent,log_stability\na,50\n", context)[0].agreed == 1
    assert "delta should be 50" in against("intent,delta\na,49\n", context).failures[0].fault


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a -> b\nb -> a\nd -> c e\nc e -> d", None),
        ("{b} => {a, b}\n{a} => {b}\n{c, e} => {d}\n{d} => {e, c}", None),
        ("a ==> b #SUP: 3\nb ==> a #SUP: 3\nd ==> c e #SUP: 1", "do not follow"),
        ("b <- a\na <- b\nc <- d\ne <- d\nd <- c e", "complete, but 4 would do"),
        ("a -> b\nb -> a e\nd -> c e\nc e -> d", "line 2: the object '3' breaks"),
    ],
)
def test_a_basis_is_judged_by_equivalence_and_size(against, text, fault):
    context = fca.Context.from_rows(["abe", "abe", "abc", "cde"])
    assert len(fca.canonical_basis(context)) == 4
    report = against(text, context, False, questions=["basis"])
    assert fault in report.failures[0].fault if fault else not report.failures


@pytest.mark.parametrize(
    ("rule", "fault"),
    [("a e -> b", "not proper"), ("e -> a", "'4' breaks"), ("a ==> b #SUP: 2", "be 3")],
)
def test_a_wrong_implication_is_explained(against, rule, fault):
    [failure] = against(rule).failures
    assert fault in failure.fault


def test_fields_that_are_not_checked_are_named(against):
    assert against("intent,stab\na|b,7\n").notes == ["these fields were not checked: stab"]
    text = "premise,conclusion,confidence,conviction\na,b,1,77\n"
    assert "conviction is 77" in against(text, min_support=1).failures[0].fault
