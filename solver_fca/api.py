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
from solver_fca.implications.basis import canonical_basis
from solver_fca.implications.question import (
    count_implications,
    implications_formula,
    iter_implications,
    proper_implications,
)
from solver_fca.implications.reasoning import check_implication, closure_under
from solver_fca.implications.table import (
    BasisTable,
    Implication,
    ImplicationTable,
    ProperImplication,
)
from solver_fca.lattice.table import Concept, ConceptTable
from solver_fca.stability.generators import count_generators, generators_formula, minimal_generators
from solver_fca.stability.question import concept_stability
from solver_fca.stability.table import ConceptStability, StabilityTable

__all__ = [
    "BasisTable",
    "Budget",
    "CancelledError",
    "Concept",
    "ConceptStability",
    "ConceptTable",
    "Context",
    "FCAError",
    "FormatError",
    "Formula",
    "Implication",
    "ImplicationTable",
    "InputError",
    "LimitError",
    "MemoryLimitError",
    "MissingExtraError",
    "ProperImplication",
    "SolverError",
    "StabilityTable",
    "TimeLimitError",
    "TooLargeError",
    "canonical_basis",
    "check_implication",
    "closure_under",
    "concept_stability",
    "concepts",
    "concepts_formula",
    "count_concepts",
    "count_generators",
    "count_implications",
    "cross_check",
    "dimacs",
    "example",
    "generators_formula",
    "implications_formula",
    "iter_concepts",
    "iter_implications",
    "minimal_generators",
    "proper_implications",
    "read",
]
