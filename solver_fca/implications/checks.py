"""How implications are compared, and the proof that they describe the context."""

from contextlib import closing
from itertools import accumulate
from typing import Any

import numpy as np

from solver_fca import solvers
from solver_fca.contexts import Context
from solver_fca.core.question import ENCODER, Asking, Items, Judged, Scope
from solver_fca.core.sets import Sets
from solver_fca.encodings.models import ROLE, encode_difference
from solver_fca.implications.methods import mmcs
from solver_fca.implications.reasoning import check_implication
from solver_fca.implications.request import prepare
from solver_fca.runtime.budget import Budget

_MOST_RULES = 15_000


def supported(context: Context, seed: int, budget: Budget) -> Scope:
    return _narrowed(context, seed, budget, 1)


def complete(context: Context, seed: int, budget: Budget) -> Scope:
    return _narrowed(context, seed, budget, 0)


def provable(context: Context, seed: int, budget: Budget) -> Scope | None:
    return None if complete(context, seed, budget).part else Scope()


def _narrowed(context: Context, seed: int, budget: Budget, min_support: int) -> Scope:
    """All the rules; or if they are too many, the short ones with a few chosen conclusions."""

    def is_short(**options: Any) -> bool:
        query = prepare(context, budget, min_support=min_support, **options).query
        return all(n <= _MOST_RULES for n in accumulate(mmcs.counts(context, query, budget)))

    if is_short():
        return Scope()
    chosen = context.attributes.names(np.random.default_rng(seed).permutation(context.shape[1])[:4])
    most = next((size for size in (3, 2) if is_short(conclusions=chosen, max_premise=size)), 1)
    part = f"the rules of at most {most} premises that conclude {', '.join(chosen)}"
    return Scope({"conclusions": chosen, "max_premise": most}, part)


def listed(ask: Asking, context: Context) -> Items:
    for premise, conclusion, *support in ask():
        names = frozenset(map(str, premise))
        yield (names, str(conclusion)), support[0] if support else len(context.extension(names))


def restricted(ask: Asking, context: Context) -> Items:
    """Every restriction at once, so that the pruning is checked too."""
    names = context.attributes
    for rule in ask(
        premises=names[len(names) // 6 :],
        conclusions=names[:: max(2, len(names) // 8)],
        min_support=2,
        max_premise=2,
    ):
        yield (rule.premise, rule.conclusion), rule.support


def shortest(ask: Asking, context: Context) -> Items:
    # Methods may pick different premises, so compare what they must share.
    for premise, conclusion, *_ in ask():
        verdict = check_implication(context, premise, conclusion)
        kind = "valid" if verdict and verdict.support else "invalid"
        yield conclusion, f"a {kind} premise of {len(premise)}"


def canonical(ask: Asking, context: Context) -> Items:
    for premise, conclusion, *support in ask():
        names = frozenset(map(str, premise))
        implied = sorted(set(map(str, conclusion)) - names)
        yield names, (implied, support[0] if support else len(context.extension(names)))


def proved(ask: Asking, context: Context) -> Items:
    """Prove by SAT that the models of the rules are the intents, or give a set that shows not."""
    rules, axis = list(ask()), context.attributes
    sides = (Sets.of(axis.positions(rule[side], "attribute") for rule in rules) for side in (0, 1))
    formula = encode_difference(context, next(sides), next(sides), ask.budget)
    with closing(solvers.list_models(formula, ask.budget)) as batches:
        witnesses = [axis.names(formula.chosen(model, ROLE)) for model in next(batches, [])]
    yield (
        "the models",
        Judged(ENCODER, f"not the intents, as {witnesses[0]} shows" if witnesses else None),
    )
