"""Inputs past a limit are refused with one line, under a cap on the process's memory."""

import gzip
import resource
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")

THOUSANDS = ",".join(map(str, range(3000)))
CASES = {
    "rows.cxt": (b"B\n\n4000000000\n3\n\na\n", "info", 2, "4,000,000,000 objects"),
    "product.tuples": (
        f"{THOUSANDS} {THOUSANDS} {THOUSANDS}\n".encode(),
        "info",
        3,
        "memory limit",
    ),
    "bomb.dat.gz": (gzip.compress(b"1 " * 10**7) * 100, "info", 3, "memory limit"),
    "order.mtx": (
        b"%%MatrixMarket matrix coordinate pattern general\n4000000000 4000000000 0\n",
        "info",
        3,
        "memory limit",
    ),
    "axes.tuples": (b"a\t" * 40 + b"a\n", "info --no-header", 3, "at most 32 axes"),
    "nominal.dat": (
        "\n".join(map(str, range(20_000))).encode(),
        "encode concepts",
        3,
        "an encoding of",
    ),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


@pytest.mark.parametrize("name", CASES)
def test_refusal(name, tmp_path):
    content, command, status, cause = CASES[name]
    (tmp_path / name).write_bytes(content)
    (tmp_path / "out").write_text("good")
    result = subprocess.run(
        [
            sys.executable,
            "-m",
            "solver_fca",
            *command.split(),
            tmp_path / name,
            "-o",
            tmp_path / "out",
        ],
        capture_output=True,
        text=True,
        preexec_fn=cap_memory,
    )
    [message] = result.stderr.splitlines()
    assert (result.returncode, cause in message) == (status, True), message
    assert (tmp_path / "out").read_text() == "good"
    assert len(list(tmp_path.iterdir())) == 2
