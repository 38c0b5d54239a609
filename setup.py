"""Compile the kernels. Everything else about the package is in pyproject.toml."""

import os
import platform
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("solver_fca/kernels")
# Cython's memoryview support is compiled once, here, instead of once in every kernel.
RUNTIME = "solver_fca.kernels._runtime"


def compiler_flags() -> list[str]:
    if sys.platform == "win32":
        return ["/std:c++20", "/O2"]
    flags = ["-std=c++20", "-O3", "-g0"]
    if platform.machine() == "x86_64":
        flags.append("-march=x86-64-v2")  # hardware popcount, on any processor since 2009
    return flags


kernels = [
    Extension(
        f"solver_fca.kernels.{source.stem}",
        [str(source)],
        language="c++",
        extra_compile_args=compiler_flags(),
    )
    for source in sorted(KERNELS.glob("[!_]*.py"))
]
setup(
    ext_modules=cythonize(
        [Extension(RUNTIME, ["_runtime.c"]), *kernels],
        build_dir="build/cython",
        shared_utility_qualified_name=RUNTIME,
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
