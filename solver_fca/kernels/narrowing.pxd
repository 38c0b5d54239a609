from solver_fca.kernels.frame cimport Frame
from solver_fca.kernels.types cimport Ints, Words


cdef void renumber(Words arena, Frame old, Frame* frame, Ints renumbering) noexcept nogil
