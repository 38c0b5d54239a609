"""Cross-checks of implications, and the proof that they describe the context."""

from collections.abc import Callable
from typing import Any

from solver_fca import solvers
from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.crosscheck.question import Answers, Question, counting, each_of, own_count
from solver_fca.encodings.models import ROLE, encode_difference
from solver_fca.implications import basis
from solver_fca.implications.methods import COUNTING_METHODS, METHODS, SHORTEST_METHODS
from solver_fca.implications.question import (
    count_implications,
    iter_implications,
    proper_implications,
)
from solver_fca.implications.reasoning import check_implication


def listed(method: str, context: Context, budget: Budget) -> Answers:
    for rule in iter_implications(context, min_support=0, method=method, budget=budget):
        yield (rule.premise, rule.conclusion), True


def own_listed(function: Callable[..., Any], context: Context, _: Budget) -> Answers:
    axis = context.attributes
    for premise, conclusion, *_ in function(context):
        yield (axis.names(axis.positions(premise, "attribute")), str(conclusion)), True


def restricted(method: str, context: Context, budget: Budget) -> Answers:
    """Every restriction at once, so that the pruning is checked too."""
    names = context.attributes
    for rule in iter_implications(
        context,
        premises=names[len(names) // 6 :],
        conclusions=names[::2],
        min_support=2,
        max_premise=2,
        method=method,
        budget=budget,
    ):
        yield (rule.premise, rule.conclusion), rule.support


def shortest(method: str, context: Context, budget: Budget) -> Answers:
    # Methods may pick different premises, so compare what they must share.
    for rule in iter_implications(context, shortest=True, method=method, budget=budget):
        verdict = check_implication(context, rule.premise, rule.conclusion)
        kind = "valid" if verdict and verdict.support else "invalid"
        yield rule.conclusion, f"a {kind} premise of {len(rule.premise)}"


def canonical(method: str, context: Context, budget: Budget) -> Answers:
    for rule in basis.canonical_basis(context, method=method, budget=budget):
        yield rule.premise, (rule.conclusion, rule.support)


def models(rules: str, context: Context, budget: Budget) -> Answers:
    """Prove by SAT that the models of the rules are the intents, or give a set that shows not."""
    if rules == "basis":
        table: Any = basis.canonical_basis(context, budget=budget)
    else:
        table = proper_implications(context, min_support=0, budget=budget)
    formula = encode_difference(context, table.premises, table.conclusions, budget)
    for witnesses in solvers.list_models(formula, budget):
        witness = context.attributes.names(formula.chosen(witnesses[0], ROLE))
        yield "the models", f"not the intents, as {witness} shows"
        return
    yield from claim(context, budget)


def claim(_: Context, __: Budget) -> Answers:
    yield "the models", "the intents"


QUESTIONS = {
    "implications": Question(each_of(METHODS, listed), own_listed),
    "restricted-implications": Question(each_of(METHODS, restricted)),
    "count-implications": Question(
        each_of(COUNTING_METHODS, counting(count_implications)), own_count
    ),
    "shortest-implications": Question(each_of(SHORTEST_METHODS, shortest)),
    "basis": Question(each_of(basis.METHODS, canonical)),
    "models": Question({"claim": claim} | each_of(["proper", "basis"], models)),
}
