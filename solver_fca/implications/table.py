"""Implications as columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver_fca.contexts import Axis
from solver_fca.lattice.premises import Rules
from solver_fca.results.listing import Column, Listing, Names, NameSets
from solver_fca.sets import Indices, Sets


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

    def fields(self) -> dict[str, Column]:
        return {
            "premise": NameSets(self.premises, self.attributes),
            "conclusion": Names(self.rules.conclusions, self.attributes),
            "support": self.support,
        }

    def _rows(self) -> Iterator[ProperImplication]:
        return map(ProperImplication, *(column.tolist() for column in self.fields().values()))


@dataclass(frozen=True, eq=False, repr=False)
class BasisTable(Listing[Implication]):
    """Rules whose conclusion is all that the premise implies beyond itself."""

    attributes: Axis
    premises: Sets
    conclusions: Sets
    support: Indices

    def fields(self) -> dict[str, Column]:
        return {
            "premise": NameSets(self.premises, self.attributes),
            "conclusion": NameSets(self.conclusions, self.attributes),
            "support": self.support,
        }

    def _rows(self) -> Iterator[Implication]:
        return map(Implication, *(column.tolist() for column in self.fields().values()))
