"""Contexts in files. A new format is one module with a `read` function, and a row in `FORMATS`."""

import os
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Unpack

from solver_fca.budget import Budget, Limits
from solver_fca.contexts import Context
from solver_fca.errors import InputError
from solver_fca.formats.document import Document, Options, load, name_of, suffix_of

__all__ = ["FORMATS", "Format", "read"]


@dataclass(frozen=True)
class Format:
    description: str
    suffixes: tuple[str, ...]
    module: str

    def read(self, document: Document) -> Context:
        context: Context = import_module(f"{__name__}.{self.module}").read(document)
        return context


FORMATS = {
    "cxt": Format("Burmeister cross table", (".cxt", ".ctx"), "burmeister"),
    "transactions": Format("FIMI, an object a line", (".dat", ".fimi"), "transactions"),
    "graph": Format(
        "undirected adjacency plus the diagonal", (".gml", ".graphml", ".mtx", ".edges"), "graph"
    ),
}


def read(
    source: str | os.PathLike[str],
    *,
    read_as: str | None = None,
    encoding: str = "utf-8",
    **limits: Unpack[Limits],
) -> Context:
    """The context in a file, which may be gzipped. Its `origin` tells how it was read.

    Args:
        source: A path, or "-" for standard input.
        read_as: A name in `FORMATS`. By default the suffix decides.
        encoding: The encoding of the text.
    """
    if read_as is not None and read_as not in FORMATS:
        raise InputError(f"there is no format named {read_as!r}; the choices: {_choices()}")
    budget = Budget(**limits)
    budget.begin("reading")
    data = load(source, budget)
    name = name_of(source)
    read_as = read_as or _format_of(name)
    document = Document(name, data, Options(encoding), budget)
    context = FORMATS[read_as].read(document)
    described = f"{read_as} ({FORMATS[read_as].description})"
    return replace(context, origin={"source": name, "read as": described, **document.facts})


def _format_of(name: str) -> str:
    for read_as, format in FORMATS.items():
        if suffix_of(name) in format.suffixes:
            return read_as
    raise InputError(f"{name}: no suffix tells the format; give --read-as with one of {_choices()}")


def _choices() -> str:
    return ", ".join(f"{name} ({' '.join(format.suffixes)})" for name, format in FORMATS.items())
