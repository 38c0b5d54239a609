"""Read result records, as this program or another wrote them: JSON Lines, or CSV with a header."""

import dataclasses
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat, zip_longest
from typing import Any, NoReturn

from solver_fca.core.axis import Axis
from solver_fca.core.sets import Sets
from solver_fca.errors import FormatError, InputError
from solver_fca.formats.document import Document, Options, excerpt, load, name_of
from solver_fca.formats.fields import normalised
from solver_fca.integers import from_decimal
from solver_fca.runtime.budget import Budget

_OPENING = 1 << 16  # characters, within which a header stands
_NAME = re.compile(r"(?:^|\|)((?:\\.?|[^\\|])*)", re.DOTALL)
_ESCAPE = re.compile(r"\\(.?)", re.DOTALL)
_OTHER_LIST = re.compile(r"[,;∅]|^[\[({]")
_HOW_TO_LIST = "; write a set as a|b without brackets, and the empty set as an empty cell"


@dataclass(frozen=True)
class Records:
    """Records as columns, with None where one lacks a field. Numbers are text, so none is rounded.

    Attributes:
        lines: Where each record starts.
        read: The fields that have been asked for.
    """

    document: Document
    lines: list[int]
    columns: dict[str, list[Any]]
    read: set[str] = dataclasses.field(default_factory=set)

    @classmethod
    def of(cls, document: Document, rows: dict[int, dict[str, Any]]) -> "Records":
        columns: dict[str, list[Any]] = {}
        for name in dict.fromkeys(chain.from_iterable(rows.values())):
            others = columns.get(_field(name), [None] * len(rows))  # in another letter case
            columns[_field(name)] = list(map(dict.get, rows.values(), repeat(name), others))
        if all(isinstance(box, list) for box in columns.get("components", [None])):  # as in CSV
            for axis, part in enumerate(zip_longest(*columns.pop("components")), 1):
                columns[f"component_{axis}"] = list(part)
        return cls(document, list(rows), columns)

    def __len__(self) -> int:
        return len(self.lines)

    def sets(self, field: str, axis: Axis, kind: str) -> Sets:
        """Where the names in each cell stand on an axis, ascending."""
        cells = self._cells(field)
        if None in cells:
            self.fail(cells.index(None), f"the record has no field {field!r}")
        sizes, members = [], []
        position = {
            name: at for at, name in enumerate(axis) if "\\" not in name and name
        }.__getitem__
        for row, cell in enumerate(self.document.budget.watching(cells)):
            try:
                found = list(map(position, cell if type(cell) is list else cell.split("|")))
            except (KeyError, TypeError, AttributeError):
                found = self._positions(row, cell, axis, kind)
            sizes.append(len(found))
            members += found
        return Sets.of_sizes(sizes, members).normalised()

    def _positions(self, row: int, cell: object, axis: Axis, kind: str) -> list[int]:
        """For names that are escaped, padded or spelt otherwise than on the axis."""
        names = _split(cell, axis) if isinstance(cell, str) else cell
        if not isinstance(names, list):
            self.fail(row, f"{excerpt(str(cell))} is not a list of names")
        try:
            return axis.positions([spelled_as_on(axis, str(name)) for name in names], kind)
        except InputError as error:
            is_list = any(name not in axis and _OTHER_LIST.search(name) for name in map(str, names))
            self.fail(row, f"{error}{_HOW_TO_LIST if is_list else ''}")

    def integers(self, field: str) -> list[int | None]:
        return self._converted(field, _integer, "an exact integer")

    def numbers(self, field: str) -> list[float | None]:
        return self._converted(field, lambda text: float(text.replace(",", ".")), "a number")

    def _converted(self, field: str, convert: Callable[[str], Any], kind: str) -> list[Any]:
        values: list[Any] = []
        try:
            for cell in self._cells(field):
                text = "" if cell is None else str(cell).strip()
                values.append(convert(text) if text else None)
        except ValueError:
            self.fail(len(values), f"{field!r} must be {kind}, not {excerpt(text)}")
        return values

    def _cells(self, field: str) -> list[Any]:
        self.read.add(field)
        return self.columns.get(field, [None] * len(self))

    def place(self, row: int) -> str:
        return f"{self.document.name}, line {self.lines[row]}"

    def fail(self, row: int, cause: str) -> NoReturn:
        self.document.fail(cause, self.lines[row])


def _integer(text: str) -> int:
    if not (digits := text.removesuffix(".0")).isdecimal():
        raise ValueError(text)
    return from_decimal(digits)


def spelled_as_on(axis: Axis, name: str) -> str:
    """The name itself if the axis has it, or else with its accents and spaces in the usual form."""
    return name if name in axis else normalised(name)


def open_records(source: str | os.PathLike[str], budget: Budget) -> Document:
    """Records are UTF-8, as results are written; --encoding speaks of the context's file alone."""
    document = Document(name_of(source), load(source, budget), Options(), budget)
    try:
        _ = document.text
    except FormatError as error:
        document.fail("this is not UTF-8 text; save the file as UTF-8", error.line)
    return document


def records(document: Document, known_fields: Iterable[str]) -> Records | None:
    """The records, or None if the text is not JSON and no line is a header with a known field."""
    if re.match(r'\s*\{\s*"', document.text):
        return Records.of(document, dict(_json_rows(document)))
    header = rf"^(?:.*?([,;\t]))?[ \"]*(?:{'|'.join(known_fields)})[ \"]*(?:([,;\t]).*)?$"
    if found := re.search(header, document.text[:_OPENING], re.MULTILINE | re.IGNORECASE):
        return _csv_records(document, found.start(), found[1] or found[2] or ",")
    return None


def _json_rows(document: Document) -> Iterator[tuple[int, dict[str, Any]]]:
    decode = json.JSONDecoder(parse_int=str, parse_float=str).decode
    for number, line in document.budget.watching(enumerate(document.text.split("\n"), 1)):
        if line.strip():
            try:
                values = decode(line)
            except (ValueError, RecursionError):
                values = None
            if not isinstance(values, dict):
                document.fail("the line is not a JSON object", number)
            yield number, values


def _csv_records(document: Document, start: int, separator: str) -> Records:
    rows = _csv_rows(document, start, separator)
    line, header = next(rows)
    fields = list(map(_field, header))
    for field in filter(None, fields):
        if fields.count(field) > 1:
            document.fail(f"the header names {field!r} twice", line)
    lines, cells = [], []
    for line, row in document.budget.watching(rows):
        if len(row) != len(fields):
            document.fail(f"the row has {len(row)} cells, for {len(fields)} fields", line)
        lines.append(line)
        cells += row
    return Records(
        document, lines, {name: cells[at :: len(fields)] for at, name in enumerate(fields)}
    )


def _csv_rows(document: Document, start: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not blank, each with the line on which it starts.

    The csv module refuses a cell of over 128 KiB, which a large intent fills, and its limit can be
    raised only for the whole process.
    """
    cell = re.compile(
        rf'(?: *"((?:[^"]++|"")*+)" *|(?! *")([^{separator}\n]*+))({separator}|\n|\Z)'
    )
    text, line = document.text, document.line_at(start)
    while start < len(text):
        if (end := text.find("\n", start)) < 0:
            end = len(text)
        row, position, ending, quoted = text[start:end].split(separator), end + 1, "", None
        if text.find('"', start, end) >= 0:
            row, position, ending = [], start, separator
        while ending == separator:
            if not (found := cell.match(text, position)):
                cause = "this is not CSV: a quoted cell must end with its closing quote"
                document.fail(cause, document.line_at(position))
            quoted, plain, ending = found.groups()
            row.append(plain if quoted is None else quoted.replace('""', '"'))
            position = found.end()
        # A lone "" is how a table of one column spells an empty cell.
        if any(map(str.strip, row)) or (len(row) == 1 and quoted == ""):
            yield line, row
        line += text.count("\n", start, position)
        start = position


def _field(name: str) -> str:
    return re.sub(r"[-\s]", "_", name.strip().lower())


def _split(cell: str, axis: Axis) -> list[str]:
    """Names joined by "|", with a backslash escaping. Padding counts only where a name has it."""
    names = (_ESCAPE.sub(r"\1", name) for name in _NAME.findall(cell) if cell.strip())
    listed = [name if name in axis else name.strip() for name in names]
    # Another program may leave a single name unescaped.
    return [cell] if cell in axis and not all(name in axis for name in listed) else listed
