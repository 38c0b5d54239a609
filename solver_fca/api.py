"""The library's public names. Users reach them as `solver_fca.read` and so on."""

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.contexts.examples import example
from solver_fca.errors import (
    CancelledError,
    FCAError,
    FormatError,
    InputError,
    LimitError,
    MemoryLimitError,
    TimeLimitError,
)
from solver_fca.formats import read
from solver_fca.lattice import Concept, ConceptTable, concepts, count_concepts, iter_concepts
from solver_fca.stability import ConceptStability, StabilityTable, concept_stability

__all__ = [
    "Budget",
    "CancelledError",
    "Concept",
    "ConceptStability",
    "ConceptTable",
    "Context",
    "FCAError",
    "FormatError",
    "InputError",
    "LimitError",
    "MemoryLimitError",
    "StabilityTable",
    "TimeLimitError",
    "concept_stability",
    "concepts",
    "count_concepts",
    "example",
    "iter_concepts",
    "read",
]
