"""What contexts of every arity offer."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts.axis import Axis


class Relation(Protocol):
    @property
    def axes(self) -> tuple[Axis, ...]: ...

    @property
    def shape(self) -> tuple[int, ...]: ...

    @property
    def crosses(self) -> int: ...

    def tuples(self) -> NDArray[np.int32]:
        """The crosses, a row of positions each, in ascending order."""

    def to_array(self) -> NDArray[np.bool_]: ...
