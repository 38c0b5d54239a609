"""Tables as text, separated by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from solver_fca.contexts import Context
from solver_fca.formats.document import Document
from solver_fca.formats.fields import SEPARATORS
from solver_fca.formats.table.grid import Grid, gather

CORNER = "object"  # which tells a reader that there are both a header and names

_QUOTED = r' *("(?:[^"]++|"")*+") *'
_EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?[\t;,|]*(?=\n)')
# A backslash keeps a spreadsheet from running a name as a formula.
_FORMULA = re.compile(r"\\*[=+\-@]")
_NEEDS_QUOTES = re.compile(r'[\t;,|"\n]')
_SAMPLE_LINES, _SAMPLE_LETTERS = 100, 1 << 20
_CELLS_AT_ONCE = 1 << 20


def read(document: Document) -> Grid:
    text = document.text
    if hint := _EXCEL_HINT.match(text):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = _separator(text)
    document.facts["separator"] = SEPARATORS[separator]
    if '" ' in text:  # the csv module takes no padding after a quote
        text = re.sub(rf"(?<![^{separator}\n]){_QUOTED}", r"\1", text)
    return gather(document, _rows(document, text, separator), _unescaped)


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


def _unescaped(text: str) -> str:
    return text[1:] if text.startswith("\\") and _FORMULA.match(text) else text


def _separator(text: str) -> str:
    """The separator that cuts the most lines into the same number of fields."""
    sample = re.sub(rf"(?<![^\t;,|\n]){_QUOTED}", "", text[:_SAMPLE_LETTERS])
    lines = sample.lstrip("\n").split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]

    def agreement(mark: str) -> tuple[int, bool]:
        counts = Counter(line.count(mark) for line in lines if mark in line)
        return max(counts.values(), default=0), not counts and mark == ","

    return max((mark for mark in SEPARATORS if mark != " "), key=agreement)


def _rows(document: Document, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if row:
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        document.fail(
            "a quote is never closed, text follows a closing quote, or a cell is too long; "
            'inside quotes, write a quote as ""',
            line,
        )
