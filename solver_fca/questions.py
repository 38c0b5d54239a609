"""Every question that the package answers. Cross-checks and experiments find them here."""

from importlib import import_module
from typing import Any

from solver_fca.core.question import Question

# A row for each module that lists its `QUESTIONS`.
MODULES = [
    "lattice.question",
    "stability.question",
    "stability.generators",
    "implications.question",
    "rules.question",
    "factors.question",
    "polyadic.question",
]

QUESTIONS: dict[str, Question[Any, Any]] = {
    question.name: question
    for module in MODULES
    for question in import_module(f"solver_fca.{module}").QUESTIONS
}
