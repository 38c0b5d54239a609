"""Sets of attributes, as bits, that are closed under some rules; and their lectic order."""

from solver_fca.core.bitsets import elements, everything
from solver_fca.runtime.budget import Budget


class RuleSet:
    """Rules by attribute: bit k of `_needing[m]` says that m is in the premise of rule k."""

    def __init__(self, attributes: int) -> None:
        self._needing = [0] * attributes
        self._giving = [0] * attributes
        self._count = 0

    def add(self, premise: int, conclusion: int) -> None:
        for columns, side in (self._needing, premise), (self._giving, conclusion):
            for attribute in elements(side):
                columns[attribute] |= 1 << self._count
        self._count += 1

    def closure(self, attributes: int, forbidden: int = 0) -> int:
        """The least closed superset; or a part of it, as soon as that meets `forbidden`."""
        outside = list(elements(everything(len(self._needing)) & ~attributes))
        while not attributes & forbidden:
            blocked = 0
            for attribute in outside:
                blocked |= self._needing[attribute]
            firing = everything(self._count) ^ blocked
            if not (gained := sum(1 << m for m in outside if self._giving[m] & firing)):
                break
            attributes |= gained
            outside = [m for m in outside if not gained >> m & 1]
        return attributes

    def next_closed(self, attributes: int, budget: Budget) -> int | None:
        """The closed set that follows in lectic order, in which every set follows its subsets."""
        for attribute in reversed(range(len(self._needing))):
            if not attributes >> attribute & 1:
                budget.check()
                earlier = everything(attribute)
                closed = self.closure(attributes & earlier | 1 << attribute, earlier & ~attributes)
                if closed & earlier == attributes & earlier:
                    return closed
        return None
