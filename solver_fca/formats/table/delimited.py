"""Tables as text, separated by commas, semicolons, tabs or bars."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from solver_fca.contexts import Context
from solver_fca.core.sets import Indices, Int64s
from solver_fca.formats.document import Document
from solver_fca.formats.fields import SEPARATORS, words_of
from solver_fca.formats.table.grid import Columns, Grid, cleaned, grid_of
from solver_fca.kernels.text import tokens
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import in_parallel

CORNER = "object"  # which tells a reader that there are both a header and names

_QUOTED = r' *("(?:[^"]++|"")*+") *'
_EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?[\t;,|]*(?=\n)')
# A backslash keeps a spreadsheet from running a name as a formula.
_FORMULA = re.compile(r"\\*[=+\-@]")
_ESCAPE = re.compile(r"\\(?<=\0\\)(?=\\*[=+\-@])")
_STILL_QUOTED = re.compile(r'(?<=\0)"([^\0]*)"(?=\0)')
_SPACED_BITS = re.compile(r" *(?:\S+ +)?[01](?: +[01])+ *")
_NEEDS_QUOTES = re.compile(r'[\t;,|"\n]')
_SAMPLE_LINES, _SAMPLE_LETTERS = 100, 1 << 20
_ALL = 1 << 62
_CELLS_AT_ONCE = 1 << 20


def read(document: Document, most_rows: int = _ALL) -> Grid:
    texts, fields, lines, widths = _cells(document, *_prepared(document), most_rows=most_rows)
    return grid_of(document, texts, fields, lines, widths)


def read_columns(document: Document, places: Sequence[int], first_line: int) -> Columns:
    """Some columns from a line on. The others cost little, however many values they have."""
    data, separator = _prepared(document)

    def column(place: int, _: Budget) -> tuple[Any, Any, Any]:
        texts, fields, lines, widths = _cells(document, data, separator, place, first_line)
        return cleaned(texts, fields), lines, widths

    found = in_parallel(column, places, document.budget)
    return [column for column, _, _ in found], *found[0][1:]


def _prepared(document: Document) -> tuple[bytes, str]:
    text = document.text
    if hint := _EXCEL_HINT.match(text):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = _separator(text)
    document.facts["separator"] = SEPARATORS[separator]
    if separator == " ":
        separator, text = "\t", re.sub(" +", "\t", re.sub(r"(?m)^ +| +$", "", text))
    return (text if text.endswith("\n") else text + "\n").encode(errors="replace"), separator


def _cells(
    document: Document,
    data: bytes,
    separator: str,
    only: int = -1,
    first_line: int = 1,
    most_rows: int = _ALL,
) -> tuple[str, Indices, Int64s, Int64s]:
    found = tokens.cells(data, ord(separator), only, first_line, most_rows, document.budget)
    widths, fields, lines, joined, fault = found
    if fault:
        document.fail(
            "a quote is never closed, or text follows a closing quote; inside quotes, write a "
            'quote as ""',
            fault,
        )
    texts = words_of(document, joined)
    if '"' in texts:
        texts = _STILL_QUOTED.sub(lambda cell: cell[1].replace('""', '"'), texts)
    return _ESCAPE.sub("", texts) if "\\" in texts else texts, fields, lines, widths


def write(context: Context, separator: str) -> Iterator[str]:
    yield separator.join([CORNER, *map(_field, context.attributes)]) + "\n"
    width = len(context.attributes)
    names = map(_field, context.objects)
    for rows in context.rows.pieces(max(_CELLS_AT_ONCE // (width + 1), 1)):
        # Each cell is a separator and a letter, and the letters of blanks are taken out.
        letters = np.full((len(rows), 2 * width + 1), ord(separator), np.uint8)
        letters[:, 1::2] = rows.to_matrix(width) * ord("X")
        letters[:, -1] = ord("\n")
        lines = letters[letters != 0].tobytes().decode().splitlines(keepends=True)
        yield "".join(next(names) + line for line in lines)


def _field(name: str) -> str:
    name = "\\" + name if _FORMULA.match(name) else name
    return '"' + name.replace('"', '""') + '"' if _NEEDS_QUOTES.search(name) else name


def _separator(text: str) -> str:
    """The separator that cuts the most lines into the same number of fields."""
    opening = "\n".join(
        text[:_SAMPLE_LETTERS].split("\n", 10 * _SAMPLE_LINES)[: 10 * _SAMPLE_LINES]
    )
    sample = re.sub(rf"(?<![^\t;,|\n]){_QUOTED}", "", opening)
    lines = sample.lstrip("\n").split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]

    rows = list(filter(None, lines[1:-1] or lines))
    if rows and all(map(_SPACED_BITS.fullmatch, rows)) and not _NEEDS_QUOTES.search(lines[0]):
        return " "

    def agreement(mark: str) -> tuple[int, bool]:
        counts = Counter(line.count(mark) for line in lines if mark in line)
        return max(counts.values(), default=0), not counts and mark == ","

    return max((mark for mark in SEPARATORS if mark != " "), key=agreement)
