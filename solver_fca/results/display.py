"""Results in notebooks: as DataFrames, and as previews that stay short."""

from typing import TYPE_CHECKING, Any

import numpy as np

from solver_fca import extras
from solver_fca.contexts.preview import html_table
from solver_fca.results.table import TableWriter
from solver_fca.results.writer import flattened

if TYPE_CHECKING:
    from solver_fca.results.listing import Listing

PREVIEW_ROWS = 10
_PREVIEW_WIDTH = 110


def to_pandas(listing: "Listing[Any]") -> Any:
    extras.require("pandas")
    import pandas as pd

    # Counts stay Python integers: int64 would overflow and float64 would round.
    return pd.DataFrame(
        {
            name: column
            if isinstance(column, np.ndarray)
            else pd.Series(column.tolist(), dtype=object)
            for name, column in flattened(listing.fields()).items()
        }
    )


def as_text(listing: "Listing[Any]") -> str:
    head = TableWriter(_PREVIEW_WIDTH).rows(listing[:PREVIEW_ROWS].fields(), header=True)
    return f"<{_summary(listing)}>\n{head}{'…' * (len(listing) > PREVIEW_ROWS)}".rstrip()


def as_html(listing: "Listing[Any]") -> str:
    columns = TableWriter(2 * _PREVIEW_WIDTH).cells(listing[:PREVIEW_ROWS].fields())
    shown = f", the first {PREVIEW_ROWS}" * (len(listing) > PREVIEW_ROWS)
    return html_table(_summary(listing) + shown, list(columns), zip(*columns.values(), strict=True))


def _summary(listing: "Listing[Any]") -> str:
    return f"{type(listing).__name__}: {len(listing):,} row{'s' * (len(listing) != 1)}"
