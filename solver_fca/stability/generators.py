"""One concept's generators: their number, their formula, and the minimal ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Unpack

from solver_fca.arguments import public
from solver_fca.budget import Budget, Limits
from solver_fca.contexts import AnyContext, Axis, dyadic
from solver_fca.methods import AUTO, Method, Methods, optimisers
from solver_fca.results.listing import Column, Listing, NameSets, Stream, collect
from solver_fca.sets import Sets
from solver_fca.stability.methods import OwnMethod, generator_counts
from solver_fca.stability.selection import Names, chosen_intent

if TYPE_CHECKING:
    from solver_fca.encodings.formula import Formula

_QUESTION = "a question about generators"

# These take a context, an intent and a budget, and yield `Sets` of objects.
MINIMAL_METHODS = Methods(
    "mmcs",
    {
        "mmcs": Method("compiled search for minimal transversals", "stability.mmcs:minimal"),
        "sat": Method("the models of an encoding, by PySAT", "stability.by_solver:minimal"),
        "brute": Method("try subsets by size", "stability.brute:minimal"),
    },
)
SMALLEST_METHODS = Methods(
    "stability.choice:smallest",
    {
        **optimisers("stability.by_solver:smallest"),
        "brute": Method("try subsets by size", "stability.brute:smallest"),
    },
)


@dataclass(frozen=True, eq=False, repr=False)
class GeneratorTable(Listing[tuple[str, ...]]):
    """Sets of objects. A row is a tuple of names."""

    objects: Axis
    sets: Sets

    def fields(self) -> dict[str, Column]:
        return {"generator": NameSets(self.sets, self.objects)}

    def _rows(self) -> Iterator[tuple[str, ...]]:
        return map(self.objects.names, self.sets.tolist())


@public
def count_generators(
    context: AnyContext,
    *,
    attributes: Names = None,
    objects: Names = None,
    method: str | OwnMethod = AUTO,
    **limits: Unpack[Limits],
) -> int:
    """The exact number of generators of the concept that the names generate; by default the top.

    >>> from solver_fca import Context
    >>> count_generators(Context.from_rows(["abe", "abe", "abc", "cde"]), attributes=["a"])
    3
    """
    context, budget = dyadic(context, _QUESTION), Budget(**limits)
    intent = chosen_intent(context, attributes, objects, budget)
    [count] = generator_counts(context, intent, method, budget)
    return count


@public
def generators_formula(
    context: AnyContext,
    *,
    attributes: Names = None,
    objects: Names = None,
    **limits: Unpack[Limits],
) -> "Formula":
    """A formula with one model for each generator that `count_generators` counts."""
    from solver_fca.encodings.generators import encode_generators

    context, budget = dyadic(context, _QUESTION), Budget(**limits)
    [intent] = chosen_intent(context, attributes, objects, budget).tolist()
    return encode_generators(context, intent, budget)


@public
def minimal_generators(
    context: AnyContext,
    *,
    attributes: Names = None,
    objects: Names = None,
    smallest: bool = False,
    method: str = AUTO,
    **limits: Unpack[Limits],
) -> GeneratorTable:
    """A concept's generators from which no object can be dropped, or one `smallest` generator.

    >>> from solver_fca import Context
    >>> sorted(minimal_generators(Context.from_rows(["abe", "abe", "abc", "cde"]), attributes="a"))
    [('1', '3'), ('2', '3')]
    """
    context, budget = dyadic(context, _QUESTION), Budget(**limits)
    batches = generator_batches(context, attributes, objects, smallest, method, budget)
    parts = collect(batches, budget, "the generators")
    return GeneratorTable(context.objects, Sets.concatenate([part.sets for part in parts]))


def generator_batches(
    context: AnyContext,
    attributes: Names,
    objects: Names,
    smallest: bool,
    method: str,
    budget: Budget,
) -> Stream[GeneratorTable]:
    """The same generators as `minimal_generators`, as a stream of tables."""
    context = dyadic(context, _QUESTION)
    find = (SMALLEST_METHODS if smallest else MINIMAL_METHODS).function(method)
    [intent] = chosen_intent(context, attributes, objects, budget).tolist()
    budget.begin("finding generators")
    for sets in find(context, intent, budget):
        yield GeneratorTable(context.objects, sets)
        budget.advance(len(sets))
