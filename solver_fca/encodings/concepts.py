"""The concepts of a context with any number of axes.

There is a variable for each element of each axis. A concept is a box that cannot grow, so an
element is in it exactly when the other components leave no *gap* in its slice of the relation: when
their product holds no tuple that the slice lacks. For two axes this reads "an object is in the
extent unless it lacks an attribute of the intent", and dually.

All gates are full equivalences, so the models correspond one to one with the concepts.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from solver_fca.contexts import AnyContext
from solver_fca.encodings.formula import Formula
from solver_fca.encodings.size import require_room
from solver_fca.runtime.budget import Budget

Tuples = frozenset[tuple[int, ...]]


def roles(arity: int) -> list[str]:
    if arity <= 3:
        return ["extent", "intent", "modus"][:arity]
    return [f"component {axis + 1}" for axis in range(arity)]


def encode_concepts(
    context: AnyContext,
    min_sizes: Sequence[int],
    containing: Sequence[int],
    excluding: Sequence[int],
    budget: Budget,
) -> Formula:
    """The models are the concepts whose components have at least the given sizes, and whose
    intents have the attributes at the positions of `containing`, and none of `excluding`.
    """
    formula = Formula("a concept")
    components = add_concept(formula, context, roles(len(context.axes)), budget)
    for size, component in zip(min_sizes, components, strict=True):
        require_room(14 * min(size, len(component)) * len(component), budget)
        formula.require_at_least(size, component)
    formula.clauses += [[components[1][at]] for at in containing]
    formula.clauses += [[-components[1][at]] for at in excluding]
    return formula


def add_concept(
    formula: Formula, context: AnyContext, names: Sequence[str], budget: Budget
) -> list[list[int]]:
    """Add variables, in the named roles, that must form a concept. Return them by axis."""
    if len(context.axes) == 2:
        require_room(6 * (context.shape[0] * context.shape[1] - context.crosses), budget)
    components = [formula.variables(*pair) for pair in zip(names, context.axes, strict=True)]
    gaps = _Gaps(formula, components, budget)
    tuples = context.tuples().tolist()
    for axis, component in enumerate(components):
        others = tuple(other for other in range(len(components)) if other != axis)
        for element, slice_ in zip(component, _slices(tuples, axis, len(component)), strict=True):
            formula.define(-element, gaps.ways(others, slice_))
    return components


class _Gaps:
    """Literals that say "the chosen elements of these axes span a tuple outside this relation".

    Equal relations share their gates, and so do elements with equal slices. A sparse context
    therefore costs gates for the fibres that it has, not for the tuples that it lacks.
    """

    def __init__(self, formula: Formula, components: list[list[int]], budget: Budget) -> None:
        self._formula = formula
        self._components = components
        self._budget = budget
        self._known: dict[tuple[int, ...], int] = {}
        self._literals = 0

    def ways(self, axes: tuple[int, ...], relation: Tuples) -> list[int]:
        """Literals of which one holds exactly when there is a gap."""
        component = self._components[axes[0]]
        self._literals += 3 * len(component)
        require_room(self._literals, self._budget)
        if len(axes) == 1:
            return [element for at, element in enumerate(component) if (at,) not in relation]
        alike = defaultdict(list)
        for element, slice_ in zip(component, _slices(relation, 0, len(component)), strict=True):
            alike[slice_].append(element)
        return [
            self._formula.all_of([self._any_of(elements), self._any_of(inner)])
            for slice_, elements in alike.items()
            if (inner := self.ways(axes[1:], slice_))
        ]

    def _any_of(self, literals: list[int]) -> int:
        key = tuple(literals)
        if key not in self._known:
            self._known[key] = self._formula.any_of(literals)
        return self._known[key]


def _slices(tuples: Iterable[Sequence[int]], axis: int, size: int) -> list[Tuples]:
    """For each element of an axis, the tuples that hold it, with that coordinate removed."""
    slices: list[list[tuple[int, ...]]] = [[] for _ in range(size)]
    for entry in tuples:
        slices[entry[axis]].append((*entry[:axis], *entry[axis + 1 :]))
    return list(map(frozenset, slices))
