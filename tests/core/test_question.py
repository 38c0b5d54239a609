"""A question's methods and plans, and that every result says what answered."""

import pytest

import solver_fca as fca
from solver_fca.core.question import Attempt, Method, Question
from solver_fca.questions import QUESTIONS

KARATE = fca.example("karate")


def needing(size, answer):
    def run(_request, budget):
        budget.require_memory(size, "the toy")
        return answer

    return run


def toy(*plan):
    methods = [
        Method("large", "one", "", needing(10**6, 1)),
        Method("small", "another", "", needing(10, 2)),
        Method("never", "a third", "", needing(0, 3), applies=lambda _: False),
    ]
    return Question("toy", "", lambda *_: None, methods, lambda *_: plan)


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ([Attempt("large", None, room=100), Attempt("small", None)], (2, "small")),
        ([Attempt("large", None, room=10**7), Attempt("small", None)], (1, "large")),
        ([Attempt("small", None, suffices=lambda _: False), Attempt("large", None)], (1, "large")),
        (
            [Attempt("small", None, suffices=lambda _: False), Attempt("large", None, 9)],
            (2, "small"),
        ),
    ],
)
def test_a_plan_goes_on_after_a_refused_trial_or_a_poor_answer(plan, expected):
    count = toy(*plan).ask(KARATE)
    assert (count, count.method) == expected


def test_only_a_trial_may_be_refused_quietly():
    question = toy(Attempt("large", None), Attempt("small", None))
    for method in "auto", "large":
        with pytest.raises(fca.MemoryLimitError):
            question.ask(KARATE, method, memory_limit=1e-4)


def test_a_method_that_does_not_apply_is_refused_with_those_that_do():
    with pytest.raises(fca.InputError, match=r"the choices: auto, large, small$"):
        toy().ask(KARATE, "never")


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=list(QUESTIONS))
def test_every_question_has_two_engines_and_names_what_answered(question):
    context = fca.Context.from_rows(["ab", "bc", "a"])
    if question.name.startswith("polyadic"):
        context = fca.PolyadicContext.from_tuples(["abc", "abd", "bbc"])
    request, budget = question.pose(context)
    methods = question.applicable(request)
    assert len({method.engine for method in methods.values() if method.is_exact}) > 1
    assert question.checks
    for name in (
        "auto",
        *(
            name
            for name, method in methods.items()
            if not method.extra and (name, question.name) != ("brute", "polyadic-stability")
        ),
    ):
        answer = question.answer(request, name, budget)
        parts = [answer] if hasattr(answer, "method") else list(answer)
        [said] = {part.method for part in parts}
        assert said == name or (name == "auto" and said in methods)


def test_the_command_says_what_answered(run):
    assert run("count concepts karate -v") == (
        0,
        "136\n",
        "solver-fca: answered by the method cbo\n",
    )
    assert run("stability karate --method jay --top 1 -v")[2].endswith("method jay\n")
