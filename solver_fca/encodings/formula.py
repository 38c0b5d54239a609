"""The one type that every encoder makes and every solver takes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple


class Meaning(NamedTuple):
    """What a variable says: that the element at `position`, called `name`, is in a `role`."""

    role: str
    position: int = -1
    name: str = ""


GATE = Meaning("gate")


@dataclass
class Formula:
    """A formula in conjunctive normal form, over the variables 1, 2, ...; -v is "not v".

    Attributes:
        description: What one model stands for.
        meanings: Variable v means `meanings[v - 1]`.
        counted: The variables that models are projected onto, or None for all of them.
        twins: A variable with k twins stands for "any of k", so it weighs 2^k - 1 when true.
        objective: The variables of which a minimum solution has fewest true.

    >>> formula = Formula("a pair of which at least one is chosen")
    >>> a, b = formula.variables("chosen", ["a", "b"])
    >>> formula.require([a, b])
    >>> formula.clauses
    [[1, 2]]
    """

    description: str
    meanings: list[Meaning] = field(default_factory=list)
    clauses: list[list[int]] = field(default_factory=list)
    counted: list[int] | None = None
    twins: dict[int, int] = field(default_factory=dict)
    objective: list[int] = field(default_factory=list)

    @property
    def size(self) -> int:
        """The number of variables."""
        return len(self.meanings)

    @property
    def projection(self) -> Sequence[int]:
        return range(1, self.size + 1) if self.counted is None else self.counted

    def variable(self, meaning: Meaning = GATE) -> int:
        self.meanings.append(meaning)
        return self.size

    def variables(
        self, role: str, names: Sequence[str], positions: Iterable[int] | None = None
    ) -> list[int]:
        """A new variable for each of the names, or for those at `positions`."""
        positions = range(len(names)) if positions is None else positions
        return [self.variable(Meaning(role, at, names[at])) for at in positions]

    def require(self, literals: Iterable[int]) -> None:
        """Add the clause that one of the literals holds."""
        if clause := list(literals):
            self.clauses.append(clause)
        else:  # several solvers mishandle an empty clause, and none a plain contradiction
            absurd = self.variable()
            self.clauses += [absurd], [-absurd]

    def define(self, literal: int, any_of: Sequence[int]) -> None:
        """Make `literal` hold exactly when one of the others does."""
        self.clauses.append([-literal, *any_of])
        self.clauses += ([literal, -other] for other in any_of)

    def any_of(self, literals: Sequence[int]) -> int:
        """A literal for the disjunction. Gates are full equivalences, so they add no models."""
        if len(literals) == 1:
            return literals[0]
        gate = self.variable()
        self.define(gate, literals)
        return gate

    def all_of(self, literals: Sequence[int]) -> int:
        return -self.any_of([-literal for literal in literals])

    def more_than(self, count: int, literals: Sequence[int]) -> int:
        """A sequential counter of full gates: about `count` of them for each literal."""
        if count == 0 or count >= len(literals):
            return self.any_of(literals if count == 0 else [])
        reached: list[int] = []  # reached[k]: more than k of the literals so far hold
        for literal in literals:
            carried = [literal, *(self.all_of([literal, gate]) for gate in reached[:count])]
            reached = [self.any_of([gate, *reached[k : k + 1]]) for k, gate in enumerate(carried)]
        return reached[count]

    def require_at_least(self, count: int, literals: Sequence[int]) -> None:
        if count:
            self.require(literals if count == 1 else [self.more_than(count - 1, literals)])

    def chosen(self, model: Iterable[int], role: str) -> list[int]:
        """The positions of the elements that a model's true variables put in `role`."""
        meanings = (self.meanings[variable - 1] for variable in model)
        return sorted(meaning.position for meaning in meanings if meaning.role == role)

    def unweighted(self) -> "Formula":
        """The same count without weights: each group of twins gets its own variables back."""
        counted = None if self.counted is None else list(self.counted)
        plain = replace(
            self,
            meanings=list(self.meanings),
            clauses=list(self.clauses),
            counted=counted,
            twins={},
        )
        for variable, count in self.twins.items():
            twins = [plain.variable(Meaning("twin")) for _ in range(count)]
            plain.define(variable, twins)
            if counted is not None and variable in counted:
                counted += twins
        return plain
