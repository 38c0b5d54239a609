"""The canonical basis of a context."""

from typing import Unpack

import numpy as np

from solver_fca.arguments import public
from solver_fca.budget import Budget, Limits
from solver_fca.contexts import AnyContext, Context, dyadic
from solver_fca.implications.table import BasisTable
from solver_fca.kernels.basis import pseudo_intents
from solver_fca.lattice.bit_rows import by_highest_bits, packed, rarest_first, unpacked
from solver_fca.methods import AUTO, Method, Methods

METHODS = Methods(
    "lincbo",
    {
        "lincbo": Method("compiled Close-by-One over pseudo-intents", "implications.basis:lincbo"),
        "brute": Method("try every subset", "implications.brute:basis"),
    },
)


@public
def canonical_basis(
    context: AnyContext, *, method: str = AUTO, **limits: Unpack[Limits]
) -> BasisTable:
    """The Duquenne-Guigues basis: the fewest implications from which all valid ones follow.

    Its premises are the pseudo-intents. Rules that no object supports are part of it.

    >>> for rule in canonical_basis(Context.from_rows(["ab", "b", "bc"])):
    ...     print(rule)
    Implication(premise=(), conclusion=('b',), support=3)
    """
    table: BasisTable = METHODS.function(method)(dyadic(context, "the basis"), Budget(**limits))
    return table


def lincbo(context: Context, budget: Budget) -> BasisTable:
    budget.begin("finding pseudo-intents")
    size = len(context.attributes)
    order = rarest_first(context.rows, np.arange(size, dtype=np.int32), size)
    rows = packed(context.rows, order, size, budget)
    weights = np.ones(len(rows), np.uint64)
    words, supports = pseudo_intents(by_highest_bits(rows, weights), size, budget)
    premises, closures = words.reshape(-1, 2, rows.shape[1]).transpose(1, 0, 2)
    left = unpacked(premises, order).normalised()
    right = unpacked(closures & ~premises, order).normalised()
    return BasisTable(context.attributes, left, right, supports)
