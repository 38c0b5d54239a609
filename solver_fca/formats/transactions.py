"""Transactions, as FIMI miners read them: each line is an object and lists its attributes."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from solver_fca.contexts import AnyContext, Context, baskets
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Sets, by_appearance
from solver_fca.errors import InputError
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.fields import NUMBER, Fields, as_field, named_lines, split
from solver_fca.formats.writers import faithful, two_axes

_KIND = "a transaction file"
_IDENTIFIER = re.compile(r"(?:basket|transaction|order|customer|invoice|t)?[ _]?(?:id|no)?", re.I)
_ITEM_NAME = re.compile(r"^@ITEM=(\d+)=(.*\S)", re.MULTILINE)
_COLUMN_NAME = re.compile(r"(?:item|product|basket|transaction|order|t?id)s?(?:[ _]?id)?", re.I)


def read(document: Document) -> Context:
    text = named_lines(document)
    fields = split(document, text)
    if len(fields):
        blank = int(fields.lines[-1]) - len(fields) - _comments_above(document, fields)
        document.dropped("blank lines", blank)
    if document.options.header and len(fields):
        titles = next((row for row in range(min(len(fields), 5)) if _is_heading(fields[row])), 0)
        document.facts["header"] = ", ".join(fields[titles])
        document.dropped("lines above the header", titles)
        for _ in range(titles + 1):
            fields = fields.without_first()
        fields = _with_rows(fields, fields.rows)
    _refuse_other_layouts(document, fields)
    if document.options.header is None:
        _refuse_heading(document, fields)
    objects, fields = _without_first_column(document, fields)
    padding = baskets.padding(fields.rows, fields.words)
    for word in filter(None, padding):
        document.warn(f"{word!r} only fills up the ends of lines, so it is no item")
    listed, items = baskets.without(fields.rows, fields.words, ["", *padding])
    rows = listed.normalised()
    document.dropped("repeated items", len(listed.members) - len(rows.members))
    codes = item_names(document)
    attributes = Axis(codes.get(item, item) for item in items)
    if codes:
        attributes.codes = dict(zip(items, attributes, strict=True))
    return Context(objects, attributes, rows)


def item_names(document: Document) -> dict[str, str]:
    """The names that SPMF's metadata gives to numbers."""
    return dict(_ITEM_NAME.findall(document.text)) if "@ITEM=" in document.text else {}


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


def _with_rows(fields: Fields, rows: Sets) -> Fields:
    """Other rows, with only the words that those use."""
    used, members = by_appearance(rows.members, len(fields.words))
    words = [fields.words[word] for word in used.tolist()]
    return replace(fields, rows=Sets(rows.offsets, members), words=words)


def _without_first_column(document: Document, fields: Fields) -> tuple[Axis, Fields]:
    """The objects' names. Under a header, a first column may hold those or the number of items."""
    heading, objects = document.facts.get("header", "").split(", ")[0], Axis.numbered(len(fields))
    if not (heading and len(fields)):
        return objects, fields
    firsts = [fields.words[word] for word in fields.column(0).tolist()]
    if _IDENTIFIER.fullmatch(heading) and len(set(firsts)) == len(firsts):
        objects = Axis(firsts)
    elif firsts != list(map(str, (fields.rows.sizes - 1).tolist())):
        return objects, fields
    document.facts["first column"] = f"{heading}: no items"
    members = np.delete(fields.rows.members, fields.rows.offsets[:-1])
    return objects, _with_rows(fields, Sets.of_sizes(fields.rows.sizes - 1, members))


def _comments_above(document: Document, fields: Fields) -> int:
    if "comment lines" not in document.facts:
        return 0
    above = document.text.split("\n", int(fields.lines[-1]))[: fields.lines[-1]]
    return sum(map(bool, map(str.strip, above))) - len(fields)


def _is_heading(names: list[str]) -> bool:
    """Such as "Item 1, Item 2", or "order, items"."""
    stem = names[-1].rstrip("0123456789")
    counts = ([f"{stem}{n + first}" for n in range(len(names) - 1)] for first in (1, 2))
    is_numbered = bool(stem) and len(names) > 1 and names[1:] in counts
    return is_numbered or all(map(_COLUMN_NAME.fullmatch, names))


def _refuse_heading(document: Document, fields: Fields) -> None:
    """A first line that shares nothing with the others may be a header, or may be a basket."""
    if len(fields) < 2:
        return
    if fields.words[0].isdecimal():  # pandas numbers the columns from 0
        top, width = fields[0], len(fields[0])
        is_counting = width > 1 and top == list(map(str, range(width)))
        is_apart = is_counting and fields.without_first().rows.members.min() == width
        if is_apart and not fields.numeric[width:].any():
            document.doubt_header(fields.separator.join(top), "a basket", int(fields.lines[0]))
        return
    first = list(filter(None, fields[0]))
    if np.isin(
        fields.rows[0][np.array(fields[0]) != ""], fields.without_first().rows.members
    ).any():
        return
    rest = fields.words[int(fields.rows[0].max()) + 1 :]
    stem = first[-1].rstrip("0123456789")
    is_heading = _is_heading(first) and not any(word.startswith(stem) for word in rest)
    if is_heading or all(NUMBER.fullmatch(word) for word in rest if word):
        document.doubt_header(fields.separator.join(fields[0]), "a basket", int(fields.lines[0]))


def _refuse_other_layouts(document: Document, fields: Fields) -> None:
    if baskets.is_matrix(fields.rows, fields.words):
        cause = "these are the rows of a cross table, not lists of items; give --read-as table"
        document.fail(cause, int(fields.lines[0]))
    if baskets.holds_lists(fields.rows, fields.words):
        header = "--header" if document.options.header or _is_heading(fields[0]) else "--no-header"
        document.fail(
            f"a whole basket stands in one field; give --read-as table {header} "
            f"--column {1 if fields.separator == ' ' else fields.rows.sizes.max()}=list",
            int(fields.lines[0]),
        )
