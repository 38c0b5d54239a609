"""Between numpy arrays and C pointers. An empty array has no first element to point to."""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.string import memcpy
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    ConstWords,
    I32View,
    U8Array,
    U8View,
    U64View,
    i32,
)

# Bytes that are copied sooner than the GIL could be had back from another thread.
SHORT_COPY = cython.declare(cython.Py_ssize_t, 1 << 16)


@cython.cfunc
def copied(values: cython.p_const_void, count: cython.Py_ssize_t, dtype: Any) -> Any:
    """A new array of `count` values."""
    array = np.empty(count, dtype)
    if count:
        out: U8Array = array.view(np.uint8)
        if out.shape[0] < SHORT_COPY:
            memcpy(cython.address(out[0]), values, out.shape[0])
        else:
            with cython.nogil:
                memcpy(cython.address(out[0]), values, out.shape[0])
    return array


@cython.cfunc
def drained(values: cython.pointer[vector[i32]]) -> Any:
    """The vector's values as a new array. It is left empty."""
    array = copied(values.data(), values.size(), np.int32)
    values.clear()
    return array


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ints_of(array: I32View) -> ConstInts:
    return cython.address(array[0]) if array.shape[0] else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def words_of(array: U64View) -> ConstWords:
    return cython.address(array[0]) if array.shape[0] else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def bytes_of(array: U8View) -> cython.p_const_void:
    return cython.address(array[0]) if array.shape[0] else cython.NULL
