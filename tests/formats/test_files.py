"""A file's name never stands for a partial result."""

import errno
import os
from pathlib import Path

import pytest

from solver_fca.formats.files import writing


def test_a_failure_keeps_the_old_file_and_leaves_nothing_else(tmp_path):
    target = tmp_path / "out"
    target.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), writing(target) as stream:
        stream.write(b"new" * 10**5)
        raise KeyboardInterrupt
    assert target.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [target]


def test_a_link_and_permissions_survive(tmp_path):
    target, link = tmp_path / "out", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to("out")
    with writing(link) as stream:
        stream.write(b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o640)


def test_a_fifo_is_written_through(tmp_path):
    fifo = tmp_path / "fifo"
    os.mkfifo(fifo)
    with os.fdopen(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with writing(fifo) as stream:
            stream.write(b"new")
        assert reader.read() == b"new"
    assert fifo.is_fifo()


def test_an_open_descriptor_is_appended_to(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(b"old ")
    with log.open("ab") as opened, writing(f"/dev/fd/{opened.fileno()}") as stream:
        stream.write(b"new")
    assert log.read_bytes() == b"old new"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error_that_names_the_file():
    with pytest.raises(OSError) as caught, writing("/dev/full") as stream:
        stream.write(b"new")
    assert (caught.value.errno, caught.value.filename) == (errno.ENOSPC, "/dev/full")
