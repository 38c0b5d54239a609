"""A child may print, abort, swell or hang, and the caller sees only an answer or an error."""

import math
import os
import resource
import signal
import sys
import time

import pytest

import solver_fca as fca
from solver_fca.runtime import isolation

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="limits and signals are Linux's")


def call(function, *arguments, **limits):
    return isolation.isolated(function, *arguments, name="toy", budget=fca.Budget(**limits))


def identify(*_):
    yield os.getpid()


def chatter():
    os.write(1, b"s UNSATISFIABLE\n")
    os.write(2, b"plenty of memory\n")
    yield 7


def abort(last_words):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.write(2, last_words)
    os.abort()


def swell():
    yield len(bytearray(10**9))


def stumble():
    yield 1 // 0


class Unreceivable:
    def __reduce__(self):
        return bytearray, (2**62,)


def overwhelm():
    yield Unreceivable()


def hang():
    yield os.getpid()
    time.sleep(600)


def assert_gone(pid):
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_printing_reaches_no_output(capfd):
    assert list(call(chatter)) == [7]
    assert capfd.readouterr() == ("", "")


def test_an_abort_is_an_error_with_its_own_last_words():
    list(call(chatter))
    with pytest.raises(fca.SolverError, match=r"^toy crashed \(Aborted\): assertion failed$"):
        list(call(abort, b"assertion failed\n"))
    assert list(call(chatter)) == [7]


def test_an_exception_is_an_error():
    with pytest.raises(fca.SolverError, match="ZeroDivisionError"):
        list(call(stumble))


@pytest.mark.parametrize("job", [(swell,), (abort, b"what(): std::bad_alloc")])
def test_running_out_of_memory(job):
    with pytest.raises(fca.MemoryLimitError, match=r"toy .* 0\.1 GB"):
        list(call(*job, memory_limit=0.1))


def test_an_answer_too_large_to_receive_is_not_waited_for():
    with pytest.raises(fca.MemoryLimitError, match="toy"):
        list(call(overwhelm, time_limit=5))


def test_a_memory_limit_ends_with_its_call():
    [pid] = call(identify, memory_limit=0.005)
    assert list(call(identify, bytes(80_000_000), memory_limit=math.inf)) == [pid]


def test_the_time_limit_kills_the_child():
    [pid] = call(identify)
    with pytest.raises(fca.TimeLimitError):
        list(call(hang, time_limit=0.2))
    assert_gone(pid)


def test_ctrl_c_kills_the_child():
    presses = []
    items = call(hang, on_progress=lambda _: presses and signal.raise_signal(presses.pop()))
    pid = next(items)
    presses.append(signal.SIGINT)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            next(items)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert_gone(pid)


def test_an_abandoned_listing_kills_the_child():
    items = call(hang)
    pid = next(items)
    items.close()
    assert_gone(pid)


def test_a_child_that_died_while_idle_is_replaced():
    [pid] = call(identify)
    os.kill(pid, signal.SIGKILL)
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    assert list(call(chatter)) == [7]


def test_one_process_serves_every_concept(monkeypatch):
    list(call(identify))
    monkeypatch.setattr(isolation, "Child", lambda: pytest.fail("another process was started"))
    assert len(fca.concept_stability(fca.example("karate"), method="sat")) == 136
