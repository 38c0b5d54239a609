"""The questions that are cross-checked. Their methods come from the method tables."""

from solver_fca.crosscheck import concepts, implications, stability, switching
from solver_fca.crosscheck.question import Question

QUESTIONS: dict[str, Question] = (
    concepts.QUESTIONS | stability.QUESTIONS | implications.QUESTIONS | switching.QUESTIONS
)
