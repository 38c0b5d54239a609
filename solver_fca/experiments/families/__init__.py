"""The table of families. A new family is one function and one row.

The function takes a size, a seed and the row's parameters, and returns an `Instance`. That of a
family of formulas takes the formula instead of the size, the seed and the formula's parameters.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from solver_fca.core.arguments import public
from solver_fca.errors import InputError
from solver_fca.experiments.families import formulas, reductions, scales, theorem_7
from solver_fca.experiments.instance import Instance


@dataclass(frozen=True)
class Family:
    """`parameters` has the defaults, and `sizes` is what an experiment climbs by default."""

    description: str
    build: Callable[..., Instance]
    parameters: Mapping[str, Any]
    sizes: Sequence[int]
    of_formulas: bool = False


_CONCEPTS = {"question": "concepts", "solid": False}
_SWITCHING = {"question": "switching", "solid": False}
_DOUBLING = [2**power for power in range(2, 12)]

FAMILIES = {
    "random": Family(
        "each cell is a cross by chance",
        scales.random,
        {"arity": 2, "density": 0.5, "objects": None, **_CONCEPTS},
        [4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256],
    ),
    "contranominal": Family("the scale g ≠ m", scales.power, _CONCEPTS, range(4, 41, 4)),
    "nominal": Family("the scale g = m", scales.equality, _CONCEPTS, _DOUBLING),
    "ordinal": Family("the scale g ≤ m", scales.ordinal, _CONCEPTS, _DOUBLING),
    "dedekind": Family(
        "subsets related by ⊉: the Dedekind numbers", scales.dedekind, _CONCEPTS, range(1, 8)
    ),
    "power": Family(
        "the tuples that are not all equal", scales.power, {"arity": 3, **_SWITCHING}, range(1, 13)
    ),
    "equality": Family(
        "the tuples that are all equal",
        scales.equality,
        {"arity": 3, **_SWITCHING},
        [2, 3, 4, 6, 8, 12, 16, 32, 64, 128],
    ),
    "cnf": Family("a monotone formula itself", reductions.bare, {}, range(10, 161, 10), True),
    "cnf-stability": Family(
        "its models as the top concept's generators",
        reductions.to_stability,
        {},
        [8, 12, 16, 20, 28, 40, 60, 80, 100, 130],
        True,
    ),
    "cnf-concepts": Family(
        "its non-models as concepts", reductions.to_concepts, {}, range(6, 37, 3), True
    ),
    "cnf-switching": Family(
        "its non-models as the difference of two switching counts",
        reductions.to_switching,
        {"arity": 2, "solid": False},
        [4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20],
        True,
    ),
    "printed-theorem-7": Family(
        "Ignatov's reduction as printed, which is wrong",
        theorem_7.as_printed,
        {"solid": False},
        range(3, 15),
        True,
    ),
}


def plain(value: Any) -> Any:
    """A numpy number as Python's own: closed forms would overflow it, and JSON cannot hold it."""
    return value.item() if isinstance(value, np.generic) else value


def settle(family: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every parameter that shapes the family's instances: those given, and the others' defaults."""
    if family not in FAMILIES:
        raise InputError(f"there is no family named {family!r}; the choices: {', '.join(FAMILIES)}")
    given = {name: plain(value) for name, value in given.items() if value is not None}
    defaults = dict(FAMILIES[family].parameters)
    if FAMILIES[family].of_formulas:
        defaults = formulas.defaults(given) | defaults
    for name in given.keys() - defaults.keys():
        choices = ", ".join(f"--{name}" for name in defaults)
        raise InputError(f"--{name} does not apply here; {family} takes {choices}")
    return defaults | given


def is_seeded(parameters: Mapping[str, Any]) -> bool:
    return "density" in parameters or parameters.get("shape") in formulas.SEEDED


@public
def generate(family: str, size: int | None = None, seed: int = 0, **parameters: Any) -> Instance:
    """A family's instance. The same arguments give the same one.

    Args:
        size: The elements on each axis, or the formula's variables. Not with `formula`.
        parameters: The options of `solver-fca generate`. `formula` is a `MonotoneCNF`.

    >>> instance = generate("power", 2, arity=3)
    >>> instance.contexts, instance.question, instance.known
    ((<PolyadicContext: 2 x 2 x 2, 6 crosses>,), 'switching', 27)
    """
    parameters = settle(family, parameters)
    size, seed = plain(size), plain(seed)
    row = FAMILIES[family]
    own = {name: parameters.pop(name) for name in row.parameters}
    if formula := parameters.get("formula"):
        if size not in (None, formula.variables):
            raise InputError("a formula from a file has its own size")
        return row.build(formula, **own)
    if size is None or size < 1:
        raise InputError(f"{family} needs a --size of at least 1")
    if seed < 0:
        raise InputError(f"the seed must be at least 0, not {seed}")
    if not row.of_formulas:
        return row.build(size, seed, **own)
    instance = row.build(formulas.build(size, seed, **parameters), **own)
    return replace(instance, known=formulas.known_models(parameters["shape"], size))
