"""Exploration with a hidden context, a function, and a person at the keyboard."""

import io
from pathlib import Path

import pytest
from hypothesis import given
from shapes import small_contexts

import solver_fca as fca


@given(small_contexts())
def test_a_hidden_context_gives_its_basis_less_the_background(hidden):
    start, basis = (
        hidden.subcontext(hidden.objects[:1], hidden.attributes),
        sorted(fca.canonical_basis(hidden)),
    )
    assert sorted(rule[:2] for rule in fca.explore(start, hidden)) == [rule[:2] for rule in basis]
    rest = fca.explore(start, hidden, background=basis[::2])
    assert sorted(rule[:2] for rule in rest) == [rule[:2] for rule in basis[1::2]]


@pytest.mark.parametrize("answer", [False, None, ("x", ["a", "b"]), ("x", ["z"])])
def test_a_functions_bad_answer_is_refused(answer):
    with pytest.raises(fca.InputError):
        fca.explore(fca.Context.from_rows(["ab"]), lambda *_: answer)


def test_a_counterexample_must_respect_the_known_rules():
    with pytest.raises(fca.InputError, match="'x' breaks the accepted rule a → b"):
        fca.explore(fca.Context.from_rows(["ab"]), lambda *_: ("x", ["a"]), background=[("a", "b")])


def test_a_dialogue_refuses_with_reasons_and_resumes(run, monkeypatch):
    Path("n.csv").write_text(source := ",even,odd,prime\ntwo,x,,x\n")

    def sitting(*answers):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{a}\n" for a in answers)))
        return run("explore n.csv --format csv")

    status, _, said = sitting("maybe", "six: even, prime", "two: even", "no", "nine", "Odd")
    assert (
        status == 3 and "is no answer" in said and "whole conclusion" in said and "already" in said
    )
    assert list(fca.read("n-examples.cxt").objects) == ["two", "nine"]
    status, _, said = sitting("x: odd", "YES")
    assert "lacks prime" in said
    status, rules, said = sitting("four: even", "y", "y", "y")
    assert status == 0 and "with 1 accepted" in said and rules.splitlines()[1] == "prime,even,1"
    assert sitting()[:2] == (0, rules) and Path("n.csv").read_text() == source


def test_no_file_of_the_users_is_overwritten(run):
    Path("a.dat").write_text("a b\n")
    fca.write(fca.example("karate"), "other.cxt")
    assert (
        run("explore a.dat --examples a.dat")[0]
        == run("explore a.dat --examples other.cxt")[0]
        == 2
    )
    assert fca.read("other.cxt") == fca.example("karate")


def test_an_expert_who_breaks_a_known_rule_is_refused():
    start, hidden = fca.Context.from_rows(["ab"]), fca.Context.from_rows(["ab", "a"])
    with pytest.raises(fca.InputError, match="expert's '2' breaks"):
        fca.explore(start, hidden, background=[("a", "b")])
