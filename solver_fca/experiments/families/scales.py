"""Random contexts, and the standard scales with their closed forms."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import Context, PolyadicContext
from solver_fca.contexts.polyadic import MOST_AXES
from solver_fca.errors import InputError
from solver_fca.experiments.instance import Instance, require_cells
from solver_fca.experiments.questions import instance_of

# The Dedekind numbers, OEIS A000372.
_DEDEKIND = 2, 3, 6, 20, 168, 7581, 7828354, 2414682040998, 56130437228687557907788


def random(
    size: int,
    seed: int,
    question: str,
    solid: bool,
    arity: int,
    density: float,
    objects: int | None,
) -> Instance:
    if not 0 <= density <= 1:
        raise InputError(f"the density must be from 0 to 1, not {density}")
    if objects is not None and objects < 1:
        raise InputError(f"the number of objects must be at least 1, not {objects}")
    cells = np.random.default_rng(seed).random(_shape(size, arity, objects)) < density
    return _instance(cells, question, solid)


def power(size: int, seed: int, question: str, solid: bool, arity: int = 2) -> Instance:
    """A concept omits each element from one component, and an intersection from one or two."""
    cells = ~_diagonal(size, arity)
    concepts, omissions = arity**size, comb(arity + 1, 2)
    if solid:
        switching = omissions**size - (arity + 1) * concepts + omissions
    else:
        switching = omissions**size - concepts - (arity == 2)
    return _instance(cells, question, solid, concepts=concepts, generators=1, switching=switching)


def equality(size: int, seed: int, question: str, solid: bool, arity: int = 2) -> Instance:
    """There is a concept for each element, and one with an empty component for each axis."""
    cells = _diagonal(size, arity)
    if size == 1:
        return _instance(cells, question, solid, concepts=1, generators=2, switching=0)
    return _instance(
        cells,
        question,
        solid,
        concepts=size + arity,
        generators=2**size - size - 1,
        switching=0 if solid else arity * size + comb(arity, 2) * (arity > 2),
    )


def ordinal(size: int, seed: int, question: str, solid: bool) -> Instance:
    """The concepts are solid and form a chain. The last object alone generates the top."""
    cells = np.triu(np.ones(_shape(size, 2), np.bool_))
    generators = max(2 ** (size - 1), 2)
    return _instance(
        cells, question, solid, concepts=size, generators=generators, switching=comb(size, 2)
    )


def dedekind(size: int, seed: int, question: str, solid: bool) -> Instance:
    """Subsets of `size` elements, related by ⊉. An extent is a family closed under subsets."""
    require_cells(*[2 ** min(size, 64)] * 2)
    subsets = np.arange(2**size)
    known = {"concepts": _DEDEKIND[size]} if size < len(_DEDEKIND) else {}
    return _instance(subsets & ~subsets[:, None] != 0, question, solid, **known)


def _shape(size: int, arity: int, objects: int | None = None) -> tuple[int, ...]:
    if not 2 <= arity <= MOST_AXES:
        raise InputError(f"the arity must be from 2 to {MOST_AXES}, not {arity}")
    shape = (objects or size, *[size] * (arity - 1))
    require_cells(*shape)
    return shape


def _diagonal(size: int, arity: int) -> NDArray[np.bool_]:
    cells = np.zeros(_shape(size, arity), np.bool_)
    np.fill_diagonal(cells, True)
    return cells


def _instance(cells: NDArray[np.bool_], question: str, solid: bool, **known: int) -> Instance:
    context = Context.from_array(cells) if cells.ndim == 2 else PolyadicContext.from_array(cells)
    return instance_of(context, question, solid, known.get(question))
