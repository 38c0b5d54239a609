"""A graph's communities and maximal cliques as columns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.core.columns import Field, Names, NameSets, Nullable
from solver_fca.core.integer_column import Integers
from solver_fca.core.listing import Listing
from solver_fca.core.sets import Indices, Sets
from solver_fca.kernels.stability.fractions import round_fractions

if TYPE_CHECKING:
    from fractions import Fraction

# In the order of the listing.
KINDS = Axis(["community", "isolated", "unassigned", "bridge", "pendant", "clique"])


@dataclass(frozen=True)
class VertexGroup:
    """A set of vertices. The figures are exact for a maximal clique, and None for other kinds."""

    kind: str
    vertices: tuple[str, ...]
    size: int
    generators: int | None = field(repr=False)
    stability: float | None
    log_stability: float | None = field(repr=False)

    @property
    def fraction(self) -> "Fraction | None":
        from fractions import Fraction

        return None if self.generators is None else Fraction(self.generators, 1 << self.size)


@dataclass(frozen=True, eq=False, repr=False)
class CommunityTable(Listing[VertexGroup]):
    """Groups of vertices of all the `KINDS`. Each property is the table of some of them."""

    _kinds: Indices
    _groups: Sets
    _counts: Integers  # 0 for what is no clique: a clique always generates itself
    _vertices: Axis

    @public
    def of_kind(self, *kinds: str) -> "CommunityTable":
        return self.take(np.flatnonzero(np.isin(self._kinds, KINDS.positions(kinds, "kind"))))

    @property
    def communities(self) -> "CommunityTable":
        """The merged communities, then the isolated cliques."""
        return self.of_kind("community", "isolated")

    @property
    def cliques(self) -> "CommunityTable":
        """Every maximal clique, whatever its kind."""
        return self.of_kind("isolated", "bridge", "pendant", "clique")

    @property
    def isolated(self) -> "CommunityTable":
        """The cliques that are whole connected components, if need be once the bridges are cut."""
        return self.of_kind("isolated")

    @property
    def bridges(self) -> "CommunityTable":
        """The edges in no triangle whose ends both have other neighbours."""
        return self.of_kind("bridge")

    @property
    def pendants(self) -> "CommunityTable":
        """The edges of which just one end has no other neighbour."""
        return self.of_kind("pendant")

    @property
    def unassigned(self) -> "CommunityTable":
        """The vertices in no community, one a row."""
        return self.of_kind("unassigned")

    def fields(self) -> list[Field]:
        sizes = self._groups.sizes.astype(np.int32)
        is_clique = ~np.isin(self._kinds, KINDS.positions(["community", "unassigned"], "kind"))
        stability, logs = np.empty(len(self)), np.empty(len(self))
        round_fractions(
            self._counts.offsets, self._counts.limbs, sizes * is_clique, stability, logs
        )
        return [
            Field("kind", Names(self._kinds, KINDS)),
            Field("vertices", NameSets(self._groups, self._vertices)),
            Field("size", sizes),
            Field("generators", Nullable(self._counts, is_clique)),
            Field("stability", Nullable(stability, is_clique)),
            Field("log_stability", Nullable(logs, is_clique)),
        ]

    def _rows(self) -> Iterator[VertexGroup]:
        return map(VertexGroup, *(field.column.tolist() for field in self.fields()))
