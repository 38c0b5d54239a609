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
    [(signal.SIGINT, 130, b"solver-fca: interrupted\n"), (signal.SIGTERM, 143, b"")],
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
        assert process.stderr.read() == b"solver-fca: the time limit of 0.3 s was reached\n"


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
