"""A user's own function, in a form that can go to the process of each run."""

import hashlib
import inspect
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

import cloudpickle

from solver_fca.errors import InputError

Function = Callable[..., Any]


class Own(NamedTuple):
    """`digest` changes with the function's file, so that runs of older code are not reused."""

    name: str
    digest: str
    pickled: bytes

    @classmethod
    def of(cls, given: str | Function) -> "Own":
        """From a function, or from its name as "module:name"."""
        try:
            function = resolve_name(given) if isinstance(given, str) else given
            pickled = code = cloudpickle.dumps(function)
        except Exception as error:  # importing runs the user's code
            raise InputError(f"cannot load {given}: {type(error).__name__}: {error}") from None
        if not callable(function):
            raise InputError(f"{given} is not a function")
        with suppress(OSError, TypeError):  # one typed at a prompt has no file
            code += inspect.getsource(inspect.getmodule(function) or function).encode()
        name = given if isinstance(given, str) else getattr(given, "__name__", "function")
        return cls(name, digest_of(code), pickled)

    @property
    def function(self) -> Function:
        return _loaded(self.pickled)


@cache
def _loaded(pickled: bytes) -> Function:
    function: Function = pickle.loads(pickled)
    return function


def is_own(choice: str | Function) -> bool:
    return not isinstance(choice, str) or ":" in choice


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
