"""Rows that list their items, from a file or from Python, and what is easily mistaken for them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, compress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import cells
from solver_fca.contexts.columns import CellError
from solver_fca.core.sets import Indices, Sets, by_appearance
from solver_fca.errors import ArgumentError

# A word that only fills rows up to one length. The first kind is seldom an item's name.
_FILLERS = frozenset(["", "NA", "N/A", "NaN", "nan", "None", "null", "NULL"])
_FILLERS_IF_REPEATED = frozenset(["0", "-", ".", "?"])
_NO_NAME = "\0\0"  # stands for a missing value, since "" may be a name


def is_matrix(rows: Sets, words: Sequence[str]) -> bool:
    """Whether the rows are those of a cross table, perhaps below a header or after names."""
    if len(rows) > 1 and len(words) > (heading := int(rows[0].max(initial=-1)) + 1) > 1:
        below = words[heading : heading + 9]
        is_apart = rows.members[rows.offsets[1] :].min(initial=heading) == heading
        if is_apart and len(below) < 9 and cells.OTHER not in cells.marks(below):
            body = rows.take(slice(1, None))
            if len(body.normalised().members) < len(body.members):
                return True
    if (grid := _as_grid(rows)) is None:
        return False
    used, _ = by_appearance(grid[:, 1:].ravel(), len(words))
    rest = [words[word] for word in used[:9].tolist()]
    if len(rest) > 8 or cells.OTHER in cells.marks(rest):
        return False
    # No basket lists an item twice, and a miner's baskets ascend.
    descends = {*words} == {"0", "1"} and (grid[:, 0] == words.index("1")).any()
    return bool(descends or len(rows.normalised().members) < grid.size)


def holds_lists(rows: Sets, words: Sequence[str]) -> bool:
    """Whether rows end in a word that is a whole list itself."""
    sizes = rows.sizes[:1000]
    last = rows.members[rows.offsets[1:1001][sizes > 0] - 1]
    texts = [words[word] for word in last.tolist()]
    is_listing = np.array([any(mark in text for mark in ",;|") for text in texts], np.bool_)
    listing = list(compress(texts, is_listing))
    if all(map(cells.is_quantity, listing)):
        return False
    if len(listing) > 1 and (sizes[sizes > 0][is_listing] == 1).all():  # each alone in its row
        return cells.are_lists(texts) or not set(texts).isdisjoint(chain(*cells.items_in(listing)))
    return 2 * len(listing) >= len(texts) and cells.are_lists(texts)


def padding(rows: Sets, words: Sequence[str], named: Collection[str] = ()) -> list[str]:
    """The word, such as NA, with which rows of one length end where their items have run out."""
    if (grid := _as_grid(rows)) is None:
        return []
    absent = cells.missing(words)
    for word in np.unique(grid[:, -1]).tolist():
        text = words[word]
        is_filler = text in _FILLERS and (text != "NA" or text in absent)
        if text not in named and (is_filler or text in _FILLERS_IF_REPEATED):
            found = grid == word
            is_at_ends = (found[:, :-1] <= found[:, 1:]).all() and not found[:, -1].all()
            if is_at_ends and (is_filler or found[:, -2].any()):
                return [text]
    return []


def without(rows: Sets, words: Sequence[str], unwanted: Collection[str]) -> tuple[Sets, list[str]]:
    """The rows and the words, less some of them."""
    is_kept = np.array([word not in unwanted for word in words], np.bool_)
    if is_kept.all():
        return rows, list(words)
    kept = is_kept[rows.members]
    sizes = np.bincount(rows.owners[kept], minlength=len(rows))
    rest = Sets.of_sizes(sizes, (np.cumsum(is_kept) - 1)[rows.members[kept]])
    return rest, [word for word in words if word not in unwanted]


def from_python(rows: Iterable[Iterable[object]], named: Sequence[str]) -> tuple[Sets, list[str]]:
    """Rows as positions in a list of names, which starts with those that are `named`."""
    values: dict[Any, int] = {name: at for at, name in enumerate(named)}
    listed = []
    for number, row in enumerate(rows):
        try:
            listed.append([values.setdefault(v, len(values)) for v in _items(row, number, values)])
        except TypeError:
            raise ArgumentError(f"row {number + 1}: an attribute cannot be a list") from None
    places: dict[str, int] = {}
    names = map(name_of, values)
    positions: Indices = np.array([places.setdefault(n, len(places)) for n in names], np.int32)
    sets = Sets.of(listed)
    sets, words = without(Sets(sets.offsets, positions[sets.members]), [*places], [_NO_NAME])
    if len(words) > len(named):
        if is_matrix(sets, words):
            raise CellError("these are rows of crosses and blanks; give from_array booleans", 0)
        if all(isinstance(value, str) for value in values) and holds_lists(sets, words):
            raise CellError("each name here is a list of names; split it first", 0)
    return without(sets, words, padding(sets, words, [*named, *_FILLERS_IF_REPEATED]))


def name_of(value: object) -> str:
    return (
        str(value)
        if isinstance(value, str | tuple | frozenset)
        else cells.text_of(value) or _NO_NAME
    )


def _items(row: Iterable[object], number: int, values: dict[Any, int]) -> Iterable[object]:
    if isinstance(row, str) and len(row) > 1 and any(mark in row for mark in ",;|\t "):
        raise CellError(f"{row[:40]!r} would be read letter by letter; split it into names", number)
    if not isinstance(row, Mapping):
        return row
    for name in row:  # an attribute that is false everywhere still exists
        values.setdefault(name, len(values))
    return [name for name, value in row.items() if _is_cross(value, number)]


def _is_cross(value: object, number: int) -> bool:
    """A count is a cross, and so is the data of an edge."""
    if isinstance(value, Mapping) or (isinstance(value, Real) and float(value) > 0):
        return True
    [mark] = cells.marks([text := cells.text_of(value)])
    if mark == cells.OTHER:
        raise CellError(f"{text[:40]!r} is neither a cross nor a blank; use scale_rows", number)
    return mark == cells.CROSS


def _as_grid(rows: Sets) -> NDArray[np.int32] | None:
    """The rows as a matrix, if they all have one length of two or more."""
    width = len(rows.members) // max(len(rows), 1)
    return rows.members.reshape(-1, width) if width > 1 and (rows.sizes == width).all() else None
