"""From a user's options to a request, with thresholds chosen where none is given."""

from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate

from solver_fca.contexts import AnyContext, dyadic
from solver_fca.contexts.support import Support
from solver_fca.errors import InputError, MemoryLimitError
from solver_fca.lattice.miner import Miner
from solver_fca.rules.methods import moves
from solver_fca.rules.request import (
    KINDS,
    Request,
    Share,
    chains_of,
    fraction,
    positions,
    positive_support,
)
from solver_fca.runtime.budget import Budget

USUAL_CONFIDENCE = "80%"
# A support that is chosen for the user leaves at most so many intents and rules.
_FEW_INTENTS, _FEW_RULES = 20_000, 100_000
_ROOM, _ROOM_PER_CROSS = 50_000_000, 200  # bytes, in which those rules must be found


def prepare(
    context: AnyContext,
    budget: Budget,
    kind: str = KINDS[0],
    min_support: Support | None = None,
    min_confidence: Share | None = None,
    min_lift: Share | None = None,
    premises: Iterable[object] | None = None,
    conclusions: Iterable[object] | None = None,
    max_premise: int | None = None,
) -> Request:
    context = dyadic(context, "a question about rules")
    if kind not in KINDS:
        raise InputError(f"there is no kind of rule {kind!r}; the choices: {', '.join(KINDS)}")
    if max_premise is not None and max_premise < 0:
        raise InputError(f"a premise cannot have at most {max_premise} attributes")
    confidence = fraction(
        USUAL_CONFIDENCE if min_confidence is None else min_confidence, "confidence"
    )
    if confidence > 1:
        raise InputError(f"a confidence is at most 1, or 100%, not {min_confidence}")
    left, right = positions(context, premises), positions(context, conclusions)
    request = Request(
        context,
        kind,
        positive_support(1 if min_support is None else min_support, context),
        confidence,
        fraction(min_lift or 0, "lift"),
        left,
        right,
        len(left) if max_premise is None else min(max_premise, len(left)),
        chains_of(context),
    )
    chosen = [f"--min-confidence {USUAL_CONFIDENCE}"] * (min_confidence is None)
    if min_support is None:
        request = request._replace(min_support=_quick_support(request, budget.here()))
        chosen.insert(0, f"--min-support {request.min_support}")
    if chosen:
        budget.notes.append(f"used {' and '.join(chosen)}")
    return request


def _quick_support(request: Request, budget: Budget) -> int:
    """One in a hundred objects; or where that would give too much, a higher support."""
    context = request.context
    height = len(context.objects)
    least = min(max(-(-height // 100), 2), max(height, 1))
    supports = [max(height, 1)]
    while supports[-1] > least:
        # Down by a fifth; but less at first, as dense data may have too much even at 80%.
        step = min(supports[-1] // 5, max(height - supports[-1], height // 100))
        supports.append(max(supports[-1] - max(step, 1), least))
    supports.reverse()

    def has_few_intents(support: int) -> bool:
        return Miner(context, support).count_up_to(_FEW_INTENTS, budget) <= _FEW_INTENTS

    def has_few_rules(support: int) -> bool:
        trial = budget.within(_ROOM + _ROOM_PER_CROSS * context.crosses)
        with suppress(MemoryLimitError):
            batches = moves.batches(request._replace(min_support=support), trial, False)
            return all(count <= _FEW_RULES for count in accumulate(b.found for b in batches))
        return False

    for is_few in has_few_intents, has_few_rules:
        # The lowest usually does, and the highest must.
        if not is_few(supports[0]):
            supports = supports[bisect_left(supports, True, 0, len(supports) - 1, key=is_few) :]
    return supports[0]
