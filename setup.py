"""Compile the kernels. Everything else about the package is in pyproject.toml."""

import os
import re
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("solver_fca/kernels")
# Cython's memoryview support is compiled once, here, instead of once in every kernel.
RUNTIME = "solver_fca.kernels._runtime"

# "bounds" or "address" builds kernels that check their own memory accesses; see `make sanitize`.
CHECKS = os.environ.get("SOLVER_FCA_CHECKS", "")
CHECK_FLAGS = {
    "": [],
    "bounds": ["-O1", "-D_GLIBCXX_ASSERTIONS"],
    "address": ["-O1", "-g1", "-fsanitize=address", "-fno-omit-frame-pointer"],
}[CHECKS]


def compiler_flags() -> list[str]:
    if sys.platform == "win32":
        return ["/std:c++20", "/O2", "/D__builtin_prefetch="]  # a hint that this compiler lacks
    flags = ["-std=c++20", "-O3", "-g0"]
    # The target, which on macOS need not be this machine's architecture, nor only one.
    targets = re.findall(r"-arch (\S+)", os.environ.get("ARCHFLAGS", ""))
    if (targets or [sysconfig.get_platform().rpartition("-")[2]]) == ["x86_64"]:
        flags.append("-march=x86-64-v2")  # hardware popcount, on any processor since 2009
    return flags + CHECK_FLAGS


kernels = [
    Extension(
        ".".join(source.with_suffix("").parts),
        [str(source)],
        language="c++",
        extra_compile_args=compiler_flags(),
    )
    for source in sorted(KERNELS.glob("*/[!_]*.py"))
]
setup(
    ext_modules=cythonize(
        [Extension(RUNTIME, ["_runtime.c"]), *kernels],
        build_dir="build/cython",
        shared_utility_qualified_name=RUNTIME,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKS == "bounds",
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
            "auto_pickle": False,
            "show_performance_hints": not CHECKS,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
