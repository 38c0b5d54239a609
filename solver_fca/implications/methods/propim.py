"""PropIm, as the ImplicPBDD paper describes it: try each conclusion's premises by increasing size.

Three things are corrected. Sizes start at zero, or a full column would get non-minimal rules. The
pool is every attribute that occurs with the conclusion. And only supersets of an accepted premise
are skipped, not every set that shares an attribute with one.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import and_

from solver_fca.contexts import Context
from solver_fca.core.bitsets import bitset, elements, everything
from solver_fca.core.sets import Sets
from solver_fca.implications.request import Query, Rules
from solver_fca.implications.spreading import by_conclusion
from solver_fca.runtime.budget import Budget


@by_conclusion
def rules(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    columns = context.columns.bitsets
    all_objects = everything(len(context.objects))
    for conclusion in query.conclusions.tolist():
        pool = [
            attribute
            for attribute in query.premises.tolist()
            if attribute != conclusion
            and (columns[attribute] & columns[conclusion]).bit_count() >= query.min_support
        ]
        accepted: dict[int, int] = {}
        for size in range(min(query.max_premise, len(pool)) + 1):
            for candidate in budget.watching(combinations(pool, size)):
                extent = reduce(and_, (columns[attribute] for attribute in candidate), all_objects)
                if extent.bit_count() >= query.min_support and not extent & ~columns[conclusion]:
                    premise = bitset(candidate)
                    if all(known & ~premise for known in accepted):
                        accepted[premise] = extent.bit_count()
        yield Rules.of(conclusion, Sets.of(map(elements, accepted)), list(accepted.values()))
