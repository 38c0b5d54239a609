import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def data():
    """The folder of public benchmark data."""
    folder = os.environ.get("SOLVER_FCA_DATA")
    if not folder:
        pytest.skip("SOLVER_FCA_DATA is not set")
    return Path(folder)
