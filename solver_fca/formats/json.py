"""Contexts in JSON: the project's own layout, of any arity, and those of other programs."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from solver_fca.contexts import AnyContext
from solver_fca.core.axis import Axis
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.relations import picked

VERSION = 1
_BATCH = 1 << 14
_spelled = partial(json.dumps, ensure_ascii=False)


def read(document: Document) -> AnyContext:
    content = _parse(document)
    if isinstance(content, list) and len(content) == 2 and all(type(p) is dict for p in content):
        content = content[0] | content[1]  # FCApy's names, and then its rows
    keys = content.keys() if isinstance(content, dict) else set()
    for needed, dialect, relation in _DIALECTS:
        if keys >= needed:
            document.facts["dialect"] = dialect
            return _context(document, *relation(document, content))
    if "version" in keys and content["version"] not in (f"{VERSION}", f"{VERSION}.0"):
        document.fail(
            f"the file has format version {excerpt(str(content['version']))}, but this solver-fca "
            f"reads version {VERSION}; a later version needs a newer solver-fca"
        )
    if not keys >= {"dimensions", "tuples"}:
        document.fail(
            'expected an object with "dimensions" and "tuples", or a context of '
            + ", ".join(dict.fromkeys(dialect for _, dialect, _ in _DIALECTS))
        )
    dimensions = _list(document, content["dimensions"], '"dimensions"')
    if len(dimensions) < 2:
        document.fail(f"a context needs at least two dimensions, not {len(dimensions)}")
    axes = [_Dimension(document, names, f"dimension {n}") for n, names in enumerate(dimensions, 1)]
    return _context(document, axes, _tuples(document, content, "tuples", axes))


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


Relation = tuple[list[_Dimension], Any]  # the axes, and rows of positions on them


def _context(document: Document, axes: list[_Dimension], tuples: Any) -> AnyContext:
    positions = np.array(tuples, np.int32).reshape(-1, len(axes))
    return picked(document, [axis.axis for axis in axes], positions)


def _dimensions(document: Document, content: dict[str, Any], *keys: str) -> list[_Dimension]:
    return [_Dimension(document, content.get(key), f'"{key}"') for key in keys]


def _tuples(document: Document, content: dict[str, Any], key: str, axes: list[_Dimension]) -> Any:
    tuples = _list(document, content[key], f'"{key}"')
    for number, entry in enumerate(document.budget.watching(tuples), 1):
        if not isinstance(entry, list) or len(entry) != len(axes):
            document.fail(f"tuple {number:,} is not a list of {len(axes)} names")
    columns = [
        axis.positions([entry[at] for entry in tuples], "tuple {:,}")
        for at, axis in enumerate(axes)
    ]
    return np.array(columns, np.int32).T


def _numbered_rows(document: Document, rows: list[Any], axes: list[_Dimension]) -> Relation:
    """Each object's attributes as positions from 0."""
    numbers = _Dimension(
        document, list(map(str, range(len(axes[1].axis)))), "the attributes' range"
    )
    return axes, [
        (g, m)
        for g, row in enumerate(_list(document, rows, "the list of rows", len(axes[0].axis)))
        for m in numbers.positions(_list(document, row, f"row {g + 1}"), f"row {g + 1}")
    ]


def _field(value: Any, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None


def _lattice_miner(document: Document, content: dict[str, Any]) -> Relation:
    """In this layout, `relations[g][m]` lists the conditions under which g has m."""
    axes = _dimensions(document, content, "objects", "attributes", "conditions")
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
    return axes, triples


def _incidence(document: Document, content: dict[str, Any]) -> Relation:
    axes = _dimensions(document, content, "objects", "attributes")
    return axes, _tuples(document, content, "incidence", axes)


def _adjacency_list(document: Document, content: dict[str, Any]) -> Relation:
    entries = _list(document, content["adjacency-list"], '"adjacency-list"')
    objects = _Dimension(document, [_field(entry, "object") for entry in entries], "the objects")
    [attributes] = _dimensions(document, content, "attributes")
    rows = (_list(document, _field(entry, "attributes"), '"attributes"') for entry in entries)
    pairs = [(g, m) for g, row in enumerate(rows) for m in attributes.positions(row, "an object")]
    return [objects, attributes], pairs


def _concepts(document: Document, content: dict[str, Any]) -> Relation:
    axes = _dimensions(document, content, "objects", "properties")
    return _numbered_rows(document, content["context"], axes)


def _fcapy(document: Document, content: dict[str, Any]) -> Relation:
    names = content | {"AttrNames": _field(content["Params"], "AttrNames")}
    rows = [_field(entry, "Inds") for entry in _list(document, content["Data"], '"Data"')]
    return _numbered_rows(document, rows, _dimensions(document, names, "ObjNames", "AttrNames"))


# The keys by which each is known.
_DIALECTS = [
    ({"objects", "attributes", "conditions", "relations"}, "Lattice Miner", _lattice_miner),
    ({"objects", "attributes", "incidence"}, "conexp-clj", _incidence),
    ({"attributes", "adjacency-list"}, "conexp-clj", _adjacency_list),
    ({"objects", "properties", "context"}, "concepts", _concepts),
    ({"ObjNames", "Params", "Data"}, "FCApy", _fcapy),
]
