"""An aligned table for people. It is the one format that rounds and shortens."""

from collections.abc import Sequence
from typing import Any

from solver_fca.core.columns import Field
from solver_fca.core.listing import Listing
from solver_fca.core.text_table import TextTable
from solver_fca.formats.results.writer import Facts, Writer


class TableWriter(Writer):
    suffixes = (".txt",)

    def __init__(self, width: int | None = None) -> None:
        super().__init__(width)
        self._table = TextTable(width)

    def fields_of(self, listing: Listing[Any]) -> list[Field]:
        return listing.table_fields()

    def rows(self, fields: Sequence[Field], *, header: bool) -> str:
        text = self._table.lines(fields, header)
        if self._table.is_shortened:
            self.note = (
                "long lists or counts are shortened here; --format csv or jsonl holds them in full"
            )
        return text

    def record(self, facts: Facts) -> str:
        width = max(map(len, facts))
        return "".join(
            f"{label.replace('_', ' '):{width}}  {_fact(value)}\n" for label, value in facts.items()
        )


def _fact(value: int | float | str) -> str:
    if isinstance(value, str):
        return value if value.isprintable() else repr(value)
    return f"{value:.6g}" if isinstance(value, float) else str(value)
