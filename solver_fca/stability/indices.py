"""Further measures of concepts: of a target attribute in their extents, and of their chance."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts.derivation import supports_of
from solver_fca.core.sets import Sets
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget
from solver_fca.stability.result import Floats


def of_target(concepts: ConceptTable, target: int, budget: Budget) -> dict[str, Floats]:
    """The share of each extent that has the target, and that over its share of all objects."""
    context, intents = concepts.context, concepts.unordered_intents
    joined = Sets.of_sizes(
        intents.sizes + 1, np.insert(intents.members, intents.offsets[1:], target)
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        share = supports_of(context, joined, budget) / concepts.supports
        return {
            "target_share": share,
            "target_lift": share * len(context.objects) / len(context.columns[target]),
        }


def separation(concepts: ConceptTable, budget: Budget) -> Floats:
    """The concept's share of the crosses in its rows and columns (Klimushkin and others, 2010)."""
    context, parts = concepts.context, []
    for chunk in budget.watching(concepts.chunks(), every=1):
        area = chunk.supports * chunk.intents.sizes
        crosses = _sums(chunk.extents, context.rows.sizes) + _sums(
            chunk.intents, context.columns.sizes
        )
        with np.errstate(invalid="ignore"):
            parts.append(area / (crosses - area))
    return np.concatenate(parts)


def lift(concepts: ConceptTable, _budget: Budget) -> Floats:
    """The support, over what it would be if the intent's attributes were independent."""
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        expected = len(concepts.context.objects) * np.exp(
            _sums(concepts.intents, _log_shares(concepts))
        )
        return np.asarray(concepts.supports / expected)


def probability(concepts: ConceptTable, budget: Budget) -> Floats:
    """The chance that the intent is closed, if all attributes are independent (the same authors).

    It sums, over the number k of objects that have the intent, the chance that those share no more.
    """
    height, logs = len(concepts.context.objects), _log_shares(concepts)
    sizes = np.arange(height + 1)
    factorials = np.array([math.lgamma(size + 1) for size in sizes])
    ways = factorials[-1] - factorials - factorials[::-1]
    is_full = logs == 0

    def unshared(attributes: Floats, k: NDArray[Any]) -> Floats:
        """The logarithm of the chance that k objects share none of these, which are not full."""
        return np.asarray(np.log1p(-np.exp(np.outer(k, attributes.clip(min=-1e4)))).sum(axis=1))

    # Beyond this many objects, sharing any attribute by chance is out of the question.
    few = sizes[1 : 2 + int(min(height, -800 / logs[~is_full].max(initial=-800)))]
    of_all = np.zeros(height + 1)
    distinct, copies = np.unique(logs[~is_full], return_counts=True)
    for log, count in budget.watching(zip(distinct, copies, strict=True), every=10):
        of_all[few] += count * unshared(log[None], few)
    found = np.empty(len(concepts))
    for row, intent in enumerate(budget.watching(concepts.intents, every=10)):
        share = math.exp(logs[intent].sum())
        spread = 40 * math.sqrt(height * share * (1 - share)) + 40 * (0 < share < 1)
        k = sizes[max(round(height * share - spread), 0) : round(height * share + spread) + 1]
        chances = (
            ways[k] + k * logs[intent].sum() + (height - k) * math.log1p(-share)
            if 0 < share < 1
            else np.zeros(1)
        )
        own = logs[intent][~is_full[intent]]
        with np.errstate(divide="ignore", invalid="ignore"):
            others = np.where(
                k > 0, of_all[k] - unshared(own, k), 0 if len(intent) == len(logs) else -np.inf
            )
        found[row] = min(np.exp(chances + others).sum(), 1)
    return found


INDICES: dict[str, Callable[[ConceptTable, Budget], Floats]] = {
    "separation": separation,
    "probability": probability,
    "lift": lift,
}


def _log_shares(concepts: ConceptTable) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(concepts.context.columns.sizes / max(len(concepts.context.objects), 1))


def _sums(sets: Sets, values: NDArray[Any]) -> Floats:
    return np.asarray(np.bincount(sets.owners, values[sets.members], len(sets)), float)
