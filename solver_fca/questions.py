"""Every question that the package answers. Cross-checks and experiments find them here."""

from importlib import import_module
from typing import Any

from solver_fca.core.question import Question

# A row for each folder whose `question.py` lists its `QUESTIONS`.
FOLDERS = [
    "lattice",
    "stability",
    "implications",
    "rules",
    "factors",
    "polyadic",
]

QUESTIONS: dict[str, Question[Any, Any]] = {
    question.name: question
    for folder in FOLDERS
    for question in import_module(f"solver_fca.{folder}.question").QUESTIONS
}
