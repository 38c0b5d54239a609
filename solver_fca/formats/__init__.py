"""Contexts in files. A new format is one module and a row in `FORMATS`.

The module has `read(document)` and `write(context, suffix)`, which yields text or bytes. The suffix
is the target's, such as ".gml", and picks the dialect; it may be any text, or empty.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Unpack

from solver_fca.contexts import AnyContext, context_of
from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.errors import FormatError, InputError, MissingExtraError
from solver_fca.formats import foreign
from solver_fca.formats.document import Document, Options, load, name_of, suffix_of
from solver_fca.formats.files import writing
from solver_fca.runtime.budget import Budget, Limits

__all__ = ["FORMATS", "Format", "format_to_write", "read", "write"]


@dataclass(frozen=True)
class Format:
    description: str
    suffixes: tuple[str, ...]
    module: str
    options: tuple[str, ...] = ("encoding",)

    def read(self, document: Document) -> AnyContext:
        context: AnyContext = import_module(f"{__name__}.{self.module}").read(document)
        return context

    def write(self, context: AnyContext, suffix: str = "") -> Iterator[str | bytes]:
        module = import_module(f"{__name__}.{self.module}")
        pieces: Iterator[str | bytes] = module.write(context, suffix)
        return pieces


_ROWS = "encoding", "axes", "where"
FORMATS = {
    "cxt": Format("Burmeister cross table", (".cxt", ".ctx"), "burmeister"),
    "table": Format(
        "spreadsheet", (".csv", ".tsv", ".xlsx"), "table", (*_ROWS, "header", "scale", "sheet")
    ),
    "transactions": Format(
        "an object a line", (".dat", ".fimi"), "transactions", ("encoding", "header")
    ),
    "graph": Format(
        "vertices and edges",
        (".gml", ".graphml", ".mtx", ".net", ".edges"),
        "graph",
        ("encoding", "header", "one_mode"),
    ),
    "tuples": Format("a tuple a line", (".tuples", ".triples"), "tuples", (*_ROWS, "header")),
    "json": Format("dimensions and tuples", (".json",), "json", _ROWS),
    "cex": Format("ConExp XML", (".cex",), "conexp"),
    "slf": Format("Galicia cross table", (".slf",), "galicia"),
}


@public
def read(
    source: str | os.PathLike[str],
    *,
    read_as: str | None = None,
    encoding: str = "utf-8",
    header: bool | None = None,
    scale: bool | Mapping[str, str] = False,
    sheet: str | None = None,
    axes: Sequence[str | int] | None = None,
    where: Mapping[str | int, object] | None = None,
    one_mode: bool = False,
    **limits: Unpack[Limits],
) -> AnyContext:
    """The context in a file, which may be gzipped. Its `origin` tells how it was read.

    Args:
        source: A path, or "-" for standard input.
        read_as: A name in `FORMATS`. By default the suffix decides.
        encoding: The encoding of the text.
        header: Whether the first line is a header. By default a doubtful one is refused.
        scale: True for a many-valued table, or the scales of some columns as in `scale_rows`.
        sheet: The name of a sheet, for a workbook that has several.
        axes: For a table with a row for each cross, the columns that are the axes, by heading or
            by position from 1. Positions also pick from the axes of tuples and of JSON.
        where: Keep only the rows that have these values, or one of a list, in these columns.
        one_mode: Read a graph that declares two sets of vertices as an ordinary one.
    """
    if read_as is not None and read_as not in FORMATS:
        raise InputError(f"there is no format named {read_as!r}; the choices: {_choices()}")
    budget = Budget(**limits)
    budget.begin("reading")
    data = load(source, budget)
    name = name_of(source)
    foreign.refuse_by_suffix(name)
    read_as = read_as or _format_of(name, "--read-as")
    options = Options(encoding, header, scale or False, sheet, axes, where or None, one_mode)
    document = Document(name, data, options, budget)
    foreign.refuse_by_opening(document, read_as)
    options.allow_only(FORMATS[read_as].options, f"{name}, which is read as {read_as}")
    try:
        context = FORMATS[read_as].read(document)
    except (FormatError, MissingExtraError):
        raise
    except InputError as error:  # from the code that serves DataFrames and graphs too
        document.fail(str(error))
    described = f"{read_as} ({FORMATS[read_as].description})"
    return replace(context, origin={"source": name, "read as": described, **document.facts})


@public
def write(
    context: AnyContext,
    target: str | os.PathLike[str],
    *,
    write_as: str | None = None,
    drop_names: bool = False,
    **limits: Unpack[Limits],
) -> None:
    """Save a context so that it reads back equal. A format that cannot hold it refuses.

    Args:
        target: A path, gzipped if it ends in ".gz", or "-" for standard output. An existing file
            is replaced only by a complete one.
        write_as: A name in `FORMATS`. By default the suffix decides.
        drop_names: Write each element as its position, from 1.
    """
    import gzip

    name = os.fspath(target)
    write_as = format_to_write(name, write_as)
    if drop_names:
        context = _nameless(context, write_as)
    budget = Budget(**limits)
    budget.begin("writing")
    zipped = name.lower().endswith(".gz")
    with (
        writing(target) as file,
        gzip.GzipFile("", "wb", 6, file, mtime=0) if zipped else nullcontext(file) as stream,
    ):
        for piece in FORMATS[write_as].write(context, suffix_of(name)):
            budget.check()
            try:
                stream.write(piece.encode() if isinstance(piece, str) else piece)
            except UnicodeEncodeError as error:
                character = error.object[error.start]
                raise InputError(f"a name holds {character!r}, which UTF-8 cannot store") from None


def format_to_write(target: str, write_as: str | None) -> str:
    """The name of the format that `write` would use."""
    if write_as is not None and write_as not in FORMATS:
        raise InputError(f"cannot write as {write_as!r}; the choices: {_choices()}")
    name = "standard output" if target == "-" else target
    return write_as or _format_of(name, "--write-as")


def _nameless(context: AnyContext, write_as: str) -> AnyContext:
    context = context_of([Axis.numbered(len(axis)) for axis in context.axes], context.tuples())
    if write_as != "transactions":
        return context
    from solver_fca.formats.transactions import in_order_of_appearance

    return in_order_of_appearance(context)


def _format_of(name: str, option: str) -> str:
    for key, format in FORMATS.items():
        if suffix_of(name) in format.suffixes:
            return key
    raise InputError(f"{name}: no suffix tells the format; give {option} with one of {_choices()}")


def _choices() -> str:
    return ", ".join(f"{name} ({' '.join(format.suffixes)})" for name, format in FORMATS.items())
