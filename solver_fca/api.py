"""The library's public names. Users reach them as `solver_fca.read` and so on."""

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.contexts.examples import example
from solver_fca.crosscheck.check import cross_check
from solver_fca.encodings.dimacs import dimacs
from solver_fca.encodings.formula import Formula
from solver_fca.enumeration import concepts, concepts_formula, count_concepts, iter_concepts
from solver_fca.errors import (
    CancelledError,
    FCAError,
    FormatError,
    InputError,
    LimitError,
    MemoryLimitError,
    MissingExtraError,
    SolverError,
    TimeLimitError,
    TooLargeError,
)
from solver_fca.formats import read
from solver_fca.lattice.table import Concept, ConceptTable
from solver_fca.stability.generators import count_generators, generators_formula, minimal_generators
from solver_fca.stability.question import concept_stability
from solver_fca.stability.table import ConceptStability, StabilityTable

__all__ = [
    "Budget",
    "CancelledError",
    "Concept",
    "ConceptStability",
    "ConceptTable",
    "Context",
    "FCAError",
    "FormatError",
    "Formula",
    "InputError",
    "LimitError",
    "MemoryLimitError",
    "MissingExtraError",
    "SolverError",
    "StabilityTable",
    "TimeLimitError",
    "TooLargeError",
    "concept_stability",
    "concepts",
    "concepts_formula",
    "count_concepts",
    "count_generators",
    "cross_check",
    "dimacs",
    "example",
    "generators_formula",
    "iter_concepts",
    "minimal_generators",
    "read",
]
