"""What only a real process shows: signals, pipes, terminals and imports."""

import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from subprocess import PIPE

import pytest


@contextmanager
def started(*arguments, python=(), **streams):
    command = [sys.executable, *python, "-m", "solver_fca", *map(str, arguments)]
    with subprocess.Popen(command, **{"stdout": PIPE, "stderr": PIPE, **streams}) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def endless(tmp_path):
    """The contranominal scale with 2^60 concepts."""
    path = tmp_path / "endless.dat"
    rows = (" ".join(str(m) for m in range(60) if m != g) for g in range(60))
    path.write_text("\n".join(rows))
    return path


def test_head_is_quiet(endless):
    with started("concepts", endless, "--format", "csv") as process:
        assert process.stdout.readline() == b"extent,intent\n"
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize(
    ("sent", "status", "message"),
    [
        (signal.SIGINT, 130, b"solver-fca: interrupted\n"),
        (signal.SIGTERM, 143, b""),
        (signal.SIGHUP, 129, b""),
    ],
)
def test_a_signal_keeps_the_old_output(endless, tmp_path, sent, status, message):
    target = tmp_path / "out.csv"
    target.write_text("old")
    with started("concepts", endless, "-o", target) as process:
        while not any(part.stat().st_size for part in tmp_path.glob(".*.part")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(sent)
        assert (process.wait(30), process.stderr.read()) == (status, message)
    assert target.read_text() == "old"
    assert set(tmp_path.iterdir()) == {endless, target}


@pytest.mark.parametrize("waiting_on", ["search", "input", "output"])
def test_the_time_limit_holds_everywhere(endless, waiting_on):
    arguments = {
        "search": ["count", "concepts", endless],
        "input": ["info", "-", "--read-as", "transactions"],
        "output": ["concepts", endless],
    }[waiting_on]
    with started(*arguments, "--time-limit", 0.3, stdin=PIPE) as process:
        assert process.wait(30) == 3
        assert process.stderr.read().startswith(b"solver-fca: the time limit of 0.3 s was reached")


def test_the_memory_limit(endless):
    with started("stability", endless, "--memory-limit", 0.01) as process:
        assert process.wait(30) == 3
        assert b"--memory-limit" in process.stderr.read()


def test_output_is_utf8_and_a_small_job_imports_nothing_heavy():
    arguments = "stability", "-", "--read-as", "transactions", "-o", "/dev/stdout"
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    with started(*arguments, python=["-X", "importtime"], stdin=PIPE, env=ascii_only) as process:
        output, imports = process.communicate("été\n".encode(), 30)
    assert "été" in output.decode()
    modules = {line.split()[-1] for line in imports.decode().splitlines()}
    assert "numpy" in modules
    assert not modules & {"rich", "networkx", "solver_fca.api"}


def test_progress_appears_on_a_terminal_and_gives_the_cursor_back(endless):
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    shown = b""
    with started("count", "concepts", endless, stderr=terminal, env=environment) as process:
        os.close(terminal)
        while b" s)" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):  # how Linux reports the end of a terminal
            while more := os.read(screen, 4096):
                shown += more
        assert (process.wait(30), process.stdout.read()) == (130, b"")
    os.close(screen)
    assert b"\x1b[?25h" in shown
    assert shown.endswith(b"solver-fca: interrupted\r\n")


@pytest.mark.parametrize(
    ("fault", "status"), [("KeyboardInterrupt", 130), ("OSError(28, 'No space left')", 2)]
)
def test_a_workbook_that_is_stopped_leaves_one_message(tmp_path, fault, status):
    pytest.importorskip("openpyxl")
    program = f"""
import sys, numpy
from solver_fca.cli import main
def fail(*_):
    raise {fault}
numpy.full = fail  # which the writer calls for each row
sys.exit(main(["convert", "karate", "out.xlsx"]))
"""
    result = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert (result.returncode, result.stderr.count(b"\n")) == (status, 1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("method", ["cbo", "sat"])
def test_a_fork_cannot_go_on_with_a_half_read_listing(method):
    program = f"""
import itertools, os, sys, numpy as np, solver_fca as fca
endless = fca.Context.from_array(~np.eye(30, dtype=bool))
listing = fca.iter_concepts(endless, jobs=2, method="{method}")
skipped = {50_000 if method == "cbo" else 5}
next(itertools.islice(listing, skipped, None))
if not os.fork():
    try:
        sum(1 for _ in listing)
    except fca.FCAError as error:
        print(error)
    sys.exit()
os.wait()
print(len(list(itertools.islice(listing, 1000))))
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=120)
    assert "begin it again here\n1000" in output
