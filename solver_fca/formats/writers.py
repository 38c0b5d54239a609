"""What the writers share: the ways to make sure that a file reads back equal."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NoReturn

from solver_fca.contexts import AnyContext, Context, dyadic
from solver_fca.core.axis import Axis
from solver_fca.errors import FormatError, InputError
from solver_fca.formats.document import Document, Options, excerpt
from solver_fca.runtime.budget import Budget


def refuse_name(kind: str, name: str) -> NoReturn:
    raise InputError(f"{kind} cannot hold the name {excerpt(name)}; use .json")


def two_axes(context: AnyContext, kind: str) -> Context:
    if len(context.axes) != 2:
        raise InputError(f"{kind} holds two axes, not {len(context.axes)}; use .json")
    return dyadic(context)


def name_lines(names: Axis, kind: str) -> str:
    """A name a line, for a reader that trims lines and skips blank ones."""
    for name in names:
        if name != name.strip() or len(name.splitlines()) != 1 or "\0" in name:
            refuse_name(kind, name)
    return "".join(f"{name}\n" for name in names)


def faithful(
    spellings: Iterable[str], read: Callable[[Document], Context], context: Context, kind: str
) -> str:
    """The first spelling that reads back equal.

    A format without a specification is read by weighing separators, headers and comments, so only
    its reader can tell what a text means.
    """
    for text in spellings:
        with suppress(FormatError):
            if read(Document(kind, text.encode(errors="replace"), Options(), Budget())) == context:
                return text
    raise InputError(
        f"in {kind}, these names would be taken for separators, comments or a header; "
        "use .json, or give --drop-names"
    )
