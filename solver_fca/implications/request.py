"""Which implications are wanted, and the form in which methods give them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from solver_fca.contexts import AnyContext, Context, dyadic
from solver_fca.contexts.support import Support, support_threshold
from solver_fca.core.sets import Indices, Sets
from solver_fca.errors import InputError
from solver_fca.rules.request import positions
from solver_fca.runtime.budget import Budget


class Query(NamedTuple):
    """Limits on the rules of any rows. Attributes are given by ascending position."""

    premises: Indices
    conclusions: Indices
    min_support: int
    max_premise: int


class Request(NamedTuple):
    context: Context
    query: Query
    shortest: bool


class Rules(NamedTuple):
    """Rules as columns. The members of a premise are in no particular order."""

    premises: Sets
    conclusions: Indices
    supports: Indices

    @classmethod
    def of(cls, conclusion: int, premises: Sets, supports: Sequence[int]) -> "Rules":
        return cls(
            premises, np.full(len(premises), conclusion, np.int32), np.array(supports, np.int32)
        )


Finder = Callable[[Context, Query, Budget], Iterator[Rules]]


def prepare(
    context: AnyContext,
    _budget: Budget,
    conclusions: Iterable[object] | None = None,
    premises: Iterable[object] | None = None,
    min_support: Support = 1,
    max_premise: int | None = None,
    shortest: bool = False,
) -> Request:
    context = dyadic(context, "a question about implications")
    if max_premise is not None and max_premise < 0:
        raise InputError(f"a premise cannot have at most {max_premise} attributes")
    usable, wanted = positions(context, premises), positions(context, conclusions)
    most = len(usable) if max_premise is None else min(max_premise, len(usable))
    threshold = support_threshold(min_support, len(context.objects))
    return Request(context, Query(usable, wanted, threshold, most), shortest)
