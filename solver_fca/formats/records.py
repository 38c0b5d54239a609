"""Read result records, as this program or another wrote them: JSON Lines, or CSV with a header."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

from solver_fca.core.axis import Axis
from solver_fca.errors import FormatError, InputError
from solver_fca.formats.document import Document, Options, excerpt, load, name_of
from solver_fca.formats.fields import normalised
from solver_fca.integers import from_decimal
from solver_fca.runtime.budget import Budget

_NAME = re.compile(r"(?:^|\|)((?:\\.?|[^\\|])*)", re.DOTALL)
_ESCAPE = re.compile(r"\\(.?)", re.DOTALL)
_OTHER_LIST = re.compile(r"[,;∅]|^[\[({]")
_HOW_TO_LIST = "; write a set as a|b without brackets, and the empty set as an empty cell"


@dataclass(frozen=True)
class Record:
    """One record. Numbers are kept as text until they are asked for, so that none is rounded."""

    document: Document
    line: int
    values: dict[str, Any]

    def has(self, field: str) -> bool:
        value = self.values.get(field)
        return value is not None and bool(str(value).strip())

    def positions(self, field: str, axis: Axis, kind: str) -> tuple[int, ...]:
        """Where the names in a field stand on an axis."""
        if field not in self.values:
            self.fail(f"the record has no field {field!r}")
        names = self.values[field]
        if isinstance(names, str):
            names = _split(names, axis)
        if not isinstance(names, list):
            self.fail(f"{field!r} is not a list of names")
        try:
            return tuple(axis.positions([spelled_as_on(axis, str(n)) for n in names], kind))
        except InputError as error:
            is_list = any(name not in axis and _OTHER_LIST.search(name) for name in map(str, names))
            self.fail(f"{error}{_HOW_TO_LIST if is_list else ''}")

    def integer(self, field: str) -> int:
        text = str(self.values[field]).strip().removesuffix(".0")
        if not text.isdecimal():
            self.fail(f"{field!r} must be an exact integer, not {excerpt(text)}")
        return from_decimal(text)

    def number(self, field: str) -> float:
        text = str(self.values[field])
        try:
            return float(text.replace(",", "."))
        except ValueError:
            self.fail(f"{field!r} must be a number, not {excerpt(text)}")

    def fail(self, cause: str) -> NoReturn:
        self.document.fail(cause, self.line)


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


def records(document: Document, known_fields: tuple[str, ...]) -> list[Record] | None:
    """The records, or None if the text is not JSON and no line is a header with a known field."""
    if document.text.lstrip().startswith("{"):
        return list(_json_records(document))
    header = rf"^(?:.*?([,;\t]))?[ \"]*(?:{'|'.join(known_fields)})[ \"]*(?:([,;\t]).*)?$"
    if found := re.search(header, document.text, re.MULTILINE | re.IGNORECASE):
        return list(_csv_records(document, found.start(), found[1] or found[2] or ","))
    return None


def _json_records(document: Document) -> Iterator[Record]:
    for number, line in document.budget.watching(enumerate(document.text.split("\n"), 1)):
        if line.strip():
            try:
                values = json.loads(line, parse_int=str, parse_float=str)
            except (ValueError, RecursionError):
                values = None
            if not isinstance(values, dict):
                document.fail("the line is not a JSON object", number)
            yield Record(document, number, {_field(key): value for key, value in values.items()})


def _csv_records(document: Document, start: int, separator: str) -> Iterator[Record]:
    rows = _csv_rows(document, start, separator)
    line, header = next(rows)
    fields = list(map(_field, header))
    for field in filter(None, fields):
        if fields.count(field) > 1:
            document.fail(f"the header names {field!r} twice", line)
    for line, row in document.budget.watching(rows):
        if len(row) != len(fields):
            document.fail(f"the row has {len(row)} cells, for {len(fields)} fields", line)
        yield Record(document, line, dict(zip(fields, row, strict=True)))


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
