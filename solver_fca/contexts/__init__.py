"""Formal contexts: names at the boundary, integers inside."""

from solver_fca.contexts.axis import Axis
from solver_fca.contexts.context import Context

__all__ = ["Axis", "Context"]
