"""Data-Peeler's products: the line `a,b c d,e` stands for the tuples of {a, b} × {c} × {d, e}."""

import re

import numpy as np

from solver_fca.contexts.polyadic import MOST_AXES
from solver_fca.core.sets import Indices, Sets
from solver_fca.formats.document import Document, suffix_of
from solver_fca.formats.fields import Fields, normalised, split_at

_QUOTED = re.compile(r'"[^"\n]*"')
_SYMBOLS = re.compile(r"(?:[^\W\d]?\d*[ ,])+")  # such as "a,b2 37 ", which spell no name
_MEMORY_PER_ELEMENT = 40


def split_products(document: Document, text: str) -> Fields | None:
    """The fields between spaces, if the commas of `text` join elements and separate no fields."""
    if "," not in text or " " not in text or suffix_of(document.name) == ".csv":
        return None
    bare = normalised(_QUOTED.sub("name", text) if '"' in text else text)
    bare = re.sub(r"[ \t]+(?=\n|\Z)", "", bare) if "\t\n" in f"{bare}\n" else bare
    if any(mark in bare for mark in "\t;|"):
        return None
    fields = split_at(document, bare, " ")
    joined = [word for word in fields.words if "," in word]
    if not joined or any("" in word.split(",") for word in joined) or not _is_even(fields):
        return None
    if _is_even(split_at(document, bare, ",")) and not all(
        _SYMBOLS.fullmatch(f"{word} ") for word in fields.words
    ):
        document.fail(
            "either commas or spaces may separate the fields; put names that hold spaces in "
            "quotes or, if these are products, write one of them out, a tuple a line",
            int(fields.lines[0]),
        )
    if '"' in text:
        document.fail("a file of products cannot hold quoted names; use tabs, a tuple a line")
    document.facts["separator"] = "spaces, with commas in products"
    return fields


def expand(document: Document, words: list[str], table: Indices) -> tuple[list[str], Indices]:
    """The elements that `words` join, and a row of them for each tuple of each row's product."""
    elements: dict[str, int] = {}
    factors = Sets.of(
        [elements.setdefault(name, len(elements)) for name in word.split(",")] for word in words
    )
    sizes = factors.sizes
    # In floating point, where 32 huge factors cannot wrap round to a small product.
    total = int(sizes[table].prod(axis=1, dtype=float).sum())
    document.budget.require_memory(
        _MEMORY_PER_ELEMENT * table.shape[1] * total,
        f"the {total:,} tuples that the products in {document.name} stand for",
    )
    for axis in range(table.shape[1]):
        document.budget.check()
        members = factors.take(table[:, axis].astype(np.int64)).members
        table = np.repeat(table, sizes[table[:, axis]], axis=0)
        table[:, axis] = members
    return list(elements), table


def _is_even(fields: Fields) -> bool:
    """Whether most lines could be tuples of one arity, so that any others are mistakes."""
    lines = np.bincount(fields.rows.sizes)[2 : MOST_AXES + 1]
    return bool(3 * lines.max(initial=0) > 2 * len(fields))
