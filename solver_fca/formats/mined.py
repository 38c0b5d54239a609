"""What miners write: result records, or an itemset or a rule on each line."""

import os
import re
from collections.abc import Iterable
from typing import Any

from solver_fca.core.axis import Axis
from solver_fca.formats.records import Records, open_records, records, spelled_as_on
from solver_fca.runtime.budget import Budget

# The support in a line's brackets, which some miners give as a count and others as a percentage.
BRACKETED = "bracketed"

_METADATA = re.compile(r"@(?:[A-Z_]+=|CONVERTED_FROM)")  # as SPMF writes it
_BRACKETS = re.compile(r"\((?:[\d.e+-]+%?/)?\s*([\d.e+-]+)%?\s*(,[\d\s.,/%e+-]*)?\)")
_TAG = re.compile(r"#([A-Z]+):\s*([^#]*)")
_TAGS = {"SUP": "support", "CONF": "confidence", "LIFT": "lift"}
# As Python prints one of pyfim's results: (('a', 'b'), 3)
_PAIR = re.compile(r"\[?\((?:frozenset)?[({\[]+(.*?),?[)}\]]+, (\d+)\)[,\]]?")
_ALIASES = {"antecedents": "premise", "consequents": "conclusion"}  # mlxtend's
_PYTHON_NAME = re.compile(r"""'([^']*)'|"([^"]*)"|(\d+)(?=[,)]|$)""")
_ARROW = re.compile(r"(?:^|\s)(==>|=>|-->|->|→|<-)(?:\s|$)")


def read_mined(
    source: str | os.PathLike[str], attributes: Axis, fields: Iterable[str], budget: Budget
) -> Records:
    """A table is known by a header with one of the `fields`."""
    document = open_records(source, budget)
    if (listed := records(document, fields)) is not None:
        for theirs, ours in _ALIASES.items():
            if theirs in listed.columns:
                listed.columns.setdefault(ours, list(map(_frozen_names, listed.columns[theirs])))
                listed.read.add(theirs)
        return listed
    lines = map(str.strip, document.text.split("\n"))
    known = frozenset(attributes)
    rows = {
        number: _record(line, attributes, known)
        for number, line in budget.watching(enumerate(lines, 1))
        if line and not _METADATA.match(line)
    }
    return Records.of(document, rows)


def _frozen_names(cell: Any) -> Any:
    """As pandas writes one of mlxtend's sets: frozenset({'a', 'b'})."""
    found = isinstance(cell, str) and re.fullmatch(r"frozenset\(\{?(.*?)\}?\)", cell)
    return [a or b or c for a, b, c in _PYTHON_NAME.findall(found[1])] if found else cell


def _record(line: str, attributes: Axis, known: frozenset[str]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    if line in known:
        pass
    elif line[0] in "([" and (pair := _PAIR.fullmatch(line)):
        names = pair[1].split(", ") if pair[1] else []
        return {"intent": [name.strip("'\"") for name in names], "support": pair[2]}
    elif (start := line.find("#SUP:")) >= 0:
        record = {_TAGS[tag]: value for tag, value in _TAG.findall(line) if tag in _TAGS}
        line = line[:start]
    elif (start := line.rfind("(")) >= 0 and (found := _BRACKETS.fullmatch(line, start)):
        record, line = {"figures in brackets" if found[2] else BRACKETED: found[1]}, line[:start]
    if known.issuperset(line.split()) or not (arrow := _ARROW.search(line)):
        return record | {"intent": _names(line, attributes, known)}
    sides = [
        _names(side, attributes, known) for side in (line[: arrow.start()], line[arrow.end() :])
    ]
    premise, conclusion = sides[::-1] if arrow[1] == "<-" else sides
    return record | {"premise": premise, "conclusion": conclusion}


def _names(text: str, attributes: Axis, known: frozenset[str]) -> list[str]:
    """The first way of splitting the text that gives only known names, or else the likeliest."""
    words, text = text.split(), text.strip()
    if attributes.codes and all(code in attributes.codes for code in words):
        return [attributes.codes[code] for code in words]
    if known.issuperset(words):
        return words
    if text not in known and re.fullmatch(r"[{\[].*[}\]]|∅", text):
        return _names(text[1:-1], attributes, known)
    listed = [
        [n.strip() for n in text.split(mark) if n.strip()] for mark in "\t,;|" if mark in text
    ]
    for names in words, [text], *listed:
        if known.issuperset(spelled_as_on(attributes, name) for name in names):
            return names
    return listed[0] if listed else words
