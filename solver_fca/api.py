"""The library's public names. Users reach them as `solver_fca.read` and so on."""

from solver_fca.communities.question import find_communities
from solver_fca.communities.result import CommunityTable, VertexGroup
from solver_fca.contexts import Context, PolyadicContext
from solver_fca.contexts.examples import example
from solver_fca.contexts.records import scale_rows
from solver_fca.crosscheck.check import cross_check
from solver_fca.drawing.diagram import Diagram, draw
from solver_fca.encodings.dimacs import dimacs
from solver_fca.encodings.formula import Formula
from solver_fca.errors import (
    CancelledError,
    DisagreementError,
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
from solver_fca.experiments.dimacs import read_monotone_cnf
from solver_fca.experiments.families import generate
from solver_fca.experiments.figure import save_figure
from solver_fca.experiments.monotone import MonotoneCNF
from solver_fca.experiments.records import read_records
from solver_fca.experiments.runner import run_experiment
from solver_fca.experiments.summary import summarise
from solver_fca.factors.question import boolean_factors
from solver_fca.factors.result import Factor, FactorTable
from solver_fca.formats import read, write
from solver_fca.implications.exploration import ExploredBasis
from solver_fca.implications.question import (
    canonical_basis,
    count_implications,
    explore,
    implications_formula,
    iter_implications,
    proper_implications,
)
from solver_fca.implications.reasoning import check_implication, closure_under
from solver_fca.implications.result import (
    BasisTable,
    Implication,
    ImplicationTable,
    ProperImplication,
)
from solver_fca.lattice.boxes import BoxTable
from solver_fca.lattice.order import Lattice, concept_lattice
from solver_fca.lattice.question import concepts, concepts_formula, count_concepts, iter_concepts
from solver_fca.lattice.result import Concept, ConceptTable
from solver_fca.polyadic.closure import box_closures, close_box, is_unambiguous
from solver_fca.polyadic.connected import (
    iter_maximal_connected,
    iter_phantom_tuples,
    iter_recovered_concepts,
    maximal_connected,
    phantom_tuples,
    recovered_concepts,
)
from solver_fca.polyadic.database import Database
from solver_fca.polyadic.derivation import derive, flat, is_box, shared_tuples, unflat
from solver_fca.polyadic.ferrers import is_ferrers
from solver_fca.polyadic.freeness import find_monotonicity_violation, find_switching_generator
from solver_fca.polyadic.question import (
    count_switching_generators,
    iter_switching_generators,
    switching_formula,
    switching_generators,
)
from solver_fca.polyadic.set_systems import set_system
from solver_fca.rules.question import association_rules, count_keys, count_rules, iter_rules, keys
from solver_fca.rules.result import AssociationRule, Key, KeyTable, RuleTable
from solver_fca.runtime.budget import Budget
from solver_fca.stability.boxes import BoxStability, BoxStabilityTable
from solver_fca.stability.generators import count_generators, generators_formula, minimal_generators
from solver_fca.stability.question import concept_stability
from solver_fca.stability.result import ConceptStability, StabilityTable

__all__ = [
    "AssociationRule",
    "BasisTable",
    "BoxStability",
    "BoxStabilityTable",
    "BoxTable",
    "Budget",
    "CancelledError",
    "CommunityTable",
    "Concept",
    "ConceptStability",
    "ConceptTable",
    "Context",
    "Database",
    "Diagram",
    "DisagreementError",
    "ExploredBasis",
    "FCAError",
    "Factor",
    "FactorTable",
    "FormatError",
    "Formula",
    "Implication",
    "ImplicationTable",
    "InputError",
    "Key",
    "KeyTable",
    "Lattice",
    "LimitError",
    "MemoryLimitError",
    "MissingExtraError",
    "MonotoneCNF",
    "PolyadicContext",
    "ProperImplication",
    "RuleTable",
    "SolverError",
    "StabilityTable",
    "TimeLimitError",
    "TooLargeError",
    "VertexGroup",
    "association_rules",
    "boolean_factors",
    "box_closures",
    "canonical_basis",
    "check_implication",
    "close_box",
    "closure_under",
    "concept_lattice",
    "concept_stability",
    "concepts",
    "concepts_formula",
    "count_concepts",
    "count_generators",
    "count_implications",
    "count_keys",
    "count_rules",
    "count_switching_generators",
    "cross_check",
    "derive",
    "dimacs",
    "draw",
    "example",
    "explore",
    "find_communities",
    "find_monotonicity_violation",
    "find_switching_generator",
    "flat",
    "generate",
    "generators_formula",
    "implications_formula",
    "is_box",
    "is_ferrers",
    "is_unambiguous",
    "iter_concepts",
    "iter_implications",
    "iter_maximal_connected",
    "iter_phantom_tuples",
    "iter_recovered_concepts",
    "iter_rules",
    "iter_switching_generators",
    "keys",
    "maximal_connected",
    "minimal_generators",
    "phantom_tuples",
    "proper_implications",
    "read",
    "read_monotone_cnf",
    "read_records",
    "recovered_concepts",
    "run_experiment",
    "save_figure",
    "scale_rows",
    "set_system",
    "shared_tuples",
    "summarise",
    "switching_formula",
    "switching_generators",
    "unflat",
    "write",
]
