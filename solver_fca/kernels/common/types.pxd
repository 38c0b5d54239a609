# The C types that the kernels share. A `...View` is an array that is only read, and an `...Array`
# one that is written.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef int32_t i32
ctypedef int64_t i64
ctypedef uint32_t u32
ctypedef uint64_t u64

ctypedef const uint8_t[::1] U8View
ctypedef const int32_t[::1] I32View
ctypedef const int64_t[::1] I64View
ctypedef const uint64_t[::1] U64View
ctypedef const double[::1] F64View

ctypedef uint8_t[::1] U8Array
ctypedef int32_t[::1] I32Array
ctypedef int64_t[::1] I64Array
ctypedef uint32_t[::1] U32Array
ctypedef uint64_t[::1] U64Array
ctypedef double[::1] F64Array

ctypedef int32_t* Ints
ctypedef uint64_t* Words
ctypedef const int32_t* ConstInts
ctypedef const uint64_t* ConstWords
