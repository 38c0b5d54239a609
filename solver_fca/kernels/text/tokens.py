"""Cut text into lines of tokens, and number the distinct tokens in order of first appearance.

    for each token: look it up in the vocabulary, enter it if it is new, and append its number

Layout: the text is UTF-8 bytes. The vocabulary is an open hash table of `Slot`s, with the start and
stop in the text of each distinct token. Lines leave as offsets into one array of token numbers.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.string import memcmp
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import copied
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    I32Array,
    I64Array,
    U8View,
    i32,
    i64,
    u8,
    u64,
)
from cython.cimports.solver_fca.kernels.text.tokens import Slot

TAB = cython.declare(u8, 9)
NEWLINE = cython.declare(u8, 10)
SPACE = cython.declare(u8, 32)
QUOTE = cython.declare(u8, 34)
GOLDEN_RATIO = cython.declare(u64, 0x9E3779B97F4A7C15)
SHORT = cython.declare(i64, 7)  # bytes that fit in a key beside the length


@cython.final
@cython.cclass
class Vocabulary:
    """The distinct tokens of a text, in a hash table with open addressing.

    A short token is its own key, so that the usual lookup never returns to the text.
    """

    text: U8View
    slots: vector[Slot]
    shift: cython.int
    starts: vector[i64]
    stops: vector[i64]

    def __init__(self, text: U8View) -> None:
        self.text = text
        self.slots.assign(1 << 10, Slot(0, -1))
        self.shift = 64 - 10

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def number(self, start: i64, stop: i64) -> i32:
        size: i64 = stop - start
        key: u64 = size
        at: i64
        if size <= SHORT:
            for at in range(start, stop):
                key = key << 8 | self.text[at]
        else:
            for at in range(start, stop):
                key = (key ^ key >> 32 ^ self.text[at]) * GOLDEN_RATIO
            key |= cython.cast(u64, 1) << 63  # which no short key has
        slot: u64 = key * GOLDEN_RATIO >> self.shift
        while self.slots[slot].number >= 0:
            known: i32 = self.slots[slot].number
            if self.slots[slot].key == key and (size <= SHORT or self.spells(known, start, size)):
                return known
            slot = (slot + 1) & (self.slots.size() - 1)
        self.slots[slot] = Slot(key, self.starts.size())
        self.starts.push_back(start)
        self.stops.push_back(stop)
        if 2 * self.starts.size() > self.slots.size():
            self.grow()
        return self.starts.size() - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def spells(self, known: i32, start: i64, size: i64) -> cython.bint:
        first: i64 = self.starts[known]
        return self.stops[known] - first == size and not memcmp(
            cython.address(self.text[first]), cython.address(self.text[start]), size
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def grow(self) -> cython.int:
        old = cython.declare(vector[Slot])
        old.swap(self.slots)
        self.slots.assign(2 * old.size(), Slot(0, -1))
        self.shift -= 1
        entry: Slot
        for entry in old:  # their places keep their order, so this writes from end to end
            if entry.number >= 0:
                slot: u64 = entry.key * GOLDEN_RATIO >> self.shift
                while self.slots[slot].number >= 0:
                    slot = (slot + 1) & (self.slots.size() - 1)
                self.slots[slot] = entry
        return 0

    def joined(self) -> bytes:
        """The tokens in order, each followed by a null byte."""
        out = cython.declare(vector[cython.char])
        first: cython.p_const_uchar = cython.address(self.text[0])
        known: cython.size_t
        for known in range(self.starts.size()):
            out.insert(out.end(), first + self.starts[known], first + self.stops[known])
            out.push_back(0)
        return out.data()[: out.size()] if out.size() else b""


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_blank(byte: u8) -> cython.bint:
    return byte in (SPACE, TAB)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def after_quotes(text: U8View, opening: i64) -> i64:
    """Where the quoted text ends, `""` being a quote inside it; `opening` if it never does."""
    at: i64 = opening + 1
    while text[at] != NEWLINE:
        if text[at] == QUOTE:
            at += 1
            if text[at] != QUOTE:
                return at
        at += 1
    return opening


def split(text: U8View, separator: u8, budget: Any) -> tuple[Any, Any, Any, Any]:
    """Split each line at `separator`; a space stands for any run of spaces and tabs.

    Tokens are trimmed, and one in double quotes may hold separators. Empty tokens at the end of a
    line are left out, and so are lines without tokens. The text must end with a newline.

    Returns each line's offset into the tokens; the tokens' numbers; each line's number in the
    text, from 1; and the distinct tokens, as `Vocabulary.joined` gives them.
    """
    size: i64 = text.shape[0]
    if size == 0 or text[size - 1] != NEWLINE:
        raise ValueError("the text must end with a newline")
    spaced: cython.bint = separator == SPACE
    other_separator: u8 = TAB if spaced else separator
    # Sized for the worst case: pages that are never written cost nothing.
    all_offsets = np.empty(size // 2 + 1, np.int64)
    all_lines = np.empty(size // 2 + 1, np.int64)
    all_tokens = np.empty(size // 2 + 1 if spaced else size, np.int32)
    offsets: I64Array = all_offsets
    lines: I64Array = all_lines
    tokens: I32Array = all_tokens
    vocabulary: Vocabulary = Vocabulary(text)
    meter: Meter = Meter(budget)
    at: i64 = 0
    line: i64 = 1
    kept: i64 = 0
    count: i64 = 0
    empties: i64 = 0
    offsets[0] = 0
    with cython.nogil:
        while at < size:
            first: i64 = at
            while is_blank(text[at]) and (spaced or text[at] != separator):
                at += 1
            start: i64 = at
            if text[at] == QUOTE:
                at = after_quotes(text, at)
            closed: i64 = at
            while text[at] != separator and text[at] != other_separator and text[at] != NEWLINE:
                at += 1
            stop: i64 = at
            while stop > start and is_blank(text[stop - 1]):
                stop -= 1
            if start < closed == stop:
                start += 1
                stop -= 1
            if start == stop:
                empties += 1
            else:
                while empties:
                    tokens[count] = vocabulary.number(start, start)
                    count += 1
                    empties -= 1
                tokens[count] = vocabulary.number(start, stop)
                count += 1
            if text[at] == NEWLINE:
                if count > offsets[kept]:
                    lines[kept] = line
                    kept += 1
                    offsets[kept] = count
                line += 1
                empties = 0
            at += 1
            meter.spend(at - first)
    return (
        all_offsets[: kept + 1].copy(),
        all_tokens[:count],
        all_lines[:kept].copy(),
        vocabulary.joined(),
    )


def cells(
    text: U8View, separator: u8, only: i64, first_line: i64, most_rows: i64, budget: Any
) -> tuple[Any, Any, Any, bytes, int]:
    """Read CSV: as `split` does, but quotes may hold line breaks, and empty cells all count.

    Rows above `first_line` are passed over. Unless `only` is -1, each row gives just its cell in
    that column. A cell that holds a doubled quote keeps its outer quotes. Token 0 is the empty one.

    Returns each row's number of cells; the numbers of the kept ones; each row's line; the distinct
    tokens; and the line of a row with a misplaced quote, at which reading stopped, or else 0.
    """
    size: i64 = text.shape[0]
    if size == 0 or text[size - 1] != NEWLINE:
        raise ValueError("the text must end with a newline")
    widths = cython.declare(vector[i64])
    lines = cython.declare(vector[i64])
    tokens = cython.declare(vector[i32])
    vocabulary: Vocabulary = Vocabulary(text)
    meter: Meter = Meter(budget)
    at: i64 = 0
    line: i64 = 1
    row_line: i64 = 1
    fault: i64 = 0
    column: i64 = 0
    with cython.nogil:
        vocabulary.number(0, 0)
        while at < size and cython.cast(i64, widths.size()) < most_rows:
            first: i64 = at
            while is_blank(text[at]) and text[at] != separator:
                at += 1
            start: i64 = at
            stop: i64 = at
            if text[at] == QUOTE:
                is_plain: cython.bint = True
                at += 1
                while at < size - 1 and (text[at] != QUOTE or text[at + 1] == QUOTE):
                    line += text[at] == NEWLINE
                    is_plain &= text[at] != QUOTE
                    at += 1 + (text[at] == QUOTE)
                start, stop = start + is_plain, at + 1 - is_plain
                at += 1
                while at < size and is_blank(text[at]) and text[at] != separator:
                    at += 1
                if at >= size or (text[at] != separator and text[at] != NEWLINE):
                    fault = row_line
                    break
            else:
                while text[at] != separator and text[at] != NEWLINE:
                    at += 1
                stop = at
                while stop > start and is_blank(text[stop - 1]):
                    stop -= 1
            is_last: cython.bint = text[at] == NEWLINE
            if row_line >= first_line and (column or at > first or not is_last):
                if only < 0 or column == only:
                    tokens.push_back(vocabulary.number(start, stop))
                column += 1
            if is_last:
                if column:  # a blank line is no row
                    if column <= only:
                        tokens.push_back(0)
                    widths.push_back(column)
                    lines.push_back(row_line)
                line += 1
                row_line, column = line, 0
            at += 1
            meter.spend(at - first)
    return (
        copied(widths.data(), widths.size(), np.int64),
        copied(tokens.data(), tokens.size(), np.int32),
        copied(lines.data(), lines.size(), np.int64),
        vocabulary.joined(),
        fault,
    )
