"""From C memory to numpy."""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.string import memcpy
from cython.cimports.solver_fca.kernels.types import U8Array


@cython.cfunc
def copied(values: cython.p_const_void, count: cython.Py_ssize_t, dtype: Any) -> Any:
    """A new array of `count` values."""
    array = np.empty(count, dtype)
    if count:
        out: U8Array = array.view(np.uint8)
        with cython.nogil:
            memcpy(cython.address(out[0]), values, out.shape[0])
    return array
