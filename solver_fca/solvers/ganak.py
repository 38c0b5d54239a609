"""Count models with Ganak (Sharma, Roy, Soos and Meel, 2019)."""

import sys

import pyganak

from solver_fca.encodings.formula import Formula


def count(formula: Formula) -> int:
    # The count comes back through decimal text. This process is ours, so its limit can go.
    sys.set_int_max_str_digits(0)
    formula = formula.unweighted()  # Ganak's weighted counts are floats
    counter = pyganak.Counter()
    counter.new_vars(formula.size)
    counter.add_clauses(formula.clauses)
    if formula.counted is not None:
        counter.set_sampling_set(formula.counted)
    return int(counter.count())
