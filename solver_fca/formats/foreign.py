"""Know a file that another reader is for, or that none reads, before it can be misread."""

import re

from solver_fca.errors import FormatError
from solver_fca.formats.document import Document, suffix_of

_TO_CSV = "save it as .csv"
# What is known and not read, and what to do about it.
_ARFF = "Weka's ARFF", f"{_TO_CSV}, and give --scale"
_OAL = "ConExp's object-attribute list", "save it as .cxt or .cex"
_BY_SUFFIX = {
    ".arff": _ARFF,
    ".oal": _OAL,
    ".xls": ("an old Excel workbook", f"{_TO_CSV} or .xlsx"),
    ".ods": ("an OpenDocument spreadsheet", f"{_TO_CSV} or .xlsx"),
    ".parquet": ("Parquet", f"{_TO_CSV}, or use Context.from_dataframe"),
    ".gexf": ("GEXF", "save it as .graphml"),
}
_BY_OPENING = {
    r"(?im)^@relation\b[\s\S]*^@attribute\b": _ARFF,
    r"(?m)^(?:(?:\d+ )++-1 )++-2 *$": (
        "SPMF's format for sequences",
        "keep only the items, a basket a line",
    ),
    r"(?m)^(?:\d+ )++\d+:[\d.]+:[\d.]+(?: [\d.]+)+ *$": (
        "SPMF's format with utilities",
        "keep only the items before each line's first colon",
    ),
}
# How the formats open that have a reader.
_OPENINGS = {
    "cxt": r"\s*B *\n(?:.*\n)?\s*\d+\s*\n\d+\s*\n",
    "cex": r"\s*(?:<\?xml[^>]*>\s*)?<ConceptualSystem",
    "graph": r"(?i)\s*(?:(?:<\?xml[\s\S]*)?<graphml|%%MatrixMarket"
    r"|(?:(?:%|\*network).*\n\s*)*\*vertices +\d)",
    "json": r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:',
    "slf": r"(?i)\s*\[Lattice\]\s*\n",
}
_NO_LINES_OF_NAMES = re.compile(r'\s*(?:<\?xml|```|\[\s*["\x27\[\n])')
_LISTED_OBJECT = re.compile(r"([^:;,\t]*[^\W\d][^:;,\t]*):((?:[^:;]+;)*[^:;]*)")


def refuse_by_suffix(name: str) -> None:
    if known := _BY_SUFFIX.get(suffix_of(name)):
        raise FormatError(_unread(*known), name)


def refuse_by_opening(document: Document, read_as: str) -> None:
    opening = document.opening
    for format, pattern in _OPENINGS.items():
        if format != read_as and re.match(pattern, opening):
            document.fail(f"this is not the format {read_as}; give --read-as {format}", 1)
    for pattern, known in _BY_OPENING.items():
        if re.search(pattern, opening):
            document.fail(_unread(*known))
    if _is_object_list(opening):
        document.fail(_unread(*_OAL))
    if read_as in ("transactions", "tuples") and _NO_LINES_OF_NAMES.match(opening):
        document.fail(f"these are not {read_as}, nor of any format that is read", 1)


def _unread(format: str, remedy: str) -> str:
    return f"this is {format}, which is not read; {remedy}"


def _is_object_list(opening: str) -> bool:
    """Lines such as `owl:flies;hunts`, each with a name of its own, and of several lengths."""
    lines = [_LISTED_OBJECT.fullmatch(line) for line in opening.split("\n")[:-1] if line]
    found = [line for line in lines if line]
    lengths = {line[2].count(";") for line in found}
    return len({line[1] for line in found}) == len(lines) and len(lengths) > 1
