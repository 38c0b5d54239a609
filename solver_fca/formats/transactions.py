"""Transactions, as FIMI miners read them: each line is an object and lists its attributes."""

import numpy as np

from solver_fca.contexts import Axis, Context
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.fields import Fields, named_lines, split
from solver_fca.sets import Sets


def read(document: Document) -> Context:
    fields = split(document, named_lines(document, "transactions"))
    _refuse_heading(document, fields)
    listed, items = _without_empty_item(fields)
    rows = listed.normalised()
    document.dropped("repeated items", len(listed.members) - len(rows.members))
    return Context(Axis.numbered(len(rows)), Axis(items), rows)


def _refuse_heading(document: Document, fields: Fields) -> None:
    """Words above nothing but numbers may be a title or a header, or may be items."""
    if len(fields) < 2 or not fields.words[-1].isdecimal() or fields.words[0].isdecimal():
        return
    named = ~fields.numeric & np.array([word != "" for word in fields.words])
    if named[fields.rows[0]].any() and not named[fields.without_first().rows.members].any():
        document.fail(
            f"{excerpt(fields.separator.join(fields[0]))} reads as a heading, since all other "
            "items are numbers; remove it or put '# ' before it",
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
