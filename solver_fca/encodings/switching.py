"""Switching generators: two copies of the encoding of a concept, and their intersection."""

from solver_fca.contexts import AnyContext
from solver_fca.encodings.concepts import add_concept, roles
from solver_fca.encodings.formula import Formula
from solver_fca.runtime.budget import Budget


def encode_switching(context: AnyContext, solid: bool, budget: Budget) -> Formula:
    formula = Formula("a switching generator")
    add = _add_comparable_pair if len(context.axes) == 2 else _add_intersection
    generator = add(formula, context, budget)
    for elements in generator if solid else [[z for component in generator for z in component]]:
        formula.require(elements)
    return formula


def _add_comparable_pair(formula: Formula, context: AnyContext, budget: Budget) -> list[list[int]]:
    """The generator is a lower concept's extent with an upper one's intent.

    It determines both concepts, so plain counting is enough.
    """
    extent, _ = add_concept(formula, context, ["extent", "lower concept's intent"], budget)
    upper_extent, intent = add_concept(
        formula, context, ["upper concept's extent", "intent"], budget
    )
    pairs = list(zip(extent, upper_extent, strict=True))
    for lower, upper in pairs:
        formula.require([-lower, upper])
    formula.require([formula.all_of([-lower, upper]) for lower, upper in pairs])
    return [extent, intent]


def _add_intersection(formula: Formula, context: AnyContext, budget: Budget) -> list[list[int]]:
    """Many pairs of concepts can give one generator, so models are projected onto it."""
    names = roles(len(context.axes))
    generator = [formula.variables(*pair) for pair in zip(names, context.axes, strict=True)]
    formula.counted = [z for component in generator for z in component]
    first, second = (
        [
            x
            for axis in add_concept(
                formula, context, [f"{which} concept's {n}" for n in names], budget
            )
            for x in axis
        ]
        for which in ("first", "second")
    )
    for z, x, y in zip(formula.counted, first, second, strict=True):
        formula.define(-z, [-x, -y])
    formula.require([formula.all_of([-x, y]) for x, y in zip(first, second, strict=True)])
    return generator
