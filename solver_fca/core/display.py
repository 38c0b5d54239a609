"""Results in notebooks: as DataFrames, and as previews that stay short."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from solver_fca.core.columns import Field, flattened
from solver_fca.core.text_table import TextTable
from solver_fca.runtime import extras

ROWS = 10
_WIDTH = 110


def frame(fields: Sequence[Field]) -> Any:
    extras.require("pandas")
    import pandas as pd

    # Counts stay Python integers: int64 would overflow and float64 would round.
    return pd.DataFrame(
        {
            name: column
            if isinstance(column, np.ndarray)
            else pd.Series(column.tolist(), dtype=object)
            for name, column, *_ in flattened(fields)
        }
    )


def as_text(kind: str, size: int, head: Sequence[Field]) -> str:
    lines = TextTable(_WIDTH).lines(head, True)
    return f"<{_summary(kind, size)}>\n{lines}{'…' * (size > ROWS)}".rstrip()


def as_html(kind: str, size: int, head: Sequence[Field]) -> str:
    columns = TextTable(2 * _WIDTH).cells(head)
    caption = _summary(kind, size) + f", the first {ROWS}" * (size > ROWS)
    return html_table(caption, list(columns), zip(*columns.values(), strict=True))


def html_table(caption: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    from html import escape

    def line(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell.strip())}</{tag}>' for cell in cells)}</tr>"

    body = "".join(line("td", cells) for cells in rows)
    # The classes keep a notebook from typesetting the text between two dollar signs.
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><caption>{escape(caption)}</caption>'
        f"<thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"
    )


def _summary(kind: str, size: int) -> str:
    return f"{kind}: {size:,} row{'s' * (size != 1)}"
