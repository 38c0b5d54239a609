"""Whole commands, with start-up, reading and writing; and reading alone."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from pathlib import Path

import numpy as np

import solver_fca as fca
from benchmarks.harness import Race, Side, race_table
from benchmarks.inputs import path, yardstick

COMMAND = str(Path(sys.executable).with_name("solver-fca"))
SMALL_CONTEXT = "B\n\n4\n5\n\n1\n2\n3\n4\na\nb\nc\nd\ne\nXX..X\nXX..X\nXXX..\n..XXX\n"


def printed_lines(arguments: list[str]) -> int:
    return subprocess.check_output(arguments).count(b"\n")


def written_file(arguments: list[str]) -> str:
    subprocess.check_call(arguments)
    return arguments[-1]


def lines_in(file: str) -> int:
    with Path(file).open("rb") as lines:
        return sum(1 for _ in lines)


def split_lines(file: Path) -> list[list[str]]:
    with file.open() as lines:
        return [line.split() for line in lines]


def orders_file(folder: Path) -> Path:
    """A million rows: 250,000 orders in their order, 5,000 products, and a quantity."""
    random, file = np.random.default_rng(0), folder / "orders.csv"
    orders = np.sort(random.integers(10**6, 10**6 + 250_000, 10**6))
    rows = zip(orders, random.integers(5000, size=10**6), random.integers(1, 9, 10**6), strict=True)
    file.write_text("order,item,n\n" + "".join(f"{o},product no. {i},{n}\n" for o, i, n in rows))
    return file


def factorised(file: Path) -> tuple[int, ...]:
    import pandas as pd  # not above, where it would count towards the other rows' memory

    frame = pd.read_csv(file)
    return tuple(len(frame[name].factorize()[1]) for name in ("order", "item"))


def races(folder: Path) -> Iterator[Race]:
    for suffix, lines in ("csv", 238_711), ("jsonl", 238_710):
        arguments = [COMMAND, "stability", str(path("mushroom")), "-o", f"{folder}/out.{suffix}"]
        ours = Side("command", partial(list, arguments), written_file, lines, lines_in)
        yield Race(f"`stability mushroom.dat -o out.{suffix}`", ours, yardstick(), 4)

    small = folder / "small.cxt"
    small.write_text(SMALL_CONTEXT)
    ours = Side("command", partial(list, [COMMAND, "stability", str(small)]), printed_lines, 9)
    numpy = partial(list, [sys.executable, "-c", "import numpy"])
    yield Race("`stability small.cxt`", ours, [Side("`import numpy`", numpy, printed_lines, 0)], 2)

    retail = partial(path, "retail")
    ours = Side("read", retail, fca.read, (88_162, 16_470), attrgetter("shape"))
    yield Race(
        "`read` of retail", ours, [Side("`line.split()`", retail, split_lines, 88_162, len)], 1
    )

    orders = partial(Path, orders_file(folder))
    shape = factorised(orders())
    ours = Side(
        "read", orders, partial(fca.read, axes=["order", "item"]), shape, attrgetter("shape")
    )
    pandas = Side("`read_csv` and `factorize`", orders, factorised, shape)
    yield Race("`read` of a million order lines", ours, [pandas], 2)


def report() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        yield from race_table(races(Path(folder)))
