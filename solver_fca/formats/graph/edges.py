"""A graph as its file states it, which every dialect's reader returns and writer takes."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import AnyContext, Context
from solver_fca.contexts.graphs import adjacency, two_mode, two_sides
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Indices
from solver_fca.errors import InputError
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.writers import two_axes


@dataclass(frozen=True)
class Edges:
    """Edge `k` joins the vertices at positions `sources[k]` and `targets[k]`.

    Attributes:
        is_second: Where the file declares two sets of vertices, whether each is of the second.
    """

    vertices: Sequence[str]
    sources: Indices
    targets: Indices
    directed: bool = False
    weighted: bool = False
    is_second: NDArray[np.bool_] | None = None

    @classmethod
    def of(cls, context: AnyContext) -> Self:
        """The graph whose adjacency plus the diagonal is the context, with each edge once."""
        context = two_axes(context, "a graph file")
        if context.objects != context.attributes:
            raise InputError(
                "a graph file needs the same names, in the same order, as objects and as "
                "attributes; use .json"
            )
        sources, targets = context.tuples().T
        upper = sources < targets
        edges = cls(context.objects, sources[upper], targets[upper])
        if edges.context() != context:
            raise InputError(
                "a graph file needs a symmetric context with a full diagonal; use .json"
            )
        return edges

    def context(self) -> Context:
        if self.is_second is not None:
            return Context(*two_mode(self.vertices, self.is_second, self.sources, self.targets))
        axis = self.vertices if isinstance(self.vertices, Axis) else Axis(self.vertices)
        return Context(axis, axis, adjacency(len(axis), self.sources, self.targets))

    @classmethod
    def between(cls, first: Axis, second: Axis, sources: Indices, targets: Indices) -> Self:
        """The edges from one set of vertices to another, whose positions each count from 0."""
        is_second = np.arange(len(first) + len(second)) >= len(first)
        return cls([*first, *second], sources, targets + len(first), is_second=is_second)

    def pairs(self) -> Iterator[tuple[int, int]]:
        return zip(self.sources.tolist(), self.targets.tolist(), strict=True)


class Declarations:
    """Collects a graph whose nodes have identifiers. An edge may precede its nodes."""

    def __init__(self, document: Document) -> None:
        self.directed = False
        self.weighted = False
        self._document = document
        self.sides: dict[str, str] = {}  # by identifier, where a node declares its set
        self._names: dict[str, str] = {}
        self._ends: list[tuple[str, int]] = []

    def node(self, identifier: str | None, label: str | None, line: int) -> None:
        self._document.budget.advance()
        if identifier is None:
            self._document.fail("the node has no id", line)
        if identifier in self._names:
            self._document.fail(f"a second node has the id {excerpt(identifier)}", line)
        self._names[identifier] = label or identifier

    def edge(self, source: str | None, target: str | None, line: int) -> None:
        self._document.budget.advance()
        if source is None or target is None:
            self._document.fail("the edge lacks a source or a target", line)
        self._ends += (source, line), (target, line)

    def edges(self, groups: Collection[str] = ()) -> Edges:
        """A node among the `groups` only holds others, unless an edge ends at it."""
        unused = set(groups).difference(end for end, _ in self._ends)
        names = {node: name for node, name in self._names.items() if node not in unused}
        positions = {identifier: at for at, identifier in enumerate(names)}
        for end, line in self._ends:
            if end not in positions:
                self._document.fail(f"the edge ends at {excerpt(end)}, which is no node's id", line)
        ends = np.array([positions[end] for end, _ in self._ends], np.int32)
        sides = two_sides(list(map(self.sides.get, names))) if self.sides else None
        sides = None if self._document.options.one_mode else sides
        return Edges([*names.values()], ends[0::2], ends[1::2], self.directed, self.weighted, sides)
