"""Conceptual scaling: from a many-valued table to a formal context.

B. Ganter and R. Wille, Formal Concept Analysis: Mathematical Foundations (1999), section 1.3.
"""

from collections.abc import Mapping, Sequence

from solver_fca.contexts import cells
from solver_fca.contexts.columns import Column
from solver_fca.contexts.long_table import position_of
from solver_fca.contexts.scaling import scales
from solver_fca.contexts.scaling.defaults import default_scale, name_column
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError
from solver_fca.runtime.budget import Budget

Scale = bool | Mapping[str, str]

_ORDERED = "interordinal", "ordinal"
KINDS = ("nominal", *_ORDERED, "dichotomic", "boolean", "list", "names", "drop")


def scaled(
    columns: Sequence[Column],
    objects: Axis,
    scale: Scale,
    budget: Budget,
    *,
    find_names: bool,
    points_may_group: bool = False,
) -> tuple[Axis, Axis, Sets, dict[str, str]]:
    """The objects, attributes and rows of the derived context, and each column's scale in words.

    Args:
        objects: The names, unless a column gives them.
        find_names: Whether a column may give them without being told to.
        points_may_group: Whether the source is one where 1.234 could be a whole number.
    """
    headings = Axis(column.name for column in columns)
    chosen = _chosen(headings, scale)
    if find_names and "names" not in chosen.values():
        chosen = name_column(columns, chosen) | chosen
    notations = {next(iter(c.readings)) for c in budget.watching(columns) if len(c.readings) == 1}
    if not points_may_group and not notations & set(cells.NUMBERS):
        notations.add(scales.POINT_ONLY)
    kinds = [chosen.get(at) or default_scale(c) for at, c in enumerate(budget.watching(columns))]
    is_alone = sum(kind not in ("names", "drop") for kind in kinds) == 1
    facts, parts, unasked, crosses = {}, [], [], 0
    for at, (column, kind) in enumerate(budget.watching(zip(columns, kinds, strict=True), 1)):
        if kind == "names":
            if "" in column.values:
                column.fail("", "is no name; fill the cell in")
            objects = Axis(column.values[code] for code in column.codes.tolist())
            description = "names of the objects"
        elif kind == "drop":
            description = "dropped" if at in chosen else "dropped: most of its values are unique"
            unasked += [repr(column.name)] * (at not in chosen)
        else:
            parts.append(part := _apply(kind, column, is_alone, notations, budget))
            crosses += len(part.extents.members)
            budget.require_memory(scales.MEMORY_PER_CROSS * crosses, "scaling")
            noted = column.missing and kind != "boolean"
            description = part.description + (f"; {column.missing:,} missing" if noted else "")
        facts[f"column {headings[at]}"] = description
    if unasked:
        facts["warning"] = (
            f"left out as identifiers or free text: {', '.join(unasked)}; "
            "--column NAME=nominal keeps one"
        )
    attributes = Axis(name for part in parts for name in part.attributes)
    attributes.thresholds = {bound.name: bound for part in parts for bound in part.thresholds}
    rows = Sets.concatenate([part.extents for part in parts]).transposed(len(objects))
    return objects, attributes, rows, facts


def _chosen(headings: Axis, scale: Scale) -> dict[int, str]:
    chosen = {}
    for name, choice in scale.items() if isinstance(scale, Mapping) else ():
        kind, colon, steps = str(choice).partition(":")
        kind = kind.strip().lower()
        if kind not in KINDS or (colon and kind not in _ORDERED):
            raise InputError(f"there is no scale named {choice!r}; the choices: {', '.join(KINDS)}")
        chosen[position_of(name, headings)] = kind + colon + steps
    if list(chosen.values()).count("names") > 1:
        raise InputError("only one column can hold the names")
    return chosen


def _apply(
    choice: str, column: Column, is_alone: bool, notations: set[str], budget: Budget
) -> scales.Scaled:
    kind, *steps = (word.strip() for word in choice.split(":"))
    if kind in _ORDERED:
        return scales.ordered(column, kind, steps, notations, budget)
    if kind == "list":
        return scales.listed(column, "" if is_alone else f"{column.name}=")
    return (
        scales.nominal(column) if kind == "nominal" else scales.boolean(column, kind != "boolean")
    )
