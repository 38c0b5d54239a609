from solver_fca.kernels.lattice.frame cimport Frame
from solver_fca.kernels.common.types cimport Ints, Words


cdef void renumber(Words arena, Frame old, Frame* frame, Ints renumbering) noexcept nogil
