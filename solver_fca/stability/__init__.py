"""How stable each concept is: the share of its extent's subsets that generate it."""

from solver_fca.stability.question import concept_stability
from solver_fca.stability.table import ConceptStability, StabilityTable

__all__ = ["ConceptStability", "StabilityTable", "concept_stability"]
