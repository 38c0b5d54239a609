"""The canonical basis in plain Python, by Ganter's Next Closure."""

from solver_fca.contexts import Context
from solver_fca.core.bitsets import elements, everything
from solver_fca.implications.lectic import RuleSet
from solver_fca.implications.result import BasisTable
from solver_fca.runtime.budget import Budget


def basis(context: Context, budget: Budget) -> BasisTable:
    columns = context.columns.bitsets
    rules, found = RuleSet(len(columns)), []
    premise: int | None = 0
    while premise is not None:
        extent = everything(len(context.objects))
        for attribute in elements(premise):
            extent &= columns[attribute]
        closure = sum(1 << m for m, column in enumerate(columns) if column & extent == extent)
        if closure != premise:
            rules.add(premise, closure)
            found.append((premise, closure & ~premise, extent.bit_count()))
        premise = rules.next_closed(premise, budget)
    return BasisTable.of_bits(context.attributes, found)
