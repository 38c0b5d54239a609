"""Rules by the compiled walk over the frequent intents."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from solver_fca.contexts import Context
from solver_fca.core.sets import Sets
from solver_fca.kernels.rules.moves import moves_of
from solver_fca.kernels.rules.search import KINDS, RuleBatch, RuleSearch, Wanted
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.steps import StepLattice
from solver_fca.rules.request import Request
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.split_search import explore


def batches(request: Request, budget: Budget, keeps_rules: bool = True) -> Iterator[RuleBatch]:
    """The frequent intents are found at once, so that a refusal comes before any batch."""
    context = request.context
    if len(context.objects) < request.min_support:
        return iter(())
    width = len(context.attributes)
    left, right = [
        np.isin(np.arange(width), side).view(np.uint8)
        for side in (request.premises, request.conclusions)
    ]
    miner = Miner(_without_unused(request), request.min_support, dual=False)
    lattice = StepLattice(miner, budget)
    budget.begin("linking the intents", len(lattice.labels))
    concepts = lattice.concepts
    by_label = lattice.steps_by_label(budget, "the steps")
    steps, labels = by_label.members, np.repeat(lattice.labels, by_label.sizes // 2)
    places = Sets.grouping(steps[::2], len(concepts))
    targets = Sets(places.offsets, steps[1::2][places.members])
    held = lattice.nbytes + 12 * len(steps) + 4 * int(concepts.unordered_intents.sizes.sum())
    budget.require_memory(held, "the moves between intents")
    moves = moves_of(
        concepts.unordered_intents,
        concepts.supports,
        lattice.tree.intents.parents,
        lattice.tree.depth_first,
        targets,
        labels[places.members],
        width,
        held,
        budget.unobserved(),
    )

    confidence = _from_above(request.min_confidence, len(context.objects)).as_integer_ratio()
    levels = context.columns.sizes.astype(np.int32)
    wanted = Wanted(
        KINDS[request.kind],
        confidence,
        request.max_premise,
        left,
        right,
        request.chains,
        levels,
        keeps_rules,
    )
    search = RuleSearch(*moves, concepts.supports, wanted)
    search.start()
    budget.begin("finding rules")
    return explore(search, budget)


def _without_unused(request: Request) -> Context:
    """Attributes that neither side may use are emptied, unless the kind speaks of whole intents."""
    context, used = request.context, np.union1d(request.premises, request.conclusions)
    if request.kind not in ("proper", "all") or len(used) == len(context.attributes):
        return context
    rows = context.columns.take(used).transposed(len(context.objects))
    return Context(context.objects, context.attributes, Sets(rows.offsets, used[rows.members]))


def _from_above(share: Fraction, objects: int) -> Fraction:
    """The least confidence that reaches this one, so that the kernel's products fit in 64 bits."""
    if share.denominator < 1 << 31:
        return share
    near = share.limit_denominator(objects)
    if near >= share:
        return near
    # The next fraction in the Farey sequence.
    denominator = objects - (objects + pow(near.numerator, -1, near.denominator)) % near.denominator
    return Fraction((1 + near.numerator * denominator) // near.denominator, denominator)
