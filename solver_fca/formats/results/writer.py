"""What the formats of results share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from solver_fca.core.columns import Field
from solver_fca.core.listing import Listing

Facts = Mapping[str, int | float | str]


class Writer(ABC):
    """Turns one result into text, a chunk at a time.

    A format has one `match` over the kinds of column, so a new kind is a new `case` in each.

    Attributes:
        width: The columns that a line should fit in, where the format is for people.
        note: What the reader should be told about the text written so far, if anything.
    """

    suffixes: ClassVar[tuple[str, ...]]

    def __init__(self, width: int | None = None) -> None:
        self.width = width
        self.note: str | None = None

    def listings(self, listings: Iterable[Listing[Any]]) -> Iterator[tuple[str, int]]:
        """The parts of one result, as pieces of text with the number of rows in each."""
        started, empty = False, None
        for listing in listings:
            for chunk in listing.chunks():
                if len(chunk):
                    yield self.rows(self.fields_of(chunk), header=not started), len(chunk)
                    started = True
                else:
                    empty = chunk
        if not started and empty is not None:
            yield self.rows(self.fields_of(empty), header=True), 0

    def fields_of(self, listing: Listing[Any]) -> list[Field]:
        return listing.fields()

    @abstractmethod
    def rows(self, fields: Sequence[Field], *, header: bool) -> str:
        """A line for each row, after the format's header if that is asked for."""

    @abstractmethod
    def record(self, facts: Facts) -> str:
        """A result that is one set of labelled values."""
