"""Transactions, as FIMI miners read them: each line is an object and lists its attributes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from solver_fca.contexts import AnyContext, Axis, Context
from solver_fca.errors import InputError
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.fields import Fields, as_field, by_appearance, named_lines, split
from solver_fca.formats.writers import faithful, two_axes
from solver_fca.sets import Sets

_KIND = "a transaction file"


def read(document: Document) -> Context:
    fields = split(document, named_lines(document, "transactions"))
    if document.options.header and len(fields):
        document.facts["header"] = ", ".join(fields[0])
        fields = fields.without_first()
        used, members = by_appearance(fields.rows.members, len(fields.words))
        words = [fields.words[word] for word in used.tolist()]
        fields = replace(fields, rows=Sets(fields.rows.offsets, members), words=words)
    elif document.options.header is None:
        _refuse_heading(document, fields)
    listed, items = _without_empty_item(fields)
    rows = listed.normalised()
    document.dropped("repeated items", len(listed.members) - len(rows.members))
    return Context(Axis.numbered(len(rows)), Axis(items), rows)


def write(context: AnyContext, _suffix: str) -> Iterator[str]:
    context = _fully_crossed(context)
    advice = "use .json, or give --drop-names to write positions in place of names"
    if context.objects != Axis.numbered(len(context.objects)):
        raise InputError(f"{_KIND} has no names for its objects; {advice}")
    if in_order_of_appearance(context).attributes != context.attributes:
        raise InputError(f"{_KIND} would change the order of the attributes; {advice}")
    items = [as_field(name, _KIND) for name in context.attributes]
    rows = [[items[m] for m in row] for row in context.rows.tolist()]
    spellings = ("".join(mark.join(row) + "\n" for row in rows) for mark in " \t")
    yield faithful(spellings, read, context, _KIND)


def in_order_of_appearance(context: AnyContext) -> Context:
    """The context with its attributes in the only order that transactions can give them."""
    context = _fully_crossed(context)
    used, members = by_appearance(context.rows.members, len(context.attributes))
    attributes = Axis(context.attributes[m] for m in used.tolist())
    return Context(context.objects, attributes, Sets(context.rows.offsets, members).normalised())


def _fully_crossed(context: AnyContext) -> Context:
    """Leaving out an empty row or column would change concepts or stabilities."""
    context = two_axes(context, _KIND)
    sides = zip(("object", "attribute"), context.axes, (context.rows, context.columns), strict=True)
    for side, axis, sets in sides:
        if not sets.sizes.all():
            name = excerpt(axis[int(sets.sizes.argmin())])
            raise InputError(
                f"{_KIND} cannot hold the {side} {name}, which has no cross; use .json"
            )
    return context


def _refuse_heading(document: Document, fields: Fields) -> None:
    """Words above nothing but numbers may be a title or a header, or may be items."""
    if len(fields) < 2 or not fields.words[-1].isdecimal() or fields.words[0].isdecimal():
        return
    named = ~fields.numeric & np.array([word != "" for word in fields.words])
    if named[fields.rows[0]].any() and not named[fields.without_first().rows.members].any():
        document.fail(
            f"{excerpt(fields.separator.join(fields[0]))} reads as a heading, since all other "
            "items are numbers; give --header to skip it, or --no-header to keep it",
            int(fields.lines[0]),
        )


def _without_empty_item(fields: Fields) -> tuple[Sets, list[str]]:
    if "" not in fields.words:
        return fields.rows, fields.words
    empty = fields.words.index("")
    filled = fields.rows.members != empty
    members = fields.rows.members[filled]
    sizes = np.bincount(fields.rows.owners[filled], minlength=len(fields))
    return Sets.of_sizes(sizes, members - (members > empty)), list(filter(None, fields.words))
