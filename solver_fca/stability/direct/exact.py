"""The exact stability of one concept, by whichever of two strategies finishes first.

Signed terms suit sparse data, and states suit few or short clauses. They take turns, with the
larger share of the work going to the one that the concept's density favours. Work is counted in
steps rather than seconds, so the outcome is the same on every run.
"""

from collections.abc import Generator, Iterator
from fractions import Fraction
from itertools import count
from operator import attrgetter
from typing import Any

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of, with_objects
from solver_fca.core.bit_rows import distinct_rows, packed, unpacked
from solver_fca.core.sets import Indices, Int64s, Sets
from solver_fca.errors import MemoryLimitError, TooLargeError
from solver_fca.kernels.stability.losses import Losses
from solver_fca.kernels.stability.object_order import GreedyOrder
from solver_fca.kernels.stability.signed_terms import SignedTerms
from solver_fca.kernels.stability.states import States
from solver_fca.lattice.ranked_rows import suffix_sorted_rows
from solver_fca.runtime.budget import Budget
from solver_fca.stability.direct.chance import HALF, Interval, evaluate
from solver_fca.stability.selection import Concepts

# A strategy yields the work that its next turn may take, and returns the chance of losing the
# intent.
Strategy = Generator[int, None, Interval]

WORK_FOR_ONE_COUNT = 1 << 36  # about a minute
_TURN = 1 << 17
_HANDICAP = 8
_MOST_ORDERS = 3000


def counts(concepts: Concepts, budget: Budget) -> Iterator[int]:
    context, intents = concepts
    losses = Losses(context.rows, len(context.attributes), budget.unobserved())
    work = budget.work_limit or WORK_FOR_ONE_COUNT
    for intent in intents:
        extent = extents_of(context, Sets.of([intent]), budget)[0]
        losses.choose(extent)
        chance = exact_chance(context, extent, losses, HALF, work, budget)
        if chance is None:
            raise TooLargeError(
                f"an exact count is beyond the work limit of {work:.3g} steps, which --work-limit "
                "raises; `stability` without --exact gives certified bounds"
            )
        yield int((1 - chance[0]) * 2 ** len(extent))


def exact_chance(
    context: Context, extent: Indices, losses: Any, q: Fraction, work: int, budget: Budget
) -> Interval | None:
    """For the concept that `losses` has chosen, or None if the work does not suffice."""
    if not losses.delta:
        return Fraction(0), Fraction(0)
    is_dense = 2 * losses.crosses > len(extent) * len(context.attributes)
    weights = {_signed_terms(context, extent, losses.crosses, q): _HANDICAP if is_dense else 1}
    if q == HALF:
        weights[_states(context, extent, losses, budget)] = 1 if is_dense else _HANDICAP
    due = {strategy: next(strategy) for strategy in weights}
    while due:
        budget.check()
        strategy = min(due, key=lambda candidate: weights[candidate] * due[candidate])
        if weights[strategy] * due[strategy] > work:
            break
        try:
            due[strategy] += next(strategy)
        except StopIteration as finished:
            chance: Interval = finished.value
            return chance
        except MemoryLimitError:
            del due[strategy]
    return None


def _signed_terms(context: Context, extent: Indices, crosses: int, q: Fraction) -> Strategy:
    yield 32 * crosses
    size = len(extent)
    columns = with_objects(context, extent).columns
    frequency = columns.sizes
    order = np.flatnonzero((frequency > 0) & (frequency < size))
    order = order[np.argsort(frequency[order], kind="stable")]
    rows, _ = suffix_sorted_rows(columns.take(order), size)
    terms = SignedTerms(rows.offsets, rows.members, len(order))
    while not terms.advance(_TURN):
        yield _TURN
    # Each set S with k objects adds ±(q^(size − k) − q^size) to the stability.
    by_exponent = -terms.coefficients[::-1]
    by_exponent[size] -= by_exponent.sum()
    by_exponent[0] += 1
    exponents = np.flatnonzero(by_exponent)
    return evaluate(zip(exponents.tolist(), by_exponent[exponents].tolist(), strict=True), q)


def _states(context: Context, extent: Indices, losses: Any, budget: Budget) -> Strategy:
    size = len(extent)
    allowance = 16 * losses.crosses + size * len(context.attributes)
    yield allowance
    budget.require_memory(16 * size * len(context.attributes), "the clauses")
    while (words := losses.minimal(allowance)) is None:
        yield (allowance := 4 * allowance + 1)
    positions = np.arange(64 * words.shape[1], dtype=np.int32)
    clauses = unpacked(words, positions)
    memberships, twins = _without_twins(clauses.transposed(size), len(clauses), budget)
    clauses = memberships.transposed(len(clauses))

    # A better order can save a factor of thousands, so look for one while that is the smaller job.
    trial = 8000 + 200 * len(twins) + 8 * len(clauses.members)
    best = GreedyOrder(memberships, clauses, 0, budget)
    for seed in count(1):
        if seed * trial > best.cost or seed == _MOST_ORDERS or best.cost < 256 * len(twins):
            break
        yield trial
        best = min(best, GreedyOrder(memberships, clauses, seed, budget), key=attrgetter("cost"))

    entries, sizes = _with_pairs_merged(memberships.take(best.order), len(clauses))
    states = States(entries, twins[best.order], sizes, budget)
    while done := states.advance(_TURN):
        yield done
    chance = 1 - Fraction(states.count(), 2**size)
    return chance, chance


def _with_pairs_merged(memberships: Sets, count: int) -> tuple[Sets, Int64s]:
    """Make one clause of all the pairs that end in an object: it is needed if any partner is out.

    Returns the entries that `States` takes, and the size of each clause, old and new.
    """
    clauses = memberships.transposed(count)
    is_pair = clauses.sizes == 2
    earlier, later = clauses.take(np.flatnonzero(is_pair)).members.reshape(-1, 2).T
    kept = ~is_pair[memberships.members]
    owners = np.concatenate([memberships.owners[kept], earlier, later])
    entries = np.concatenate([memberships.members[kept], ~(count + later), count + later])
    sizes = np.concatenate([clauses.sizes, np.ones(len(memberships), np.int64)])
    return Sets.of_pairs(owners, entries, len(memberships)), sizes


def _without_twins(memberships: Sets, clauses: int, budget: Budget) -> tuple[Sets, Int64s]:
    """One of the objects that are in the same clauses, and how many there are."""
    words = packed(memberships, np.arange(clauses, dtype=np.int32), clauses, budget)
    firsts, twins = distinct_rows(words)
    return memberships.take(firsts), twins
