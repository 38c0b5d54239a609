import os
import shlex
from pathlib import Path

import pytest
from hypothesis import settings

from solver_fca.cli import main

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def data():
    """The folder of public benchmark data."""
    folder = os.environ.get("SOLVER_FCA_DATA")
    if not folder:
        pytest.skip("SOLVER_FCA_DATA is not set")
    return Path(folder)


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    """Run a command line in an empty folder, for its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(shlex.split(line)), *capfd.readouterr())
