"""Boxes and the derivation operators. Each costs a pass over the tuples, whatever the shape.

A box has a set of elements for each axis, and their product lies in the relation. Users give names
and number the axes from 1; inside, a box is `Parts` and axes count from 0.
"""

from collections.abc import Iterable, Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import AnyContext
from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.errors import InputError
from solver_fca.lattice.boxes import Box

Parts = tuple[tuple[int, ...], ...]  # ascending positions on each axis
Named = Sequence[Iterable[object]]
Element = tuple[int | str, str]  # an axis number or a type, and a name


@public
def derive(context: AnyContext, components: Named, axis: int) -> tuple[str, ...]:
    """Dᵢ: the largest component on `axis` that forms a box with the other components.

    >>> from solver_fca.contexts import PolyadicContext
    >>> context = PolyadicContext.from_tuples(["aXp", "aYp", "bXp"])
    >>> derive(context, [[], ["X"], ["p"]], axis=1)
    ('a', 'b')
    """
    _require_axis(context, axis)
    parts = parts_of(context.axes, components)
    return context.axes[axis - 1].names(derived(context, parts, axis - 1))


@public
def shared_tuples(context: AnyContext, names: Iterable[object], axis: int) -> list[tuple[str, ...]]:
    """The opposite derivation: the tuples over the other axes that go with all of `names`.

    `names` may not be empty, since the answer would be every cell of the other axes.

    >>> from solver_fca.contexts import PolyadicContext
    >>> shared_tuples(PolyadicContext.from_tuples(["aXp", "aYp", "bXp"]), ["a", "b"], axis=1)
    [('X', 'p')]
    """
    _require_axis(context, axis)
    others = list(context.axes)
    chosen = others.pop(axis - 1).positions(names, f"element of axis {axis}")
    if not chosen:
        raise InputError("name at least one element; the empty set goes with every tuple")
    tuples = context.tuples()
    tuples = tuples[np.isin(tuples[:, axis - 1], chosen)]
    rests, counts = np.unique(np.delete(tuples, axis - 1, axis=1), axis=0, return_counts=True)
    return [tuple(map(Axis.__getitem__, others, r)) for r in rests[counts == len(chosen)].tolist()]


@public
def is_box(context: AnyContext, components: Named) -> bool:
    """Whether the product of the components lies in the relation, as an empty product does."""
    return missing_tuple(context, parts_of(context.axes, components)) is None


@public
def flat(box: Named) -> frozenset[Element]:
    """The disjoint union of the components: each name with the number of its axis.

    >>> sorted(flat([["a"], ["a", "b"]]))
    [(1, 'a'), (2, 'a'), (2, 'b')]
    """
    return frozenset(
        (axis, str(name))
        for axis, names in enumerate(box, 1)
        for name in ([names] if isinstance(names, str) else names)
    )


@public
def unflat(context: AnyContext, elements: Iterable[Element]) -> Box:
    """The inverse of `flat`, which Ignatov calls tuple."""
    numbers = range(1, len(context.axes) + 1)
    return names_of(context.axes, parts_of(context.axes, grouped(elements, numbers)))


def grouped(elements: Iterable[Element], kinds: Iterable[int | str]) -> list[list[str]]:
    """The names of each kind, in the order of `kinds`."""
    groups: dict[int | str, list[str]] = {kind: [] for kind in kinds}
    for kind, name in elements:
        if kind not in groups:
            raise InputError(f"{kind!r} is none of {', '.join(map(repr, groups))}")
        groups[kind].append(name)
    return list(groups.values())


def parts_of(axes: Sequence[Axis], components: Named) -> Parts:
    if len(components) != len(axes):
        raise InputError(
            f"give one component for each of the {len(axes)} axes, not {len(components)}"
        )
    return tuple(
        tuple(axis.positions(names, f"element of axis {number}"))
        for number, (axis, names) in enumerate(zip(axes, components, strict=True), 1)
    )


def names_of(axes: Sequence[Axis], parts: Parts) -> Box:
    return tuple(map(Axis.names, axes, parts))


def box_of(context: AnyContext, components: Named) -> Parts:
    """The positions of a box, or an error that names a tuple which the relation lacks."""
    parts = parts_of(context.axes, components)
    if (missing := missing_tuple(context, parts)) is not None:
        names = tuple(map(Axis.__getitem__, context.axes, missing))
        raise InputError(f"this is not a box: the context lacks the tuple {names}")
    return parts


def inside(context: AnyContext, parts: Parts, ignoring: int | None = None) -> NDArray[np.int32]:
    """The tuples that lie within the parts, on every axis but the one ignored."""
    tuples = context.tuples()
    for axis, part in enumerate(parts):
        if axis != ignoring:
            member = np.zeros(context.shape[axis], np.bool_)
            member[list(part)] = True
            tuples = tuples.compress(member.take(tuples[:, axis]), axis=0)
    return tuples


def derived(context: AnyContext, parts: Parts, axis: int) -> tuple[int, ...]:
    cells = prod(len(part) for other, part in enumerate(parts) if other != axis)
    counts = np.bincount(inside(context, parts, axis)[:, axis], minlength=context.shape[axis])
    return tuple(np.flatnonzero(counts == cells).tolist())


def missing_tuple(context: AnyContext, parts: Parts) -> tuple[int, ...] | None:
    """The first cell of the product that is no cross, found without walking the product."""
    tuples, cells = inside(context, parts), prod(map(len, parts))
    if len(tuples) == cells:
        return None
    missing = []
    for axis, part in enumerate(parts):
        cells //= len(part)
        counts = np.bincount(tuples[:, axis], minlength=context.shape[axis]).tolist()
        missing.append(next(element for element in part if counts[element] < cells))
        tuples = tuples[tuples[:, axis] == missing[-1]]
    return tuple(missing)


def fibres(tuples: NDArray[np.int32], axis: int) -> NDArray[np.intp]:
    """A number for each tuple, shared by those that differ on `axis` alone. They run from 0."""
    rests = np.delete(tuples, axis, axis=1)
    order = np.lexsort(rests.T)
    numbers = np.empty(len(tuples), np.intp)
    numbers[order] = np.diff(rests[order], axis=0, prepend=-1).any(axis=1).cumsum() - 1
    return numbers


def _require_axis(context: AnyContext, axis: int) -> None:
    if axis not in range(1, len(context.axes) + 1):
        raise InputError(f"the axes are numbered 1 to {len(context.axes)}; there is no {axis!r}")
