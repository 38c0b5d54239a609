"""The concepts of a context, and the order between them."""

from solver_fca.lattice.enumeration import concept_batches, concepts, count_concepts, iter_concepts
from solver_fca.lattice.table import Concept, ConceptTable

__all__ = [
    "Concept",
    "ConceptTable",
    "concept_batches",
    "concepts",
    "count_concepts",
    "iter_concepts",
]
