"""Formal contexts: names at the boundary, integers inside."""

from solver_fca.contexts.axis import Axis
from solver_fca.contexts.context import Context
from solver_fca.contexts.relation import Relation

__all__ = ["Axis", "Context", "Relation"]
