"""Implications as columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver_fca.core.axis import Axis
from solver_fca.core.bitsets import elements
from solver_fca.core.columns import Field, Names, NameSets
from solver_fca.core.listing import Listing
from solver_fca.core.sets import Indices, Sets
from solver_fca.implications.request import Rules


class ProperImplication(NamedTuple):
    """Every object with the premise has the conclusion, and `support` objects have the premise."""

    premise: tuple[str, ...]
    conclusion: str
    support: int


class Implication(NamedTuple):
    """The same, with any number of attributes in the conclusion."""

    premise: tuple[str, ...]
    conclusion: tuple[str, ...]
    support: int


@dataclass(frozen=True, eq=False, repr=False)
class ImplicationTable(Listing[ProperImplication]):
    """Rules with one conclusion each."""

    ROW = ProperImplication
    attributes: Axis
    rules: Rules

    @cached_property
    def premises(self) -> Sets:
        """Each premise, as ascending positions in `attributes`."""
        return self.rules.premises.normalised()

    @property
    def conclusions(self) -> Sets:
        """Each conclusion, as a set of one position."""
        return Sets(np.arange(len(self) + 1), self.rules.conclusions)

    @property
    def support(self) -> Indices:
        return self.rules.supports

    def fields(self) -> list[Field]:
        return [
            Field("premise", NameSets(self.premises, self.attributes)),
            Field("conclusion", Names(self.rules.conclusions, self.attributes)),
            Field("support", self.support),
        ]


@dataclass(frozen=True, eq=False, repr=False)
class BasisTable(Listing[Implication]):
    """Rules whose conclusion is all that the premise implies beyond itself."""

    ROW = Implication
    attributes: Axis
    premises: Sets
    conclusions: Sets
    support: Indices

    @classmethod
    def of_bits(cls, attributes: Axis, rules: Sequence[tuple[int, int, int]]) -> "BasisTable":
        """From each rule's premise and conclusion as bits, and its support."""
        premises, conclusions = (Sets.of(elements(rule[side]) for rule in rules) for side in (0, 1))
        return cls(attributes, premises, conclusions, np.array([r[2] for r in rules], np.int32))

    def fields(self) -> list[Field]:
        return [
            Field("premise", NameSets(self.premises, self.attributes)),
            Field("conclusion", NameSets(self.conclusions, self.attributes)),
            Field("support", self.support),
        ]

    def _bulk(self) -> Indices:
        return self.conclusions.sizes.astype(np.int32)
