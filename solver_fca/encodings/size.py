"""The limit on an encoding's size."""

from solver_fca.runtime.budget import Budget

# A literal is a reference in a list, held again by simplification and by the solver.
_BYTES_PER_LITERAL = 100


def require_room(literals: int, budget: Budget) -> None:
    """Refuse an encoding that would not fit, before it is built."""
    budget.require_memory(_BYTES_PER_LITERAL * literals, f"an encoding of {literals:,} literals")
    budget.check()
