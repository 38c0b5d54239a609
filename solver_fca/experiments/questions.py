"""What an experiment can ask of an instance, and the methods that answer it."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from solver_fca import solvers
from solver_fca.contexts import AnyContext
from solver_fca.core.question import Question, model_counters
from solver_fca.errors import InputError
from solver_fca.experiments.instance import Instance
from solver_fca.experiments.monotone import MonotoneCNF, count_directly
from solver_fca.questions import QUESTIONS
from solver_fca.runtime.budget import Budget

# The direct count of a formula. It checks the methods, and does not compete with them.
REFERENCE = "dpll"


def _count_models(formula: MonotoneCNF, budget: Budget, solver: str) -> int:
    [models] = solvers.count_models([formula.encoded()], solver, budget)
    return models


# Each count by the name that the `count` command gives it; then also the models of a bare formula.
ASKED_OF_CONTEXTS: dict[str, Question[Any, int]] = {
    name.removeprefix("count-"): question
    for name, question in QUESTIONS.items()
    if name.startswith("count-")
}
COUNTS = ASKED_OF_CONTEXTS | {
    "models": Question(
        "models", "the models", lambda formula, _: formula, model_counters(_count_models)
    )
}
METHODS = {
    name: list(dict.fromkeys(one.name for one in count.methods)) for name, count in COUNTS.items()
}


def instance_of(
    context: AnyContext, question: str, solid: bool, known: int | None = None
) -> Instance:
    if question not in ASKED_OF_CONTEXTS:
        raise InputError(
            f"the question must be one of {', '.join(ASKED_OF_CONTEXTS)}, not {question!r}"
        )
    if solid and question != "switching":
        raise InputError("--solid needs --question switching")
    if len(context.axes) != 2 and not ASKED_OF_CONTEXTS[question].any_arity:
        raise InputError(f"a question about {question} needs two axes, not {len(context.axes)}")
    return Instance(question, (context,), solid, known=known)


def methods_for(instance: Instance) -> list[str]:
    question = COUNTS[instance.question]
    request, _ = question.pose(_subjects(instance)[0], **instance.options)
    return list(question.applicable(request))


def solve(instance: Instance, method: str | Callable[..., Any], budget: Budget) -> int:
    """The instance's answer by one method: each context's count, taken along the way back."""
    if instance.formula and method == REFERENCE:
        return count_directly(instance.formula, budget)
    ask = partial(COUNTS[instance.question].ask, method=method, budget=budget, **instance.options)
    counts = map(ask if isinstance(method, str) else method, _subjects(instance))
    found = list(counts)
    if not all(hasattr(count, "__index__") for count in found):
        raise InputError(f"a method must return a count, not {found[0]!r:.60}")
    return instance.way_back.answer(list(map(operator.index, found)))


def _subjects(instance: Instance) -> Sequence[object]:
    return instance.contexts or [instance.formula]
