"""Formal contexts: names at the boundary, integers inside."""

from solver_fca.contexts.axis import Axis
from solver_fca.contexts.context import Context
from solver_fca.contexts.polyadic import (
    AnyContext,
    PolyadicContext,
    context_of,
    dyadic,
)

__all__ = [
    "AnyContext",
    "Axis",
    "Context",
    "PolyadicContext",
    "context_of",
    "dyadic",
]
