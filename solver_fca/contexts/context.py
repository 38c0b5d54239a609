"""The formal context (G, M, I)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import baskets, reduction
from solver_fca.contexts.arrays import axis_of, boolean_array, sparse_rows
from solver_fca.contexts.graphs import adjacency, two_mode, two_sides
from solver_fca.contexts.polyadic import PolyadicContext
from solver_fca.contexts.preview import cross_table, text_table
from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.core.display import html_table
from solver_fca.core.sets import Sets
from solver_fca.errors import ArgumentError, InputError, MissingAttributeError
from solver_fca.kernels.common import incidence
from solver_fca.runtime import extras
from solver_fca.runtime.budget import Budget, Limits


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
        from solver_fca.contexts import dataframes

        if axes is None:
            return Context(*dataframes.rows_of(frame, scale, where or {}, Budget(**limits)))
        if scale:
            raise InputError("with axes, each row is one cross, so nothing is scaled")
        names, tuples, facts = dataframes.crosses_of(frame, axes, where or {})
        return replace(context_of(names, tuples), origin=facts)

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

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.objects, self.attributes, self.rows, self.origin)

    @public
    def extension(self, attributes: Iterable[object]) -> tuple[str, ...]:
        """The objects that have all of these attributes: B′.

        >>> Context.from_rows({"owl": ["flies", "hunts"], "hen": ["flies"]}).extension(["hunts"])
        ('owl',)
        """
        chosen = Sets.of([self.attributes.positions(attributes, "attribute")])
        return self.objects.names(self.columns.intersections(chosen, len(self.objects))[0].tolist())

    @public
    def intension(self, objects: Iterable[object]) -> tuple[str, ...]:
        """The attributes that all of these objects have: A′."""
        chosen = Sets.of([self.objects.positions(objects, "object")])
        shared = self.rows.intersections(chosen, len(self.attributes))
        return self.attributes.names(shared[0].tolist())

    @public
    def closure(self, attributes: Iterable[object]) -> tuple[str, ...]:
        """These attributes and all that they imply: B″, the intent that they generate."""
        return self.intension(self.extension(attributes))

    @public
    def subcontext(
        self, objects: Iterable[object] | None = None, attributes: Iterable[object] | None = None
    ) -> "Context":
        """Only the named objects and attributes, in their present order; None keeps them all."""
        rows, columns = (
            range(len(axis)) if names is None else axis.positions(names, kind)
            for axis, names, kind in zip(
                self.axes, (objects, attributes), ("object", "attribute"), strict=True
            )
        )
        return self._part(rows, columns)

    def clarify(self) -> "Context":
        """Only the first of equal rows, and of equal columns. Stabilities change."""
        return self._part(reduction.firsts(self.rows), reduction.firsts(self.columns))

    @public
    def reduce(self, **limits: Unpack[Limits]) -> "Context":
        """The smallest context with the same lattice. Stabilities change."""
        clarified, budget = self.clarify(), Budget(**limits)
        rows, columns = clarified.rows, clarified.columns
        return clarified._part(
            reduction.irreducible(rows, columns, budget),
            reduction.irreducible(columns, rows, budget),
        )

    def _part(self, rows: Sequence[int], columns: Sequence[int]) -> "Context":
        kept = self.rows.take(rows).transposed(len(self.attributes)).take(columns)
        return Context(
            self.objects.part(rows), self.attributes.part(columns), kept.transposed(len(rows))
        )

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
        extras.require("pandas")
        import pandas as pd

        return pd.DataFrame(self.to_array(), list(self.objects), list(self.attributes))

    if not TYPE_CHECKING:  # which would take any attribute for granted

        def __getattr__(self, name: str) -> NoReturn:
            advice = f"; use {name[:-2]}sion(names), or concepts(context) for all of them"
            advice *= name in ("extents", "intents")
            raise MissingAttributeError(f"a Context has no attribute {name!r}{advice}")

    def __repr__(self) -> str:
        objects, attributes = self.shape
        return (
            f"<Context: {objects:,} objects, {attributes:,} attributes, {self.crosses:,} crosses>"
        )

    def __str__(self) -> str:
        return f"{self!r}\n{text_table(cross_table(*self.axes, self.rows))}"

    def _repr_html_(self) -> str:
        header, *rows = cross_table(*self.axes, self.rows)
        return html_table(repr(self)[1:-1], header, rows)


# Both kinds have `axes`, `shape`, `crosses`, `density`, `origin`, `tuples()` and `to_array()`.
AnyContext = Context | PolyadicContext


def context_of(axes: Sequence[Axis], tuples: NDArray[np.int32]) -> AnyContext:
    """The context with these rows of positions, which may repeat: an ordinary one for two axes."""
    if len(axes) != 2:
        return PolyadicContext(tuple(axes), tuples)
    owners, members = np.reshape(tuples, (-1, 2)).T
    return Context(axes[0], axes[1], Sets.of_pairs(owners, members, len(axes[0])))


def dyadic(context: AnyContext, question: str = "this") -> Context:
    """The context as an ordinary one, or an error that says which `question` needs two axes."""
    if isinstance(context, Context):
        return context
    if len(context.axes) != 2:
        raise InputError(
            f"{question} needs a context with two axes, but it has {len(context.axes)}; "
            "--axis picks two of them"
        )
    objects, attributes = context.axes
    owners, members = context.tuples().T
    return Context(
        objects, attributes, Sets.of_pairs(owners, members, len(objects)), context.origin
    )
