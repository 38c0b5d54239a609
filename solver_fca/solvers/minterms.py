"""A pyeda diagram for a set of complete assignments."""

from typing import Any

from pyeda.boolalg.bdd import BDDNODEONE, BDDNODEZERO, _bdd, _bddnode

from solver_fca.solvers.bdd import variable_ids


def variables(count: int) -> list[Any]:
    return [_bdd(_bddnode(root, BDDNODEZERO, BDDNODEONE)) for root in variable_ids(count)]


def disjunction(assignments: list[list[bool]], count: int) -> Any:
    """Built from the last variable up, because pyeda's `|` costs time for every path."""
    below = dict.fromkeys(map(tuple, assignments), BDDNODEONE)  # by the values above each node
    for root in reversed(variable_ids(count)):
        below = {
            above: _bddnode(
                root, *(below.get((*above, value), BDDNODEZERO) for value in (False, True))
            )
            for above in {values[:-1] for values in below}
        }
    return _bdd(below.get((), BDDNODEZERO))
