"""Formal contexts: names at the boundary, integers inside."""

from solver_fca.contexts.context import AnyContext, Context, context_of, dyadic
from solver_fca.contexts.polyadic import PolyadicContext

__all__ = ["AnyContext", "Context", "PolyadicContext", "context_of", "dyadic"]
