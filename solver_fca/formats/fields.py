"""Lines of separated fields, as in transactions, tuples, edge lists and Matrix Market files."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from solver_fca.core.sets import Indices, Int64s, Sets
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.writers import refuse_name
from solver_fca.kernels.text import tokens

# The earlier a separator stands here, the less likely it is to be part of a name.
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_SEVERAL_NUMBERS = re.compile(r"\d+(?:[\s,;]+\d+)+")
_EXCEL_HINT = re.compile(r"sep=.(?=\n)")
_COMMENT = r"[ \t]*[#%@][^\n]*+(?:\n|\Z)"
_COMMENTED_NUMBERS = re.compile(rf"(?:\s*+{_COMMENT})*+\s*+\d(?:[\d \t,;]++|\n(?:{_COMMENT})*+)*+")
_PLAIN_NAME = re.compile(r"[\w.+:/-]+")
_MEMORY_PER_WORD = 200


@dataclass(frozen=True)
class Fields:
    """The lines of a text that are not blank.

    Attributes:
        rows: Each line's fields, in order, as positions in `words`.
        words: The distinct fields, in order of first appearance.
        lines: Each line's number in the file.
    """

    rows: Sets
    words: list[str]
    lines: Int64s
    separator: str

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, row: int) -> list[str]:
        return [self.words[word] for word in self.rows[row].tolist()]

    @cached_property
    def numeric(self) -> NDArray[np.bool_]:
        """For each word, whether it is a number."""
        return np.array([w.isdecimal() or bool(NUMBER.fullmatch(w)) for w in self.words], np.bool_)

    def column(self, index: int) -> Indices:
        """A field that every line has."""
        return self.rows.members[self.rows.offsets[:-1] + index]

    def without_first(self) -> Self:
        offsets, members = self.rows.offsets, self.rows.members
        rows = Sets(offsets[1:] - offsets[1], members[offsets[1] :])
        return replace(self, rows=rows, lines=self.lines[1:])

    def line_where(self, rows: NDArray[np.bool_]) -> int:
        """The number in the file of the first line that is marked."""
        return int(self.lines[rows.argmax()])

    def line_of(self, word: int) -> int:
        """The number in the file of the first line that holds a word."""
        return int(self.lines[self.rows.owners[(self.rows.members == word).argmax()]])


def without_comments(document: Document, rest: str = ".*", marks: str = "#%") -> str:
    """The text, with those lines made blank that open with a mark and the pattern `rest`."""
    text = document.text
    if any(mark in text for mark in marks):
        text, count = re.subn(rf"\n[ \t]*[{marks}]{rest}(?=\n)", "\n", f"\n{text}\n")
        document.dropped("comment lines", count)
        return text[1:]
    return text


def named_lines(document: Document) -> str:
    """The text without comments, for a format whose lines hold nothing but names."""
    if has_numbers_only(document.text):
        return without_comments(document, marks="#%@")
    # A mark must stand alone to open a comment, because "#fca" is a fine name.
    return without_comments(document, rest=r"[#%]*(?:[ \t].*)?")


def has_numbers_only(text: str) -> bool:
    """Whether all lines are numbers, but for some that open with "#", "%" or "@"."""
    return bool(_COMMENTED_NUMBERS.fullmatch(text)) if any(m in text for m in "#%@") else False


def normalised(text: str) -> str:
    """Names that look the same are the same, whichever way accents and spaces were typed."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("\xa0", " ")


def as_field(name: str, kind: str) -> str:
    """The name as it is written in `kind` of file, in quotes unless it is plain."""
    if (
        name.splitlines() != [name]
        or "\0" in name
        or name != normalised(name)
        or (name.startswith('"') and name.count('"') % 2)
    ):
        refuse_name(kind, name)
    return name if _PLAIN_NAME.fullmatch(name) else '"' + name.replace('"', '""') + '"'


def words_of(document: Document, joined: bytes) -> str:
    """The text of a kernel's distinct tokens, once it is known that they fit as strings."""
    size = _MEMORY_PER_WORD * joined.count(0)
    document.budget.require_memory(size, f"reading {document.name}")
    return joined.decode()


def split_at(document: Document, text: str, separator: str) -> Fields:
    """Split `text` at a known separator. A space stands for any run of spaces and tabs."""
    data = text.encode(errors="replace") + b"\n"
    offsets, members, lines, joined = tokens.split(data, ord(separator), document.budget)
    words = words_of(document, joined).split("\0")[:-1]
    if '""' in text:
        words = [word.replace('""', '"') for word in words]
    return Fields(Sets(offsets, members), words, lines, separator)


def split(document: Document, text: str) -> Fields:
    """Split `text` at the separator that it uses, and refuse a mixture of separators."""
    text = normalised(text)
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    marks = [mark for mark in SEPARATORS if mark != " " and mark in text]
    trials = [split_at(document, text, mark) for mark in marks]
    divided = [np.count_nonzero(_is_divided(trial)) for trial in trials]
    fields = next((t for t, n in zip(trials, divided, strict=True) if 2 * n > max(divided)), None)
    if fields is not None and (doubt := _doubt(fields)):
        line, cause, only_numbers = doubt
        if fields.separator != "\t" or not only_numbers:
            document.fail(f"{cause}; use one separator, and quote names that hold another", line)
        fields = None
    if fields is None:
        # What marks there are divide nothing: they pad the lines, or stand between quotes.
        padding = [mark for mark in marks if mark != "\t" and f"{mark}\n" in f"{text}\n"]
        fields = split_at(document, text, padding[0] if padding else " ")
        if padding and (doubt := _doubt(fields)):
            document.fail(f"{doubt[1]}; use one separator", doubt[0])
    if '"' in text:
        for position, word in enumerate(fields.words):
            if word.startswith('"') and word.count('"') % 2:
                document.fail(f"the quote in {excerpt(word)} is open", fields.line_of(position))
    document.facts["separator"] = SEPARATORS[fields.separator]
    return fields


def _is_divided(fields: Fields) -> NDArray[np.bool_]:
    """For each line, whether it has several fields that are not empty."""
    if "" not in fields.words:
        return fields.rows.sizes > 1
    filled = fields.rows.members != fields.words.index("")
    return np.add.reduceat(filled, fields.rows.offsets[:-1], dtype=np.int64) > 1


def _doubt(fields: Fields) -> tuple[int, str, bool] | None:
    """A line that seems to use another separator, why, and whether it holds only numbers."""
    used = f"fields are separated by {SEPARATORS[fields.separator]}"
    spaced = np.zeros(len(fields.words), np.bool_)
    for position, word in enumerate(fields.words):
        if word.isalnum():
            continue
        if _SEVERAL_NUMBERS.fullmatch(word) and not NUMBER.fullmatch(word):
            return fields.line_of(position), f"{used}, but not in {excerpt(word)}", True
        spaced[position] = " " in word
    divided = _is_divided(fields)
    others = ~divided & spaced[fields.column(0)]
    if np.count_nonzero(others) > np.count_nonzero(divided):
        line = fields.line_where(divided)
        return line, f"{used} here, but by spaces on line {fields.line_where(others)}", False
    return None
