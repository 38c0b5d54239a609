"""The crosses that decide a cover, and a lower bound from them."""

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of
from solver_fca.core.bitsets import elements
from solver_fca.runtime.budget import Budget

Cross = tuple[int, int]


def essential_crosses(clarified: Context, budget: Budget) -> list[Cross]:
    """Concepts that cover these cover all (Belohlavek and Trnecka, 2015).

    (g, m) is essential if no smaller row has m, and g has no attribute with a smaller column.
    """
    rows, columns = _unshared(clarified, budget), _unshared(clarified.transpose(), budget)
    return [
        (g, m)
        for g, row in enumerate(budget.watching(rows))
        for m in elements(row)
        if columns[m] >> g & 1
    ]


def _unshared(context: Context, budget: Budget) -> list[int]:
    """Of each row, what no smaller row has."""
    rows = context.rows.bitsets
    own, smaller = list(rows), 0
    for piece in context.rows.pieces(256):
        for holders in extents_of(context, piece, budget).tolist():
            for larger in holders:
                if larger != smaller:
                    own[larger] &= ~rows[smaller]
            smaller += 1
    return own


def lower_bound(clarified: Context, crosses: list[Cross], budget: Budget) -> int:
    """The size of a set of crosses of which no concept holds two."""
    rows, columns = clarified.rows.bitsets, clarified.columns.bitsets
    sizes = clarified.rows.sizes.tolist(), clarified.columns.sizes.tolist()
    chosen_in = [0] * len(rows)
    chosen_rows = 0
    for g, m in budget.watching(sorted(crosses, key=lambda c: sizes[0][c[0]] * sizes[1][c[1]])):
        if not any(chosen_in[other] & rows[g] for other in elements(chosen_rows & columns[m])):
            chosen_in[g] |= 1 << m
            chosen_rows |= 1 << g
    return sum(row.bit_count() for row in chosen_in)
