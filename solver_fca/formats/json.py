"""Contexts in JSON: the project's own layout, of any arity, and Lattice Miner's triadic one."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from solver_fca.contexts import AnyContext, Axis, context_of
from solver_fca.formats.document import Document, excerpt

VERSION = 1
_LATTICE_MINER = ("objects", "attributes", "conditions", "relations")
_BATCH = 1 << 14
_spelled = partial(json.dumps, ensure_ascii=False)


def read(document: Document) -> AnyContext:
    content = _parse(document)
    keys = content.keys() if isinstance(content, dict) else set()
    if keys >= {*_LATTICE_MINER}:
        return _lattice_miner(document, content)
    if "version" in keys and content["version"] not in (f"{VERSION}", f"{VERSION}.0"):
        document.fail(
            f"the file has format version {excerpt(str(content['version']))}, but this solver-fca "
            f"reads version {VERSION}; a later version needs a newer solver-fca"
        )
    if not keys >= {"dimensions", "tuples"}:
        document.fail(
            'expected an object with "dimensions" and "tuples", or with Lattice Miner\'s '
            + ", ".join(map(_spelled, _LATTICE_MINER))
        )
    dimensions = _list(document, content["dimensions"], '"dimensions"')
    if len(dimensions) < 2:
        document.fail(f"a context needs at least two dimensions, not {len(dimensions)}")
    axes = [_Dimension(document, names, f"dimension {n}") for n, names in enumerate(dimensions, 1)]
    tuples = _list(document, content["tuples"], '"tuples"')
    for number, entry in enumerate(document.budget.watching(tuples), 1):
        if not isinstance(entry, list) or len(entry) != len(axes):
            document.fail(f"tuple {number:,} is not a list of {len(axes)} names")
    columns = [
        axis.positions([entry[at] for entry in tuples], "tuple {:,}")
        for at, axis in enumerate(axes)
    ]
    context = context_of([axis.axis for axis in axes], np.array(columns, np.int32).T)
    document.dropped("repeated tuples", len(tuples) - context.crosses)
    return context


def write(context: AnyContext, _suffix: str) -> Iterator[str]:
    spelled = [np.array([_spelled(name) for name in axis], object) for axis in context.axes]
    yield f'{{\n  "version": {VERSION},\n  "dimensions": [\n'
    yield ",\n".join(f"    [{', '.join(names)}]" for names in spelled)
    yield '\n  ],\n  "tuples": ['
    tuples = context.tuples()
    for start in range(0, len(tuples), _BATCH):
        batch = zip(spelled, tuples[start : start + _BATCH].T, strict=True)
        entries = zip(*(names[column] for names, column in batch), strict=True)
        yield ("," if start else "") + ",".join(f"\n    [{', '.join(each)}]" for each in entries)
    yield "\n  ]\n}\n"


class _Dimension:
    """The declared names of an axis, against which the crosses are checked."""

    def __init__(self, document: Document, names: Any, label: str) -> None:
        self._document, self._label = document, label
        for number, name in enumerate(_list(document, names, label), 1):
            if not isinstance(name, str):
                document.fail(f"name {number:,} of {label} is neither text nor a number")
        self.axis = Axis(names)
        self._uses = Counter(names)
        self._places = {name: at for at, name in enumerate(names) if self._uses[name] == 1}

    def positions(self, names: list[Any], place: str) -> list[int]:
        """Where the names stand. `place` is for messages, and may take a name's number."""
        self._document.budget.check()
        try:
            return [self._places[name] for name in names]
        except (KeyError, TypeError):
            known = [isinstance(name, str) and name in self._places for name in names]
        at = known.index(False)
        name = names[at] if isinstance(names[at], str) else _spelled(names[at])
        fault = "lists more than once" if self._uses[name] > 1 else "does not list"
        return self._document.fail(
            f"{place.format(at + 1)} holds {excerpt(name)}, which {self._label} {fault}"
        )


def _parse(document: Document) -> Any:
    def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, uses in Counter(key for key, _ in pairs).items():
            if uses > 1:
                document.fail(f"the key {excerpt(key)} is repeated")
        return dict(pairs)

    try:
        # A number is a name as it is spelled, so that 1.10 stays apart from 1.1.
        return json.loads(
            document.text, parse_int=str, parse_float=str, object_pairs_hook=unrepeated
        )
    except json.JSONDecodeError as error:
        document.fail(f"malformed JSON at column {error.colno}: {error.msg}", error.lineno)
    except RecursionError:
        document.fail("the JSON is nested too deeply to be a context")


def _list(document: Document, value: Any, label: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        document.fail(f"{label} must be a list")
    if length is not None and len(value) != length:
        document.fail(f"{label} must have {length:,} entries, not {len(value):,}")
    return value


def _lattice_miner(document: Document, content: dict[str, Any]) -> AnyContext:
    """In this layout, `relations[g][m]` lists the conditions under which g has m."""
    axes = [_Dimension(document, content[key], f'"{key}"') for key in _LATTICE_MINER[:3]]
    objects, attributes, conditions = axes
    triples: list[tuple[int, int, int]] = []
    for g, row in enumerate(
        _list(document, content["relations"], '"relations"', len(objects.axis))
    ):
        label = f'row {g + 1} of "relations"'
        for m, cell in enumerate(_list(document, row, label, len(attributes.axis))):
            place = f"cell {m + 1} in {label}"
            triples += [
                (g, m, b) for b in conditions.positions(_list(document, cell, place), place)
            ]
    document.facts["dialect"] = "Lattice Miner"
    return context_of([axis.axis for axis in axes], np.array(triples, np.int32))
