"""Compiled loops: arrays in, arrays out. They know nothing of names, files or solvers.

    common/        sparse sets, derivation, row merging, and the meter that checks the budget
    lattice/       Close-by-One, and from its tree the steps, the covers and Möbius inversion
    stability/     the search for stable concepts, and bounds and counts for one concept
    implications/  proper premises, the cube of subsets, and the canonical basis
    polyadic/      concepts on more than two axes, and intersections of pairs
    text/          tokens in, names out

Each module is annotated Python that Cython compiles when the package is built. A `.pxd` file beside
it declares its records, and what other kernels may call. Long loops run without the GIL. Memory is
held in numpy arrays and C++ vectors, so a failed allocation is a `MemoryError` and nothing leaks
when a loop is stopped.
"""
