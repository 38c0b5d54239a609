"""Choose concepts by name."""

import os
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import closures_of, intents_of
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError
from solver_fca.runtime.budget import Budget

Chosen = Iterable[object] | None
Listed = str | os.PathLike[str] | Iterable[Iterable[object]]


class Concepts(NamedTuple):
    """Some concepts of a context, whose generators are to be counted."""

    context: Context
    intents: Sets


def chosen_intent(context: Context, attributes: Chosen, objects: Chosen, budget: Budget) -> Sets:
    """The intent of the concept that the attributes or the objects generate; by default the top."""
    if objects is None:
        named = context.attributes.positions(() if attributes is None else attributes, "attribute")
        return closures_of(context, Sets.of([named]), budget)
    if attributes is not None:
        raise InputError("a concept is chosen by attributes or by objects, not by both")
    return intents_of(context, Sets.of([context.objects.positions(objects, "object")]), budget)


def listed_intents(context: Context, listed: Listed, budget: Budget) -> Sets:
    """The intents in a list or a file. A set that is not closed is refused, with its closure."""
    records = None
    if isinstance(listed, str | os.PathLike):
        from solver_fca.formats.mined import read_mined

        records = read_mined(listed, context.attributes, ["intent"], budget)
        sets = records.sets("intent", context.attributes, "attribute")
    else:
        sets = Sets.of(context.attributes.positions(names, "attribute") for names in listed)
    closures = closures_of(context, sets, budget)
    unclosed = np.flatnonzero(closures.sizes != sets.sizes).tolist()
    if unclosed:
        first = unclosed[0]
        given = _spelled(context.attributes.names(sets[first]))
        closure = _spelled(context.attributes.names(closures[first]))
        others = f" ({len(unclosed):,} of the sets are not)" * (len(unclosed) > 1)
        place = records.place(first) if records else f"set number {first + 1}"
        raise InputError(f"{place}: {given} is not closed{others}; its closure is {closure}")
    return sets


def _spelled(names: tuple[str, ...]) -> str:
    more = f", … {len(names):,} in all" * (len(names) > 40)
    return f"{{{', '.join(names[:40])}{more}}}"
