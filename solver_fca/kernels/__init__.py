"""Compiled loops: arrays in, arrays out. They know nothing of names, files or solvers.

Each module is annotated Python that Cython compiles when the package is built. Long loops run
without the GIL and pay for their work through a `Meter`. Memory is held in numpy arrays and C++
vectors, so a failed allocation is a `MemoryError` and nothing leaks when a loop is stopped.
"""
