"""A question's table of methods. It feeds `--method`, help, cross-checks, tests and benchmarks."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib import import_module
from typing import Any

from solver_fca.errors import InputError

AUTO = "auto"


class Method:
    """A way to answer a question: the function at "module:name", with some arguments fixed.

    The module is imported on the first call, so a table costs nothing at start-up.
    """

    def __init__(self, description: str, target: str, **arguments: Any) -> None:
        self.description = description
        self._target = target
        self._arguments = arguments

    def function(self) -> Callable[..., Any]:
        module, name = self._target.split(":")
        return partial(getattr(import_module(f"solver_fca.{module}"), name), **self._arguments)


class Methods(Mapping[str, Method]):
    """The methods by name. "auto" is not among them: it stands for one, so it can check none.

    `default` is the name of that one, or the "module:name" of a function that chooses it.
    """

    def __init__(self, default: str, methods: dict[str, Method]) -> None:
        self._default = default
        self._methods = methods

    def __getitem__(self, name: str) -> Method:
        return self._methods[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._methods)

    def __len__(self) -> int:
        return len(self._methods)

    def function(self, name: str) -> Callable[..., Any]:
        if name != AUTO and name not in self:
            choices = ", ".join([AUTO, *self])
            raise InputError(f"the method {name!r} does not apply here; the choices: {choices}")
        name = self._default if name == AUTO else name
        return (self[name] if name in self else Method(AUTO, name)).function()


def model_counters(target: str) -> dict[str, Method]:
    """The rows for a function that counts the models of an encoding with a given `solver`."""
    return {
        "sat": Method("PySAT, by disjoint cubes", target, solver="sat"),
        "bdd": Method("a pyeda decision diagram", target, solver="bdd"),
        "ganak": Method("the Ganak model counter", target, solver="ganak"),
    }


def optimisers(target: str) -> dict[str, Method]:
    """The rows for a function that minimises an encoding's objective with a given `solver`."""
    return {
        "ilp": Method("an integer program, by HiGHS", target, solver="ilp"),
        "maxsat": Method("core-guided MaxSAT, by PySAT's RC2", target, solver="maxsat"),
    }
