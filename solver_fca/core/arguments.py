"""Check what users pass to the library, by the annotations of the function that they call."""

import inspect
import os
from collections import abc
from collections.abc import Callable, Iterator
from functools import cache, wraps
from itertools import repeat
from types import NoneType, UnionType
from typing import Annotated, Any, ParamSpec, TypeVar, Union, Unpack, get_args, get_origin

import numpy as np

from solver_fca.errors import ArgumentError, suggestion

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_WORDS: dict[Any, str] = {
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "a string",
    NoneType: "None",
    os.PathLike: "a path",
    abc.Callable: "a function",
    abc.Mapping: "a dictionary",
    **dict.fromkeys([abc.Iterable, abc.Collection, abc.Sequence, list, tuple], "a list"),
}
_ADVICE = {
    ("a path", "DataFrame"): "for a DataFrame, use Context.from_dataframe",
    ("a path", "ndarray"): "for an array, use Context.from_array",
    ("a path", "Graph"): "for a graph, use Context.from_graph",
}
_HOW_TO_MAKE_A_CONTEXT = (
    "make one with read(path), example(name), or Context.from_dataframe, from_array, from_rows "
    "or from_graph"
)


def public(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Refuse unknown keywords and values of the wrong type, and pass numpy's numbers as Python's.

    The signature that `help` shows lists each keyword that `**limits` stands for. In such a
    `TypedDict`, `Annotated[int, 1]` shows the default 1, and a plain type the default None.
    """
    signature = inspect.signature(function)
    signature = signature.replace(parameters=list(_spelled_out(signature)))
    name = function.__qualname__.removesuffix(".__init__")

    @wraps(function)
    def checked(*positional: Any, **keywords: Any) -> Result:
        try:
            given = signature.bind(*positional, **keywords)
        except TypeError as error:
            known = list(signature.parameters)
            if unknown := [keyword for keyword in keywords if keyword not in known]:
                advice = suggestion(unknown[0], known) or f"; it takes {', '.join(known)}"
                raise ArgumentError(f"{name} has no argument {unknown[0]!r}{advice}") from None
            raise ArgumentError(f"{name}: {error}") from None
        for label, value in given.arguments.items():
            parameter = signature.parameters[label]
            if parameter.kind is parameter.VAR_POSITIONAL:
                value = tuple(checked_value(each, parameter.annotation, label) for each in value)
            elif parameter.kind is not parameter.VAR_KEYWORD:
                value = checked_value(value, parameter.annotation, label)
            given.arguments[label] = value
        return function(*given.args, **given.kwargs)

    checked.__signature__ = signature  # type: ignore[attr-defined]
    return checked


def checked_value(value: Any, annotation: Any, label: str) -> Any:
    """The value, if it is of the annotated type. `label` names it in the error."""
    choices = _choices(annotation)
    if isinstance(value, np.generic) and choices[0][0] is not object:
        value = value.item()
    for kind, inner in choices:
        if _fits(value, kind):
            return _with_checked_items(value, kind, inner, f"each of {label}")
    wanted = dict.fromkeys(_WORDS.get(kind) or f"a {kind.__name__}" for kind, _ in choices)
    found = type(value).__name__
    if "a Context" in wanted:
        raise ArgumentError(f"expected a context, not {found}; {_HOW_TO_MAKE_A_CONTEXT}")
    shown = repr(value) if isinstance(value, int | float | str | None) else f"of type {found}"
    advice = "".join(f"; {_ADVICE[word, found]}" for word in wanted if (word, found) in _ADVICE)
    raise ArgumentError(f"{label} must be {' or '.join(wanted)}, not {shown:.60}{advice}")


def _spelled_out(signature: inspect.Signature) -> Iterator[inspect.Parameter]:
    for parameter in signature.parameters.values():
        if get_origin(parameter.annotation) is Unpack:
            for name, kind in get_args(parameter.annotation)[0].__annotations__.items():
                kind, default = get_args(kind) if get_origin(kind) is Annotated else (kind, None)
                yield parameter.replace(
                    name=name, kind=parameter.KEYWORD_ONLY, default=default, annotation=kind
                )
        else:
            yield parameter


def _with_checked_items(value: Any, kind: type, inner: tuple[Any, ...], label: str) -> Any:
    if all(item in (Any, object) for item in inner) or hasattr(value, "columns"):
        return value
    if kind is abc.Mapping:
        return {key: checked_value(each, inner[1], label) for key, each in value.items()}
    if kind is tuple and ... not in inner:
        if len(value) != len(inner):
            raise ArgumentError(f"{label} must be {len(inner)} things, not {value!r:.60}")
        return tuple(map(checked_value, value, inner, repeat(label)))
    if kind not in (abc.Iterable, abc.Collection, abc.Sequence):
        return value
    items = [checked_value(each, inner[0], label) for each in value]
    return value if isinstance(value, str) else items


@cache
def _choices(annotation: Any) -> list[tuple[Any, tuple[Any, ...]]]:
    """The classes that an annotation allows, each with what its brackets say."""
    origin = get_origin(annotation)
    if origin in (Union, UnionType):
        return [choice for member in get_args(annotation) for choice in _choices(member)]
    kind = origin or annotation
    if kind in (Any, inspect.Parameter.empty) or not isinstance(kind, type):
        return [(object, ())]
    return [(kind, () if origin is abc.Callable else get_args(annotation))]


def _fits(value: Any, kind: type) -> bool:
    if kind is bool:
        return isinstance(value, int) and value in (0, 1)
    if kind in (int, float):
        return isinstance(value, int | kind) and not isinstance(value, bool)
    if kind is tuple:
        return isinstance(value, tuple | list)
    if kind is abc.Sequence:  # an array is none, by Python's rules
        return _fits(value, abc.Collection) and not isinstance(value, abc.Set | abc.Mapping)
    return isinstance(value, kind) and not (kind in _WORDS and getattr(value, "ndim", 1) == 0)
