"""The benchmarks are not run here, but they must keep up with the package that they import."""

from importlib import import_module

import pytest

from benchmarks.__main__ import DOCS, SUITES


@pytest.mark.parametrize("suite", SUITES)
def test_each_suite_loads_and_has_a_table_in_the_docs(suite):
    assert callable(import_module(f"benchmarks.{suite}").report)
    assert any(f"<!-- {suite} -->" in page.read_text() for page in DOCS.glob("*.md"))
