"""The formal context (G, M, I)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from solver_fca.arguments import public
from solver_fca.bitsets import bitset
from solver_fca.budget import Budget, Limits
from solver_fca.contexts import baskets
from solver_fca.contexts.arrays import axis_of, boolean_array, sparse_rows
from solver_fca.contexts.axis import Axis
from solver_fca.contexts.graphs import adjacency, two_mode, two_sides
from solver_fca.errors import ArgumentError, InputError
from solver_fca.kernels import incidence
from solver_fca.kernels.derivation import Derivation
from solver_fca.sets import Indices, Sets

# Extents can be huge, so those that are only a step to something else are made a few at a time.
_SETS_AT_ONCE = 256


@dataclass(frozen=True, repr=False)
class Context:
    """Objects, attributes, and which object has which. Immutable, and stored sparsely.

    Build one with `from_array`, `from_rows`, `from_dataframe` or `from_graph`, or read a file.

    Attributes:
        rows: For each object, the ascending positions of its attributes.
        origin: How the context was read, as labelled facts for people. Equality ignores it.

    >>> context = Context.from_rows({"owl": ["flies", "feathered"], "bat": ["flies"]})
    >>> context
    <Context: 2 objects, 2 attributes, 3 crosses>
    """

    objects: Axis
    attributes: Axis
    rows: Sets = field(hash=False)
    origin: Mapping[str, str] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        # The kernels index memory with these numbers, unchecked.
        if not (isinstance(self.rows, Sets) and all(isinstance(a, Axis) for a in self.axes)):
            raise ArgumentError("make a Context with from_rows, from_array, or read")
        if len(self.rows) != len(self.objects):
            raise InputError(f"there are {len(self.objects)} objects but {len(self.rows)} rows")
        if not incidence.are_ascending(self.rows.offsets, self.rows.members, len(self.attributes)):
            raise InputError(f"a row is no ascending set of the {len(self.attributes)} attributes")

    @classmethod
    @public
    def from_array(
        cls,
        array: Any,
        objects: Iterable[object] | None = None,
        attributes: Iterable[object] | None = None,
    ) -> Self:
        """A context from a matrix of booleans, or zeros and ones. Unnamed axes count from 1.

        A scipy sparse matrix stays sparse. A masked cell or pandas' NA is no cross.
        """
        if hasattr(array, "tocsr"):
            (height, width), rows = sparse_rows(array)
        else:
            matrix = boolean_array(array)
            if matrix.ndim != 2:
                raise InputError(f"a context needs an array with two axes, not {matrix.ndim}")
            (height, width), rows = matrix.shape, Sets.of_matrix(matrix)
        return cls(
            axis_of(objects, height, "object"), axis_of(attributes, width, "attribute"), rows
        )

    @classmethod
    @public
    def from_rows(
        cls,
        rows: Mapping[Any, Iterable[object]] | Iterable[Iterable[object]],
        attributes: Iterable[object] | None = None,
    ) -> Self:
        """A context from each object's attributes. A mapping's keys name the objects.

        Attributes come in order of first appearance, after any that `attributes` lists. A row may
        also map names to True and False, or be a string of one-letter names. None and NaN are
        left out.
        """
        # Iterating over a DataFrame gives its column names, whose letters would pass for rows.
        if hasattr(rows, "columns"):
            raise InputError("from_rows takes lists of names; for a DataFrame, use from_dataframe")
        listed = Axis(() if attributes is None else map(baskets.name_of, attributes))
        crosses, names = baskets.from_python(
            rows.values() if isinstance(rows, Mapping) else rows, listed
        )
        objects = Axis(rows) if isinstance(rows, Mapping) else Axis.numbered(len(crosses))
        return cls(objects, Axis(names), crosses.normalised())

    @staticmethod
    @public
    def from_dataframe(
        frame: Any,
        scale: bool | Mapping[str, str] = False,
        *,
        axes: Sequence[str | int] | None = None,
        where: Mapping[str | int, object] | None = None,
        **limits: Unpack[Limits],
    ) -> Any:
        """A context from a pandas DataFrame, whose index names the objects.

        Args:
            scale: True for a many-valued table, or the scales of some columns as in `scale_rows`.
                Otherwise each cell must be a cross or a blank; a missing value is a blank.
            axes: For a table with a row for each cross, the columns that are the axes. More than
                two give a `PolyadicContext`.
            where: Keep only the rows that have these values, or one of a list, in these columns.
        """
        from solver_fca.contexts.dataframes import from_dataframe

        return from_dataframe(frame, scale, axes, where or {}, Budget(**limits))

    @classmethod
    @public
    def from_graph(cls, graph: Any, *, one_mode: bool = False) -> Self:
        """A networkx graph's adjacency plus the diagonal, without direction, weights or repeats.

        If every node has the attribute `bipartite`, those with the lower value are the objects
        and the others the attributes, unless `one_mode` is set.
        """
        if not hasattr(graph, "edges"):
            raise InputError(f"expected a networkx graph, not {type(graph).__name__}")
        positions = {vertex: at for at, vertex in enumerate(graph)}
        ends = np.array([positions[end] for edge in graph.edges() for end in edge], np.int32)
        sides = None if one_mode else two_sides([side for _, side in graph.nodes(data="bipartite")])
        if sides is not None:
            return cls(*two_mode(list(map(str, graph)), sides, ends[0::2], ends[1::2]))
        return cls(vertices := Axis(graph), vertices, adjacency(len(graph), ends[0::2], ends[1::2]))

    @cached_property
    def columns(self) -> Sets:
        """For each attribute, the ascending positions of its objects."""
        return self.rows.transposed(len(self.attributes))

    @cached_property
    def row_bitsets(self) -> tuple[int, ...]:
        """The rows as Python integers, for the methods that are written in plain Python."""
        return tuple(map(bitset, self.rows.tolist()))

    @cached_property
    def column_bitsets(self) -> tuple[int, ...]:
        return tuple(map(bitset, self.columns.tolist()))

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return self.objects, self.attributes

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.objects), len(self.attributes)

    @property
    def crosses(self) -> int:
        return len(self.rows.members)

    @property
    def density(self) -> float:
        """The share of cells that hold a cross; 0 where there are no cells."""
        return self.crosses / max(len(self.objects) * len(self.attributes), 1)

    def extents(self, attribute_sets: Sets, budget: Budget | None = None) -> Sets:
        """B′ for each set B of attribute positions: the objects that have them all."""
        return _derive(self._column_derivation, attribute_sets, budget)

    def intents(self, object_sets: Sets, budget: Budget | None = None) -> Sets:
        """A′ for each set A of object positions: the attributes that they all have."""
        return _derive(self._row_derivation, object_sets, budget)

    def closures(self, attribute_sets: Sets, budget: Budget) -> Sets:
        """B″ for each set B of attribute positions."""
        pieces = attribute_sets.pieces(_SETS_AT_ONCE)
        return Sets.concatenate(
            [self.intents(self.extents(sets, budget), budget) for sets in pieces]
        )

    def supports(self, attribute_sets: Sets, budget: Budget) -> Indices:
        """|B′| for each set B of attribute positions."""
        sizes = [self.extents(sets, budget).sizes for sets in attribute_sets.pieces(_SETS_AT_ONCE)]
        return np.concatenate(sizes).astype(np.int32)

    def counterexamples(self, premises: Sets, conclusions: Indices, budget: Budget) -> Indices:
        """For each rule, the first object that has its premise but not its conclusion, or -1."""
        derivation = self._column_derivation
        for sets in premises, Sets.of_sizes(np.ones(len(premises), np.int64), conclusions):
            sets.require_within(len(derivation))
        found: Indices = derivation.exceptions(
            premises.offsets, premises.members, conclusions, budget
        )
        return found

    @cached_property
    def _column_derivation(self) -> Derivation:
        return Derivation(self.columns.offsets, self.columns.members, len(self.objects))

    @cached_property
    def _row_derivation(self) -> Derivation:
        return Derivation(self.rows.offsets, self.rows.members, len(self.attributes))

    def __reduce__(self) -> tuple[Any, ...]:
        # Leave the caches behind: they are quick to rebuild, and compiled ones do not pickle.
        return type(self), (self.objects, self.attributes, self.rows, self.origin)

    def of_objects(self, positions: Indices) -> "Context":
        """The rows at these positions, numbered anew, with all the attributes."""
        rows = self.rows.take(positions)
        return Context(Axis.numbered(len(rows)), self.attributes, rows)

    @public
    def subcontext(
        self, objects: Iterable[object] | None = None, attributes: Iterable[object] | None = None
    ) -> "Context":
        """Only the named objects and attributes, in their present order; None keeps them all."""
        from solver_fca.contexts.reduction import subcontext

        return subcontext(self, objects, attributes)

    def clarify(self) -> "Context":
        """Only the first of equal rows, and of equal columns. Stabilities change."""
        from solver_fca.contexts.reduction import clarified

        return clarified(self)

    @public
    def reduce(self, **limits: Unpack[Limits]) -> "Context":
        """The smallest context with the same lattice. Stabilities change."""
        from solver_fca.contexts.reduction import reduced

        return reduced(self, Budget(**limits))

    def transpose(self) -> "Context":
        """The dual context, with objects and attributes exchanged."""
        return Context(self.attributes, self.objects, self.columns)

    def tuples(self) -> NDArray[np.int32]:
        """The crosses, as ascending pairs of positions."""
        return np.column_stack([self.rows.owners, self.rows.members])

    def to_array(self) -> NDArray[np.bool_]:
        return self.rows.to_matrix(len(self.attributes))

    def to_dataframe(self) -> Any:
        """A pandas DataFrame of booleans, with the objects as its index."""
        from solver_fca.contexts.dataframes import to_dataframe

        return to_dataframe(self)

    def __repr__(self) -> str:
        objects, attributes = self.shape
        return (
            f"<Context: {objects:,} objects, {attributes:,} attributes, {self.crosses:,} crosses>"
        )

    def __str__(self) -> str:
        from solver_fca.contexts.preview import cross_table, text_table

        return f"{self!r}\n{text_table(cross_table(*self.axes, self.rows))}"

    def _repr_html_(self) -> str:
        from solver_fca.contexts.preview import cross_table, html_table

        header, *rows = cross_table(*self.axes, self.rows)
        return html_table(repr(self)[1:-1], header, rows)


def _derive(derivation: Derivation, sets: Sets, budget: Budget | None) -> Sets:
    if not isinstance(sets, Sets):
        raise ArgumentError(
            "this method takes the package's packed sets of positions; for names, use "
            "concept_stability(context, attributes=...) or objects=..."
        )
    sets.require_within(len(derivation))
    return Sets(*derivation.derive(sets.offsets, sets.members, budget or Budget()))
