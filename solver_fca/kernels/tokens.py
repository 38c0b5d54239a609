"""Cut text into lines of tokens, and number the distinct tokens in order of first appearance."""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.string import memcmp
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.meter import Meter
from cython.cimports.solver_fca.kernels.types import I32Array, I64Array, U8View, i32, i64, u8, u64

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
    slots: vector[i32]  # a token's number, or -1
    shift: cython.int
    keys: vector[u64]
    starts: vector[i64]
    stops: vector[i64]

    def __init__(self, text: U8View) -> None:
        self.text = text
        self.slots.assign(1 << 10, -1)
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
        while self.slots[slot] >= 0:
            known: i32 = self.slots[slot]
            if self.keys[known] == key and (size <= SHORT or self.spells(known, start, size)):
                return known
            slot = (slot + 1) & (self.slots.size() - 1)
        self.slots[slot] = self.keys.size()
        self.keys.push_back(key)
        self.starts.push_back(start)
        self.stops.push_back(stop)
        if 4 * self.keys.size() > self.slots.size():
            self.grow()
        return self.keys.size() - 1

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
        self.slots.assign(2 * self.slots.size(), -1)
        self.shift -= 1
        known: cython.size_t
        for known in range(self.keys.size()):
            slot: u64 = self.keys[known] * GOLDEN_RATIO >> self.shift
            while self.slots[slot] >= 0:
                slot = (slot + 1) & (self.slots.size() - 1)
            self.slots[slot] = known
        return 0

    def spans(self) -> Any:
        spans = np.empty(2 * self.keys.size(), np.int64)
        out: I64Array = spans
        known: cython.size_t
        for known in range(self.keys.size()):
            out[2 * known] = self.starts[known]
            out[2 * known + 1] = self.stops[known]
        return spans.reshape(-1, 2)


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
    text, from 1; and the start and stop of each distinct token.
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
        vocabulary.spans(),
    )
