"""Exact, cross-checked counting for Formal Concept Analysis.

>>> import solver_fca as fca
>>> fca.count_concepts(fca.example("karate"))
136
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

__version__ = "0.2.0"

if TYPE_CHECKING:
    from solver_fca.api import *  # noqa: F403
else:
    # The command imports this package too, and should pay only for the question that it is asked.
    def __getattr__(name: str) -> Any:
        if name != "__all__" and (name.startswith("_") or find_spec(f"{__name__}.{name}")):
            raise AttributeError(name)  # a submodule, which the import system goes on to load
        api = import_module("solver_fca.api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
