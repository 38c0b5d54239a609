"""Tuple files: a cross a line, with a field for each axis."""

import re
from collections.abc import Iterator

import numpy as np

from solver_fca.contexts import AnyContext
from solver_fca.core.sets import Indices, by_appearance
from solver_fca.errors import InputError
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.fields import (
    Fields,
    as_field,
    named_lines,
    split,
)
from solver_fca.formats.orders import order_comment, ordered_axis, stated_orders
from solver_fca.formats.products import expand, split_products
from solver_fca.formats.relations import has_names, opens_with_header, picked

_PADDED = re.compile(r'(?<![^\t\n])[^\s"][^\t\n"]* (?=[\t\n])')
_LINES_PER_PADDED_NAME = 100
_BATCH = 1 << 14


def read(document: Document) -> AnyContext:
    text, options = named_lines(document), document.options
    products = split_products(document, text)
    fields = products or split(document, _keep_spellings_apart(document, text))
    references = [*(options.axes or ()), *(options.where or ())]
    is_headed = options.header or (options.header is None and has_names(references))
    headings = fields[0] if is_headed and len(fields) else []
    if headings:
        document.facts["header"] = ", ".join(headings)
        fields = fields.without_first()
    words, table = fields.words, _table(document, fields)
    orders = stated_orders(document)
    if options.header is None and not (orders or headings):
        columns = [(words, column) for column in table.T]
        if opens_with_header(columns):
            document.doubt_header(fields.separator.join(fields[0]), "a tuple", int(fields.lines[0]))
    if products:
        words, table = expand(document, words, table)
    axes = [ordered_axis(words, column, orders.get(at, [])) for at, column in enumerate(table.T, 1)]
    document.budget.check()
    positions = np.column_stack([at for _, at in axes])
    return picked(document, [axis for axis, _ in axes], positions, headings)


def write(context: AnyContext, _suffix: str) -> Iterator[str]:
    tuples = context.tuples()
    columns = list(zip(context.axes, tuples.T, strict=True))
    if not len(tuples):
        raise InputError("a tuple file cannot hold a context without crosses; use .json")
    orders = {}
    for number, (axis, column) in enumerate(columns, 1):
        used, _ = by_appearance(column, len(axis))
        if len(used) < len(axis):
            name = excerpt(axis[int(np.setdiff1d(np.arange(len(axis)), used)[0])])
            raise InputError(f"a tuple file cannot hold {name}, which has no cross; use .json")
        if (np.diff(used) < 0).any():
            orders[number] = axis
    if not orders and opens_with_header(columns):
        orders[1] = context.axes[0]
    spelled = [
        np.array([as_field(name, "a tuple file") for name in axis], object) for axis in context.axes
    ]
    for number, axis in orders.items():
        yield order_comment(number, axis)
    for start in range(0, len(tuples), _BATCH):
        batch = zip(spelled, tuples[start : start + _BATCH].T, strict=True)
        lines = zip(*(names[column] for names, column in batch), strict=True)
        yield "\n".join(map("\t".join, lines)) + "\n"


def _keep_spellings_apart(document: Document, text: str) -> str:
    """Quote each name that differs from another only by trailing spaces, if those are rare.

    Padding for looks is on most lines, and is dropped. A few such names among thousands of
    tab-separated lines come from a program, and published counts take them as distinct.
    """
    if "\t" not in text or (" \t" not in text and " \n" not in text):
        return text
    padded = _PADDED.findall(text)
    if _LINES_PER_PADDED_NAME * len(padded) > text.count("\n"):
        return text
    bare = set(re.split(r"[\t\n]", text))
    if twins := sorted({name for name in padded if name.rstrip() in bare}):
        document.facts["warning"] = (
            f"{len(twins)} names, such as {excerpt(twins[0])}, differ from others only by a "
            "trailing space and are kept apart; remove the spaces to merge them"
        )
    return _PADDED.sub(lambda name: f'"{name[0]}"' if name[0] in twins else name[0], text)


def _table(document: Document, fields: Fields) -> Indices:
    """The fields, a row a line, once it is certain that every line has them all."""
    if not len(fields):
        document.fail("the file lists no tuples")
    sizes = fields.rows.sizes
    arity = int(np.bincount(sizes).argmax())
    if arity < 2:
        document.fail("a tuple needs at least two fields", fields.line_where(sizes < 2))
    if (uneven := sizes != arity).any():
        row = int(uneven.argmax())
        advice = "; if it is a title, put '# ' before it" if row == 0 else ""
        document.fail(
            f"expected {arity} fields, as on line {fields.line_where(~uneven)}, but "
            f"{excerpt(fields.separator.join(fields[row]))} has {sizes[row]}{advice}",
            int(fields.lines[row]),
        )
    table = fields.rows.members.reshape(-1, arity)
    if "" in fields.words and (empty := (table == fields.words.index("")).any(axis=1)).any():
        document.fail("an element of the tuple is missing", fields.line_where(empty))
    return table
