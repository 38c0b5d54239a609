"""A list of intents that a miner produced: result records, or one intent a line."""

import os
import re
from collections.abc import Callable

from solver_fca.core.axis import Axis
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError
from solver_fca.formats.document import Document
from solver_fca.formats.records import open_records, records, spelled_as_on
from solver_fca.runtime.budget import Budget

_METADATA = re.compile(r"@(?:[A-Z_]+=|CONVERTED_FROM)")  # as SPMF writes it
# How FIMI miners and SPMF end a line: "(12)", "(0.5/12)", "#SUP: 12".
_SUPPORT = re.compile(r"(?:^|\s)(?:\([\d\s.,/%e+-]+\)|#SUP:.*)\s*$")


def read_intents(
    source: str | os.PathLike[str], attributes: Axis, budget: Budget
) -> tuple[Sets, Callable[[int], str]]:
    """The sets, and a function that says where in the file the k-th is, counting from 1."""
    document = open_records(source, budget)
    listed = records(document, ("intent",))
    if listed is None:
        lines = [(n, line) for n, line in enumerate(document.text.split("\n"), 1) if line.strip()]
        lines = [(n, line) for n, line in lines if not _METADATA.match(line)]
        found = [
            (n, _positions(document, n, line, attributes)) for n, line in budget.watching(lines)
        ]
    else:
        found = [(r.line, list(r.positions("intent", attributes, "attribute"))) for r in listed]
    return Sets.of(
        positions for _, positions in found
    ), lambda k: f"{document.name}, line {found[k - 1][0]}"


def _positions(document: Document, number: int, line: str, attributes: Axis) -> list[int]:
    """The first way of splitting the line that gives only known names."""
    line = line.strip()
    if line not in attributes:
        line = _SUPPORT.sub("", line)
    readings = [
        line.split(),
        [line],
        *(
            [name.strip() for name in line.split(mark) if name.strip()]
            for mark in "\t,;|"
            if mark in line
        ),
    ]
    if attributes.codes and all(code in attributes.codes for code in line.split()):
        readings = [[attributes.codes[code] for code in line.split()]]
    readings = [[spelled_as_on(attributes, name) for name in names] for names in readings]
    names = next((names for names in readings if all(name in attributes for name in names)), None)
    try:
        return attributes.positions(
            readings[2 if len(readings) > 2 else 0] if names is None else names, "attribute"
        )
    except InputError as error:
        document.fail(str(error), number)
