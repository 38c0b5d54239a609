"""The names of a question's exact methods, for tests that run each."""

import solver_fca as fca
from solver_fca.questions import QUESTIONS


def methods(name, arity=2, **options):
    question = QUESTIONS[name]
    context = fca.PolyadicContext.from_tuples(["a" * arity, "b" * arity])
    request, _ = question.pose(context, **options)
    return [name for name, method in question.applicable(request).items() if method.is_exact]
