"""Which concepts' stability is asked for, and in which sense."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from solver_fca.contexts import AnyContext, Context, dyadic
from solver_fca.contexts.support import Support
from solver_fca.core.sets import Int64s, Sets
from solver_fca.errors import InputError
from solver_fca.lattice.result import ConceptTable
from solver_fca.lattice.selection import Selection, select
from solver_fca.runtime.budget import Budget
from solver_fca.stability.selection import Chosen, Listed, chosen_intent, listed_intents

if TYPE_CHECKING:
    from fractions import Fraction


SAMPLES = 10_000


@dataclass(frozen=True)
class Request:
    """`top` and `at_least` are *cuts* by stability. Each object is kept with chance `keep`.

    Attributes:
        candidates: Concepts that include those asked for, if some have been found already.
        keeps_rivals: Whether rows that bounds cannot rule out are to follow the `top`.
        margin: How far below `min_support` an iceberg is to reach, if that has been chosen.
        delta: Whether Δ is wanted. A method may then add it where that is cheap, with -1 elsewhere.
    """

    context: Context
    intents: Sets | None
    selection: Selection
    top: int | None
    at_least: float | None
    extensional: bool
    keep: float
    exact: bool
    samples: int
    seed: int
    candidates: ConceptTable | None = None
    keeps_rivals: bool = False
    margin: int = 0
    delta: bool = False

    @property
    def min_support(self) -> int:
        return self.selection.min_sizes[0]

    @property
    def has_cuts(self) -> bool:
        return self.top is not None or self.at_least is not None

    @property
    def selects(self) -> bool:
        return self.has_cuts or self.intents is not None or not self.selection.is_everything

    @property
    def wants_all_deltas(self) -> bool:
        """Whether so many are wanted that a whole lattice should note them as it goes."""
        return self.delta and not self.has_cuts and self.intents is None

    @property
    def bits(self) -> float:
        return -math.log1p(-self.keep) / math.log(2) if self.keep != 0.5 else 1.0

    @property
    def q(self) -> "Fraction":
        """The chance that an object is dropped, taken from the digits that the user wrote."""
        from fractions import Fraction

        return 1 - Fraction(str(self.keep))

    def admitted(self, concepts: ConceptTable) -> Int64s:
        """The rows that the selection admits. A cut also leaves out an empty extent."""
        wanted = self.selection.admits(concepts)
        if self.has_cuts:
            sizes = concepts.unordered_intents.sizes if self.extensional else concepts.supports
            wanted &= sizes > 0
        return np.flatnonzero(wanted)


def prepare(
    context: AnyContext,
    budget: Budget,
    top: int | None = None,
    min_log_stability: float | None = None,
    attributes: Chosen = None,
    objects: Chosen = None,
    concepts: Listed | None = None,
    extensional: bool = False,
    robustness: float = 0.5,
    exact: bool = False,
    samples: int | None = None,
    seed: int | None = None,
    min_support: Support = 0,
    min_size: Sequence[Support] | None = None,
    solid: bool = False,
    containing: Chosen = None,
    excluding: Chosen = None,
) -> Request:
    context = dyadic(context, "stability")
    if top is not None and top < 1:
        raise InputError(f"the number of top concepts must be at least 1, not {top}")
    if min_log_stability is not None and not 0 <= min_log_stability < math.inf:
        raise InputError(f"a log-stability is a number from 0 up, not {min_log_stability}")
    if not 1e-6 <= robustness <= 1 - 1e-6:
        raise InputError(f"--robustness is a probability between 0 and 1, not {robustness}")
    samples, seed = SAMPLES if samples is None else samples, seed or 0
    if samples < 1 or seed < 0:
        raise InputError("the number of samples must be positive, and the seed not negative")

    intents = None
    if attributes is not None or objects is not None:
        if concepts is not None:
            raise InputError("give either a list of concepts or the names that generate one")
        if top is not None:
            raise InputError(
                "--attribute and --object choose one concept, so --top does not apply; "
                "--containing ranks all those with an attribute"
            )
        intents = chosen_intent(context, attributes, objects, budget)
    elif concepts is not None:
        intents = listed_intents(context, concepts, budget)
    at_least = None if min_log_stability is None else float(min_log_stability)
    selection = select(context, budget, min_support, min_size, solid, containing, excluding)
    how = extensional, robustness, exact, samples, seed
    return Request(context, intents, selection, top, at_least, *how)
