"""The output formats, by their `--format` names."""

from pathlib import PurePath

from solver_fca.errors import InputError
from solver_fca.formats.results.csv import CsvWriter
from solver_fca.formats.results.jsonl import JsonlWriter
from solver_fca.formats.results.table import TableWriter
from solver_fca.formats.results.writer import Writer

WRITERS: dict[str, type[Writer]] = {"table": TableWriter, "csv": CsvWriter, "jsonl": JsonlWriter}

# Whoever names such a file expects something that a table of text is not.
_UNWRITTEN_SUFFIXES = (".gz", ".zip", ".tsv", ".xls", ".xlsx", ".parquet")


def format_for(target: str) -> str:
    """The format that a file's suffix asks for; the table where it asks for none.

    >>> format_for("stable.CSV"), format_for("-")
    ('csv', 'table')
    """
    suffix = PurePath(target).suffix.lower()
    if suffix in _UNWRITTEN_SUFFIXES:
        raise InputError(f"results are not written as {suffix}; name a .csv, .jsonl or .txt file")
    return next((name for name, writer in WRITERS.items() if suffix in writer.suffixes), "table")
