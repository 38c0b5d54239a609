"""List and count the concepts of a context."""

from solver_fca.enumeration.question import (
    COUNTING_METHODS,
    LISTING_METHODS,
    concept_batches,
    concepts,
    concepts_formula,
    count_concepts,
    iter_concepts,
)

__all__ = [
    "COUNTING_METHODS",
    "LISTING_METHODS",
    "concept_batches",
    "concepts",
    "concepts_formula",
    "count_concepts",
    "iter_concepts",
]
