"""Sphinx's settings. The site's root is the project's, so that links work there as in a clone."""

import re
from typing import Any

project = "solver-fca"
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "docs/*.md", "docs/algorithms/*.md"]
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_heading_anchors = 3
html_theme = "furo"
html_title = project
default_role = "py:obj"
add_module_names = False
autodoc_typehints = "none"
napoleon_use_ivar = True


def _escape_bars(_app: Any, *arguments: Any) -> None:
    """|A| is the size of a set, which reStructuredText would take for a substitution."""
    lines = arguments[-1]
    lines[:] = [re.sub(r"\|(\w+)\|", r"\\|\1\\|", line) for line in lines]


def _add_contents(_app: Any, page: str, source: list[str]) -> None:
    if page == root_doc:
        source[0] += "\n```{toctree}\n:hidden:\n\ndocs/index\n```\n"


def setup(app: Any) -> None:
    app.connect("autodoc-process-docstring", _escape_bars, priority=900)
    app.connect("source-read", _add_contents)
