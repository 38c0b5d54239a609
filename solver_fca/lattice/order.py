"""A concept lattice with its order: neighbours, meets and joins."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Unpack

import numpy as np

from solver_fca.contexts import AnyContext, dyadic
from solver_fca.contexts.derivation import closures_of
from solver_fca.core.arguments import public
from solver_fca.core.sets import Sets, checked_positions
from solver_fca.errors import InputError
from solver_fca.lattice.question import CONCEPTS
from solver_fca.lattice.result import Concept, ConceptTable
from solver_fca.lattice.selection import Selecting
from solver_fca.lattice.steps import StepLattice
from solver_fca.runtime.budget import Budget

# A concept, or its row in the lattice's `concepts`.
Reference = Concept | int


@dataclass(frozen=True, eq=False, repr=False)
class Lattice:
    """All the concepts of a context, and which lies directly below which.

    Attributes:
        lower_covers: For each row of `concepts`, the rows of its lower neighbours.

    >>> from solver_fca import Context
    >>> lattice = concept_lattice(Context.from_rows({"owl": "fw", "bat": "fm", "cow": "m"}))
    >>> [concept.extent for concept in lattice.lower_neighbours(lattice.top)]
    [('owl', 'bat'), ('bat', 'cow')]
    >>> lattice.meet(*lattice.lower_neighbours(lattice.top))
    Concept(extent=('bat',), intent=('f', 'm'))
    """

    concepts: ConceptTable
    lower_covers: Sets

    @cached_property
    def upper_covers(self) -> Sets:
        return self.lower_covers.transposed(len(self))

    @property
    def edges(self) -> int:
        """The number of pairs of neighbours."""
        return len(self.lower_covers.members)

    @property
    def top(self) -> Concept:
        return self._only(self.upper_covers, "top")

    @property
    def bottom(self) -> Concept:
        return self._only(self.lower_covers, "bottom")

    def __len__(self) -> int:
        return len(self.concepts)

    def __iter__(self) -> Iterator[Concept]:
        return iter(self.concepts)

    def __getitem__(self, row: int) -> Concept:
        return self.concepts[row]

    @property
    def method(self) -> str:
        """The name of the method that found the concepts."""
        return self.concepts.method

    @public
    def index(self, concept: Reference) -> int:
        """The concept's row in `concepts`."""
        if not isinstance(concept, Concept):
            return int(checked_positions([concept], len(self))[0])
        intent = self.concepts.context.attributes.positions(concept.intent, "attribute")
        row = self._row_of_intent.get(np.array(intent, np.int32).tobytes())
        if row is None:
            raise InputError(f"{concept.intent} is not an intent of this context")
        return row

    @public
    def lower_neighbours(self, concept: Reference) -> ConceptTable:
        return self.concepts.take(np.sort(self.lower_covers[self.index(concept)]).astype(np.int64))

    @public
    def upper_neighbours(self, concept: Reference) -> ConceptTable:
        return self.concepts.take(self.upper_covers[self.index(concept)].astype(np.int64))

    @public
    def meet(self, *concepts: Reference) -> Concept:
        """The greatest concept below them all: that of the objects which they share."""
        return self._generated(set().union(*self._intents(concepts)))

    @public
    def join(self, *concepts: Reference) -> Concept:
        """The least concept above them all: that of the attributes which they share."""
        everything = set(range(len(self.concepts.context.attributes)))
        return self._generated(everything.intersection(*self._intents(concepts)))

    def to_networkx(self) -> Any:
        """A directed graph on the rows, from each concept to its lower neighbours.

        Each node has an `extent` and an `intent`.
        """
        import networkx as nx

        graph = nx.DiGraph()
        graph.add_nodes_from(enumerate(concept._asdict() for concept in self.concepts))
        covers = self.lower_covers
        graph.add_edges_from(zip(covers.owners.tolist(), covers.members.tolist(), strict=True))
        return graph

    def __repr__(self) -> str:
        return f"<Lattice: {len(self):,} concepts, {self.edges:,} edges>"

    @cached_property
    def _row_of_intent(self) -> dict[bytes, int]:
        return {intent.tobytes(): row for row, intent in enumerate(self.concepts.intents)}

    def _intents(self, concepts: Iterable[Reference]) -> list[list[int]]:
        return [self.concepts.intents[self.index(concept)].tolist() for concept in concepts]

    def _generated(self, attributes: set[int]) -> Concept:
        closure = closures_of(self.concepts.context, Sets.of([attributes]), Budget())[0]
        if (row := self._row_of_intent.get(closure.tobytes())) is None:
            raise InputError("that concept is not among those selected")
        return self.concepts[row]

    def _only(self, covers: Sets, end: str) -> Concept:
        if len(rows := np.flatnonzero(covers.sizes == 0)) != 1:
            raise InputError(f"the selected concepts have no {end}")
        return self.concepts[int(rows[0])]


@public
def concept_lattice(context: AnyContext, **options: Unpack[Selecting]) -> Lattice:
    """The concepts and their cover relation. They must fit in the memory limit.

    It takes the selections of `concepts`. With a `min_support` it is the iceberg lattice, which may
    lack a bottom and some meets.
    """
    selection, budget = CONCEPTS.pose(dyadic(context, "a lattice"), **options)
    lattice = StepLattice(
        selection._replace(min_sizes=(selection.min_sizes[0], 0)).miner(
            None if selection.is_everything else False
        ),
        budget,
    )
    concepts, covers = replace(lattice.concepts, method="cbo"), lattice.lower_covers(budget)
    if selection.min_sizes[1]:  # all that lies below a long enough intent is long enough too
        kept = selection.admits(concepts)
        concepts, covers = concepts.take(kept), covers.take(kept)
        covers = Sets(covers.offsets, (np.cumsum(kept, dtype=np.int32) - 1)[covers.members])
    return Lattice(concepts, covers)
