"""How implications are compared, and the proof that they describe the context."""

from contextlib import closing

from solver_fca import solvers
from solver_fca.contexts import Context
from solver_fca.core.question import Asking, Items
from solver_fca.core.sets import Sets
from solver_fca.encodings.models import ROLE, encode_difference
from solver_fca.implications.reasoning import check_implication


def listed(ask: Asking, context: Context) -> Items:
    axis = context.attributes
    for premise, conclusion, *_ in ask():
        yield (axis.names(axis.positions(premise, "attribute")), str(conclusion)), True


def restricted(ask: Asking, context: Context) -> Items:
    """Every restriction at once, so that the pruning is checked too."""
    names = context.attributes
    for rule in ask(
        premises=names[len(names) // 6 :], conclusions=names[::2], min_support=2, max_premise=2
    ):
        yield (rule.premise, rule.conclusion), rule.support


def shortest(ask: Asking, context: Context) -> Items:
    # Methods may pick different premises, so compare what they must share.
    for rule in ask():
        verdict = check_implication(context, rule.premise, rule.conclusion)
        kind = "valid" if verdict and verdict.support else "invalid"
        yield rule.conclusion, f"a {kind} premise of {len(rule.premise)}"


def canonical(ask: Asking, _context: Context) -> Items:
    for rule in ask():
        yield rule.premise, (rule.conclusion, rule.support)


def proved(ask: Asking, context: Context) -> Items:
    """Prove by SAT that the models of the rules are the intents, or give a set that shows not."""
    rules, axis = list(ask()), context.attributes
    sides = (Sets.of(axis.positions(rule[side], "attribute") for rule in rules) for side in (0, 1))
    formula = encode_difference(context, next(sides), next(sides), ask.budget)
    with closing(solvers.list_models(formula, ask.budget)) as batches:
        witnesses = [axis.names(formula.chosen(model, ROLE)) for model in next(batches, [])]
    yield "the models", not witnesses or f"not the intents, as {witnesses[0]} shows"
