"""Narrow what is known of concepts' stabilities until their ranking is certain."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of
from solver_fca.core.sets import Indices, Sets
from solver_fca.kernels.stability.losses import Losses
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.executors import spread
from solver_fca.stability.direct.chance import evaluate, log_stability
from solver_fca.stability.direct.exact import exact_chance

# Terms this many bits below the first are cut, which leaves log-stability known to about 1e-9.
_FIRST_MARGIN = 40
_BATCHES = 24
# A count that the ranking depends on gets this many times the work of one that is only shown.
_EXTRA_WORK_TO_NARROW = 16
_MORE_WORK = 8  # times as much for each further attempt


@dataclass(eq=False)
class Assessment:
    """What is certain of one concept: its chance of losing its intent is from `low` to `high`."""

    index: int
    intent: list[int]
    support: int = 0
    low: Fraction = Fraction(0)
    high: Fraction = Fraction(1)
    margin: int = 0
    can_narrow: bool = True
    was_counted: bool = False
    lacked_work: bool = False
    is_tied: bool = False

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    def narrow(self, low: Fraction, high: Fraction) -> None:
        self.low, self.high = max(self.low, low), min(self.high, high)


class Assessor:
    """Assesses concepts of one context, each of whose objects is dropped with chance `q`.

    `work` is the steps that one attempt on one concept may take.
    """

    def __init__(self, context: Context, q: Fraction, work: int) -> None:
        self.context = context
        self._q = q
        self._work = work
        self._first_margin = math.ceil(_FIRST_MARGIN / log_stability(q))

    def ranked(
        self,
        intents: Sets,
        tie_order: list[int],
        top: int | None,
        at_least: float | None,
        reserve: int,
        budget: Budget,
    ) -> list[Assessment]:
        """The concepts that may pass the cuts, most stable first: rivals may follow the `top`.

        Those whose place is in doubt are tried again with ever more work, up to `reserve` in all.
        """
        items = [Assessment(index, intents[index].tolist()) for index in tie_order]
        assessor, unsettled = self, items
        while unsettled:
            items = assessor._narrowed(items, unsettled, top, at_least, budget)
            uncounted = [item for item in items if not (item.is_exact or item.was_counted)]
            budget.begin("counting generators", len(uncounted))
            assessor._improve(Assessor._count, uncounted, budget)
            items = _still_possible(items, top, at_least)
            doubtful = _in_doubt(items, at_least)
            for item in items:
                item.is_tied = item in doubtful
            unsettled = [item for item in items if item.is_tied and item.lacked_work]
            assessor = Assessor(self.context, self._q, _MORE_WORK * assessor._work)
            if len(unsettled) * assessor._work * _EXTRA_WORK_TO_NARROW > reserve:
                break
            for item in unsettled:
                item.margin, item.can_narrow, item.lacked_work = 0, True, False
        # Adding long fractions is slow, and only bounds that overlap need their middle.
        return _sorted_by(
            items, lambda item: (item.low + item.high) / 2 if item.is_tied else item.low
        )

    def _narrowed(
        self,
        items: list[Assessment],
        unsettled: list[Assessment],
        top: int | None,
        at_least: float | None,
        budget: Budget,
    ) -> list[Assessment]:
        while unsettled:
            budget.begin("bounding stabilities", len(unsettled))
            self._improve(Assessor._narrow, unsettled, budget)
            items = _still_possible(items, top, at_least)
            doubtful = _in_doubt(items, at_least)
            unsettled = [item for item in items if item in doubtful and item.can_narrow]
        return items

    def _improve(self, step: "Step", items: list[Assessment], budget: Budget) -> None:
        """Take the step for each item, in place."""
        if not items:
            return
        batches = [items[start::_BATCHES] for start in range(min(len(items), _BATCHES))]
        results = spread(_take_step, (self, step), batches, budget, holds_gil=False)
        for batch, improved in zip(batches, results, strict=True):
            for item, copy in zip(batch, improved, strict=True):
                vars(item).update(vars(copy))  # a cluster's workers return copies
            budget.advance(len(batch))

    def _narrow(self, item: Assessment, extent: Indices, losses: Any, budget: Budget) -> None:
        """Take more terms, or if that is too much work, fewer. Where those leave doubt, count."""
        is_first = not item.margin
        item.margin = 4 * item.margin or self._first_margin
        if not losses.delta:
            item.high = Fraction(0)
        elif item.lacked_work:
            item.can_narrow = item.was_counted = False
            self._count(item, extent, losses, budget, _EXTRA_WORK_TO_NARROW)
        elif not self._bound(item, losses, item.margin):
            item.lacked_work = True
            # An object that has nothing but the intent saves it alone.
            lengths = self.context.rows.offsets[extent + 1] - self.context.rows.offsets[extent]
            sole = int(np.count_nonzero(lengths == len(item.intent)))
            item.narrow(item.low, evaluate([(sole, 1)], self._q)[1])
            margin = item.margin // 2
            while is_first and not self._bound(item, losses, margin - 1):
                margin //= 2
        item.can_narrow &= not item.is_exact

    def _bound(self, item: Assessment, losses: Any, margin: int) -> bool:
        series = losses.series(losses.delta + margin, self._work)
        if series is None:
            return False
        coefficients, adding, subtracting, first_cut = series
        known = list(enumerate(coefficients.tolist(), losses.delta))
        item.narrow(
            evaluate([*known, (first_cut, -subtracting)], self._q)[0],
            evaluate([*known, (first_cut, adding)], self._q)[1],
        )
        item.narrow(evaluate([(losses.delta, 1)], self._q)[0], item.high)
        item.can_narrow &= adding + subtracting > 0
        return True

    def _count(
        self, item: Assessment, extent: Indices, losses: Any, budget: Budget, factor: int = 1
    ) -> None:
        if not item.was_counted:
            item.was_counted = True
            work = factor * self._work
            chance = exact_chance(self.context, extent, losses, self._q, work, budget)
            item.lacked_work = chance is None
            if chance is not None:
                item.narrow(*chance)


Step = Callable[[Assessor, Assessment, Indices, Any, Budget], None]


def _take_step(
    job: tuple[Assessor, Step], items: list[Assessment], budget: Budget
) -> list[Assessment]:
    assessor, step = job
    context = assessor.context
    losses = Losses(context.rows, len(context.attributes), budget)
    for item in items:
        budget.check()
        extent = extents_of(context, Sets.of([item.intent]), budget)[0]
        item.support = len(extent)
        losses.choose(extent)
        step(assessor, item, extent, losses, budget)
    return items


def reaches(chance: Fraction, at_least: float) -> bool:
    """Whether log-stability is at least this. Only an integer can be met exactly."""
    if at_least == log_stability(chance) and at_least.is_integer():
        return bool(chance * 2 ** int(at_least) <= 1)
    return log_stability(chance) >= at_least


def _in_doubt(items: list[Assessment], at_least: float | None) -> set[Assessment]:
    """Those whose bounds leave open their order, or whether they reach the minimum."""
    straddling = (
        item for item in items if at_least is not None and not reaches(item.high, at_least)
    )
    return _overlapping(items).union(straddling)


def _still_possible(
    items: list[Assessment], top: int | None, at_least: float | None
) -> list[Assessment]:
    if at_least is not None:
        items = [item for item in items if reaches(item.low, at_least)]
    if top is not None and len(items) > top:
        last = _sorted_by(items, lambda item: item.high)[top - 1].high
        items = [item for item in items if item.low <= last]
    return items


def _overlapping(items: Sequence[Assessment]) -> set[Assessment]:
    """Those whose order against another is open. Equal exact values are ordered by the tie rule."""
    found = set()
    ordered = _sorted_by(sorted(items, key=lambda item: item.is_exact), lambda item: item.low)
    furthest: Assessment | None = None  # of those so far that are not exact
    for item, following in zip(ordered, [*ordered[1:], None], strict=False):
        if furthest and item.low <= furthest.high:
            found.add(item)
        if not item.is_exact:
            if following and following.low <= item.high:
                found.add(item)
            if not furthest or item.high > furthest.high:
                furthest = item
    return found


def _sorted_by(
    items: Sequence[Assessment], chance: Callable[[Assessment], Fraction]
) -> list[Assessment]:
    """A stable sort. Whole bits settle most comparisons, which spares multiplying fractions."""

    def key(item: Assessment) -> tuple[float, Fraction]:
        value = chance(item)
        if not value:
            return -math.inf, value
        exponent = value.numerator.bit_length() - value.denominator.bit_length()
        return exponent - (value.numerator << -exponent < value.denominator), value

    return sorted(items, key=key)
