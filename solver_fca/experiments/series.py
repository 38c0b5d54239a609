"""The instances of an experiment: a family of ours, a user's family, or a user's files."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from solver_fca.contexts import AnyContext
from solver_fca.errors import FCAError, InputError
from solver_fca.experiments.families import FAMILIES, generate, is_seeded, settle
from solver_fca.experiments.instance import Instance
from solver_fca.experiments.own import Function, Own, digest_of, is_own
from solver_fca.experiments.questions import instance_of
from solver_fca.experiments.records import FILES
from solver_fca.formats import read
from solver_fca.runtime.budget import Budget

Files = Sequence[str | os.PathLike[str] | AnyContext]


class Series(NamedTuple):
    """`make` takes a size and a seed. `recorded` are the parameters as a record holds them."""

    name: str
    recorded: dict[str, Any]
    make: Callable[[int, int], Instance]
    sizes: Sequence[int]
    is_seeded: bool


def series_of(family: str | Function | Files, given: Mapping[str, Any], budget: Budget) -> Series:
    if isinstance(family, str) and not is_own(family):
        parameters = settle(family, given)
        formula = parameters.get("formula")
        sizes = [formula.variables] if formula else FAMILIES[family].sizes
        make = partial(generate, family, **parameters)
        return Series(family, as_recorded(parameters), make, sizes, is_seeded(parameters))
    asked = {"question": "concepts", "solid": False}
    for name in given.keys() - asked.keys():
        raise InputError(f"--{name} is for the built-in families")
    asked |= given
    if isinstance(family, str) or callable(family):
        own = Own.of(family)
        seeded = len(inspect.signature(own.function).parameters) > 1
        make = partial(_by_function, own, seeded, asked)
        return Series(own.name, asked | {"code": own.digest}, make, range(4, 41, 4), seeded)
    if not family:
        raise InputError("an experiment needs at least one file")
    contexts = [one if isinstance(one, AnyContext) else read(one, budget=budget) for one in family]
    names = (Path(c.origin.get("source", str(at))).name for at, c in enumerate(contexts, 1))
    content = b"".join(repr(c.shape).encode() + c.tuples().tobytes() for c in contexts)
    recorded = asked | {FILES: "/".join(names), "content": digest_of(content)}
    make = partial(_by_position, contexts, asked)
    return Series(FILES, recorded, make, range(1, len(contexts) + 1), False)


def as_recorded(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """A formula is known by its content, since a file's name may come to hold another."""
    if formula := parameters.get("formula"):
        content = repr((formula.variables, formula.clauses)).encode()
        return {**parameters, "formula": digest_of(content)}
    return dict(parameters)


def _by_function(own: Own, seeded: bool, asked: dict[str, Any], size: int, seed: int) -> Instance:
    try:
        made = own.function(size, seed) if seeded else own.function(size)
    except FCAError:
        raise
    except Exception as error:
        raise InputError(f"{own.name} failed on size {size}: {error!r}") from error
    context, known = made if isinstance(made, tuple) and len(made) == 2 else (made, None)
    if not isinstance(context, AnyContext) or not (known is None or hasattr(known, "__index__")):
        raise InputError(f"{own.name} must return a context, or a context and its known count")
    return instance_of(context, known=known and int(known), **asked)


def _by_position(contexts: list[AnyContext], asked: dict[str, Any], size: int, _: int) -> Instance:
    if not 1 <= size <= len(contexts):
        raise InputError(f"the size of a file is its position, from 1 to {len(contexts)}")
    return instance_of(contexts[size - 1], **asked)
