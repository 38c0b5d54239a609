"""The ways to find proper implications.

A method takes a context, a `Query` and a budget. It yields `Rules`, or if it counts, numbers that
add up to the count.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.lattice.premises import Query, Rules
from solver_fca.methods import Method, Methods, optimisers
from solver_fca.sets import Sets

METHODS = Methods(
    "implications.choice:rules",
    {
        "table": Method("compiled closures of all subsets", "implications.subset_table:rules"),
        "mmcs": Method("compiled search for minimal transversals", "implications.mmcs:rules"),
        "propim": Method("PropIm: subsets by size", "implications.propim:rules"),
        "bdd": Method("ImplicPBDD, on pyeda", "implications.implicpbdd:rules"),
        "sat": Method("the models of an encoding, by PySAT", "implications.by_solver:rules"),
        "brute": Method("try every subset", "implications.brute:rules"),
    },
)
COUNTING_METHODS = Methods(
    "implications.choice:counts",
    {
        name: Method(method.description, "implications.methods:count_listed", method=name)
        for name, method in METHODS.items()
    }
    | {
        "mmcs": Method(METHODS["mmcs"].description, "implications.mmcs:counts"),
        "ganak": Method("the Ganak model counter", "implications.by_solver:counts", solver="ganak"),
    },
)
SHORTEST_METHODS = Methods(
    "implications.deepening:shortest_by_choice",
    {
        "mmcs": Method(METHODS["mmcs"].description, "implications.deepening:shortest"),
        **optimisers("implications.by_solver:shortest"),
        "brute": Method("try every subset", "implications.brute:shortest"),
    },
)


def count_listed(context: Context, query: Query, budget: Budget, method: str) -> Iterator[int]:
    return (len(rules.supports) for rules in METHODS.function(method)(context, query, budget))


def rules_for(conclusion: int, premises: Sets, supports: Sequence[int]) -> Rules:
    return Rules(
        premises, np.full(len(premises), conclusion, np.int32), np.array(supports, np.int32)
    )
