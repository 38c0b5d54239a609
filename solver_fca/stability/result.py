"""Stabilities as columns."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of
from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.core.columns import Field, Intervals, Names, Nullable
from solver_fca.core.integer_column import Integers
from solver_fca.core.listing import Listing
from solver_fca.core.sets import Indices, Int64s, Sets
from solver_fca.core.text_table import LONGEST_COUNT, decimals
from solver_fca.kernels.stability.fractions import Ranking, round_fractions
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget, Limits
from solver_fca.runtime.threads import in_parallel

if TYPE_CHECKING:
    from fractions import Fraction

Floats = NDArray[np.float64]

_ROWS_PER_TASK = 1 << 15
_ROWS_ROUNDED_AT_ONCE = 1 << 17


class Outcome(IntEnum):
    EXACT = 0
    BOUNDED = 1  # within certified bounds
    TIED = 2  # its bounds overlap another row's, so their order is open
    ESTIMATED = 3  # by sampling
    ROUNDED = 4  # computed in floating point


_OUTCOMES = Axis(outcome.name.lower() for outcome in Outcome)


class Uncertainty(NamedTuple):
    """The further columns of a table in which not every row has its number of generators.

    `intervals` holds certified bounds on log-stability or, for estimates, a confidence interval
    for stability; NaN for exact rows. `ranks` orders the rows; without them, the floats do, and
    ties are marked only then.
    """

    outcomes: Indices
    is_counted: NDArray[np.bool_]
    intervals: Floats
    ranks: Int64s | None


@dataclass(frozen=True)
class ConceptStability:
    """One concept's stability. `generators` and `fraction` are exact, or None if not known.

    Attributes:
        outcome: "exact", "bounded", "tied", "estimated" or "rounded".
        delta: The fewest objects that gaining an attribute loses, if that was asked for.
        target_share, target_lift, separation, probability, lift: Likewise.
    """

    intent: tuple[str, ...]
    support: int
    generators: int | None = field(repr=False)  # may have more digits than Python will print
    stability: float
    log_stability: float
    _size: int = field(repr=False)
    _context: Context = field(repr=False, compare=False)
    outcome: str = "exact"
    log_stability_bounds: tuple[float, float] | None = field(default=None, repr=False)
    confidence_interval: tuple[float, float] | None = field(default=None, repr=False)
    delta: int | None = field(default=None, repr=False)
    target_share: float | None = field(default=None, repr=False)
    target_lift: float | None = field(default=None, repr=False)
    separation: float | None = field(default=None, repr=False)
    probability: float | None = field(default=None, repr=False)
    lift: float | None = field(default=None, repr=False)

    @property
    def fraction(self) -> "Fraction | None":
        from fractions import Fraction

        return None if self.generators is None else Fraction(self.generators, 1 << self._size)

    @property
    def extent(self) -> tuple[str, ...]:
        intent = Sets.of([self._context.attributes.positions(self.intent, "attribute")])
        return self._context.objects.names(extents_of(self._context, intent)[0].tolist())


@dataclass(frozen=True, eq=False, repr=False)
class StabilityTable(Listing[ConceptStability]):
    """Concepts with their stabilities.

    Attributes:
        stability: The share of the extent's subsets (if `extensional`, the intent's) that generate.
        log_stability: -log2(1 - stability), which still differs where stabilities round to 1.0.
            For a row that is only bounded, the middle of its bounds.
        uncertainty: None if every row has its exact number of generators.
        delta: Each concept's Δ if that was asked for, with 0 where nothing can be gained.
        measures: By name, those of a target and the indices that were asked for; NaN if undefined.
    """

    concepts: ConceptTable
    _counts: Integers
    stability: Floats
    log_stability: Floats
    extensional: bool
    uncertainty: Uncertainty | None = None
    lists_extents: bool = False
    lists_estimates: bool = False
    can_be_counted: bool = True
    delta: Int64s | None = None
    measures: dict[str, Floats] = field(default_factory=dict)

    @classmethod
    def of(
        cls, concepts: ConceptTable, counts: Integers, extensional: bool, budget: Budget
    ) -> "StabilityTable":
        stability, logs = np.empty(len(concepts)), np.empty(len(concepts))
        table = cls(concepts, counts, stability, logs, extensional)
        sizes = table._sizes

        def fill(start: int, _: Budget) -> None:
            rows = slice(start, start + _ROWS_ROUNDED_AT_ONCE)
            round_fractions(
                counts.offsets[start:], counts.limbs, sizes[rows], stability[rows], logs[rows]
            )

        in_parallel(fill, range(0, len(concepts), _ROWS_ROUNDED_AT_ONCE), budget)
        return table

    @classmethod
    def of_floats(
        cls,
        concepts: ConceptTable,
        stability: Floats,
        logs: Floats,
        extensional: bool,
        outcome: Outcome,
        intervals: Floats,
    ) -> "StabilityTable":
        """A table with no counts, which is ranked by its floats."""
        size = len(concepts)
        nothing = Integers(np.arange(size + 1), np.zeros(size, np.uint64))
        known = Uncertainty(
            np.full(size, outcome, np.int32), np.zeros(size, np.bool_), intervals, None
        )
        return cls(
            concepts,
            nothing,
            stability,
            logs,
            extensional,
            known,
            lists_estimates=outcome is Outcome.ESTIMATED,
        )

    @property
    def support(self) -> Indices:
        return self.concepts.supports

    @property
    def generators(self) -> Integers | Nullable:
        """The exact counts. Indexing and `tolist` give None where a count is not known."""
        if self.uncertainty:
            return Nullable(self._counts, self.uncertainty.is_counted)
        return self._counts

    @property
    def _sizes(self) -> Indices:
        """The size of the set whose subsets were counted."""
        if self.extensional:
            return self.concepts.unordered_intents.sizes.astype(np.int32)
        return self.support

    @public
    def ranked(self, **limits: Unpack[Limits]) -> "StabilityTable":
        """Most stable first, compared exactly.

        Ties go to the larger support, then to the intent that comes first when intents are
        compared like words, with the attributes in the order of the input.
        """
        budget = Budget(**limits)
        if not self.uncertainty:
            return self.take(self._order(budget))
        if self.uncertainty.ranks is not None:
            return self.take(np.argsort(self.uncertainty.ranks))
        if self.rows_that_are(Outcome.BOUNDED).any():
            table = self.take(self._order(budget))
            assert table.uncertainty
            return table.with_ties(_overlap(*table.uncertainty.intervals.T))
        # The last bits are noise, which should not overrule the rule for ties.
        mantissas, exponents = np.frexp(self.log_stability)
        rounded = replace(self, log_stability=np.ldexp(mantissas.round(11), exponents))
        return self.take(rounded._order(budget))

    def with_ties(self, is_tied: NDArray[np.bool_]) -> "StabilityTable":
        """A table without counts, with these rows marked as of uncertain place."""
        assert self.uncertainty
        outcomes = np.where(is_tied, np.int32(Outcome.TIED), self.uncertainty.outcomes)
        return replace(self, uncertainty=self.uncertainty._replace(outcomes=outcomes))

    def rows_that_are(self, outcome: Outcome) -> NDArray[np.bool_]:
        outcomes = self.uncertainty.outcomes if self.uncertainty else np.zeros(len(self))
        return np.asarray(outcomes == outcome)

    def caveat(self) -> str | None:
        """What a reader must know if some rows are only bounded, or their place is in doubt."""
        if not self.uncertainty:
            return None
        bounded = 0 if self.lists_estimates else (~np.isnan(self.uncertainty.intervals[:, 0])).sum()
        tied = self.rows_that_are(Outcome.TIED).sum()
        facts = {
            f"{bounded:,} of {len(self):,} rows have certified bounds in place of counts": bounded,
            f"the place of {tied:,} marked 'tied' is not certain": tied,
        }
        said = ", and ".join(fact for fact, rows in facts.items() if rows)
        remedy = (
            "insists on counts" if self.can_be_counted else "is not for --robustness or monte-carlo"
        )
        return f"{said}; --exact {remedy}" if said else None

    def _order(self, budget: Budget) -> Int64s:
        budget.begin("ranking concepts")
        # Floats order all but near ties. Those are settled in pieces, of whose intents alone the
        # members need be written out.
        rough, sizes = np.argsort(-self.log_stability), self._sizes
        logs = self.log_stability[rough]
        gaps = np.flatnonzero(logs[1:] < logs[:-1] * (1 - 1e-12)) + 1
        cuts = gaps[np.flatnonzero(np.diff(gaps // _ROWS_PER_TASK, prepend=0))]

        def settle(rows: Int64s, budget: Budget) -> Int64s:
            rows = np.sort(rows)
            intents = self.concepts.unordered_intents.take(rows).normalised()
            ranking = Ranking(rows, self._counts, sizes, self.log_stability, self.support, intents)
            return np.asarray(rows[ranking.order(budget)])

        return np.concatenate(in_parallel(settle, np.split(rough, cuts), budget))

    def _bulk(self) -> Indices:
        return self.concepts._bulk()

    def fields(self) -> list[Field]:
        extents = [Field("extent", self.concepts.extent_names())] if self.lists_extents else []
        return self._figures() + extents

    def _figures(self) -> list[Field]:
        # The float is 1.0 for thousands of concepts; only the logarithm knows which are 1.
        shown = np.where(np.isinf(self.log_stability), np.inf, self.stability)
        rough = _estimate if self.lists_estimates else None
        fields = [
            Field("intent", self.concepts.intent_names()),
            Field("support", self.support),
            Field("generators", self.generators, is_shown=self._has_short_counts()),
            Field(
                "stability",
                self.stability,
                rough or _share,
                None if rough else shown,
                bool(
                    rough
                    or not len(self)
                    or self.stability.min() <= 0.999999
                    or np.isinf(shown).all()
                ),
            ),
            Field("log_stability", self.log_stability, rough),
        ]
        if self.uncertainty:
            ends = self.uncertainty.intervals
            name, spell = (
                ("confidence_interval", _outwards)
                if rough
                else ("log_stability_bounds", _half_width)
            )
            fields.append(
                Field(
                    name,
                    Nullable(Intervals(ends), ~np.isnan(ends[:, 0])),
                    spell,
                    is_shown=bool(rough or (ends[:, 1] > ends[:, 0] + 1e-6).any()),
                )
            )
            fields.append(Field("outcome", Names(self.uncertainty.outcomes, _OUTCOMES), str))
        if self.delta is not None:
            fields.append(Field("delta", Nullable(self.delta, self.delta > 0)))
        return fields + [Field(name, column, _measure) for name, column in self.measures.items()]

    def _has_short_counts(self) -> bool:
        """Whether a table can show them all in full. A count has no more bits than the support."""
        is_counted = not self.uncertainty or self.uncertainty.is_counted.any()
        return bool(is_counted and self._sizes.max(initial=0) < math.log2(LONGEST_COUNT))

    def _rows(self) -> Iterator[ConceptStability]:
        known = ConceptStability.__annotations__
        columns = {one.name: one.column.tolist() for one in self._figures() if one.name in known}
        for size, *cells in zip(self._sizes.tolist(), *columns.values(), strict=True):
            row = dict(zip(columns, cells, strict=True))
            yield ConceptStability(**row, _size=size, _context=self.concepts.context)


def _overlap(lows: Floats, highs: Floats) -> NDArray[np.bool_]:
    """For bounds in descending order: which of them meet an earlier or a later one's."""
    is_open = np.minimum.accumulate(lows)[:-1] <= highs[1:]
    reaches_down = lows[:-1] <= np.maximum.accumulate(highs[::-1])[::-1][1:]
    return np.asarray(np.append(reaches_down, False) | np.insert(is_open, 0, False))


def _share(value: float) -> str:
    """Six decimals, but never a rounded 0 or 1. Infinity stands for exactly 1."""
    if value == math.inf:
        return "1"
    if value == 0:  # too small for a float
        return "<1e-323"
    return ">0.999999" if value > 0.999999 else decimals(value)


def _measure(value: float) -> str:
    return (
        "-" if math.isnan(value) else f"{value:.3g}" if not 0.01 <= value < 1e4 else f"{value:.3f}"
    )


def _estimate(value: float) -> str:
    return "-" if value == math.inf else f"≈{value:.4f}"


def _half_width(ends: tuple[float, float]) -> str:
    return f"±{(ends[1] - ends[0]) / 2 if ends[0] < ends[1] else 0:.0e}"


def _outwards(ends: tuple[float, float]) -> str:
    return f"{np.floor(ends[0] * 1e4) / 1e4:.4f} to {np.ceil(ends[1] * 1e4) / 1e4:.4f}"
