"""Association rules and keys as columns."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_fca.core.axis import Axis
from solver_fca.core.columns import Field, NameSets
from solver_fca.core.listing import Listing
from solver_fca.core.sets import Indices, Sets

Floats = NDArray[np.float64]


class AssociationRule(NamedTuple):
    """Of the `premise_support` objects that have the premise, `support` have the conclusion too.

    Attributes:
        confidence: That share.
        lift: The confidence, over the share of all objects that have the conclusion.
        leverage: The share of all objects that have both sides, less what chance would give.
        conviction: How many times as many exceptions chance would give. It is infinite if there
            are none, and NaN if every object has the conclusion.
    """

    premise: tuple[str, ...]
    conclusion: tuple[str, ...]
    support: int
    premise_support: int
    confidence: float
    lift: float
    leverage: float
    conviction: float


class Key(NamedTuple):
    """Attributes of which none can be left out without gaining objects, and their closure."""

    key: tuple[str, ...]
    intent: tuple[str, ...]
    support: int


@dataclass(frozen=True, eq=False, repr=False)
class RuleTable(Listing[AssociationRule]):
    """Association rules. Each measure of `AssociationRule` is an array here too.

    Attributes:
        objects: How many the context has.
        min_support, min_confidence: The thresholds that were used.
    """

    ROW = AssociationRule
    attributes: Axis
    objects: int
    min_support: int
    min_confidence: Fraction
    premises: Sets
    conclusions: Sets
    support: Indices
    premise_support: Indices
    conclusion_support: Indices

    # Each is one division of exact integers, so that equal values are equal floats.
    @property
    def confidence(self) -> Floats:
        return self.support / self.premise_support

    @property
    def lift(self) -> Floats:
        return self._observed / self._by_chance

    @property
    def leverage(self) -> Floats:
        return (self._observed - self._by_chance) / max(self.objects, 1) ** 2

    @property
    def conviction(self) -> Floats:
        premises = self.premise_support.astype(np.int64)
        with np.errstate(divide="ignore", invalid="ignore"):
            return (premises * self.objects - self._by_chance) / (
                premises * self.objects - self._observed
            )

    @property
    def _observed(self) -> NDArray[np.int64]:
        return self.support.astype(np.int64) * self.objects

    @property
    def _by_chance(self) -> NDArray[np.int64]:
        return self.premise_support.astype(np.int64) * self.conclusion_support

    def with_lift(self, least: Fraction) -> "RuleTable":
        """The rules whose lift is at least this, compared exactly."""
        kept = self.lift > float(least)
        near = np.isclose(self.lift, float(least), rtol=1e-12, atol=0)
        observed, by_chance = (
            column[near].astype(object) for column in (self._observed, self._by_chance)
        )
        kept[near] = observed * least.denominator >= by_chance * least.numerator
        return self.take(kept)

    def fields(self) -> list[Field]:
        return [
            Field("premise", NameSets(self.premises, self.attributes)),
            Field("conclusion", NameSets(self.conclusions, self.attributes)),
            Field("support", self.support),
            Field("premise_support", self.premise_support, is_shown=False),
            Field("confidence", self.confidence, _percentage),
            Field("lift", self.lift, "{:.2f}".format),
            Field("leverage", self.leverage, "{:.4f}".format),
            Field("conviction", self.conviction, lambda value: f"{value:.2f}".replace("nan", "-")),
        ]

    def to_pandas(self) -> Any:
        """A DataFrame with the records' fields, and then four columns as mlxtend has them."""
        frame = super().to_pandas()
        frame["antecedents"] = list(map(frozenset, frame["premise"]))
        frame["consequents"] = list(map(frozenset, frame["conclusion"]))
        frame["antecedent support"] = self.premise_support / max(self.objects, 1)
        frame["consequent support"] = self.conclusion_support / max(self.objects, 1)
        return frame


@dataclass(frozen=True, eq=False, repr=False)
class KeyTable(Listing[Key]):
    """Keys, each with its intent."""

    ROW = Key
    attributes: Axis
    unordered_keys: Sets
    unordered_intents: Sets
    support: Indices

    @cached_property
    def keys(self) -> Sets:
        """Each key, as ascending positions in `attributes`."""
        return self.unordered_keys.normalised()

    @cached_property
    def intents(self) -> Sets:
        """Each key's intent, likewise."""
        return self.unordered_intents.normalised()

    def fields(self) -> list[Field]:
        return [
            Field("key", NameSets(self.keys, self.attributes)),
            Field("intent", NameSets(self.intents, self.attributes)),
            Field("support", self.support),
        ]

    def _bulk(self) -> Indices:
        return self.unordered_intents.sizes.astype(np.int32)


def _percentage(share: float) -> str:
    """Only a rule without exception shows 100%."""
    return "100%" if share == 1 else f"{min(100 * share, 99.9):.1f}%"
