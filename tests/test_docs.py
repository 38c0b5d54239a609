"""Every `console` block in the README and the docs runs, and prints what it shows."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXAMPLE = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
FILE = re.compile(r"[Ss]ave this as `(\S+)`:\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)
ADDED_LINE = re.compile(r"^```diff\n--- (.*)\n (.*\n)\+(.*\n)```", re.MULTILINE)


def follow_instructions(text, folder):
    """Save the page's files and add its lines, in a copy of the package if it changes that."""
    if ADDED_LINE.search(text):
        shutil.copytree(ROOT / "solver_fca", folder / "solver_fca")
    for name, content in FILE.findall(text):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content)
    for name, line, added in ADDED_LINE.findall(text):
        before, after = (folder / name).read_text().split(line)
        (folder / name).write_text(before + line + added + after)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_console_examples(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    follow_instructions(page.read_text(), tmp_path)
    for command, shown in EXAMPLE.findall("".join(BLOCK.findall(page.read_text()))):
        result = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=tmp_path,
            env=os.environ | {"PATH": path, "PYTHONPATH": str(tmp_path)},
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == 0, f"{command}: {result.stderr}"
        assert not shown or result.stdout.split() == shown.split(), command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_shell_completion():
    asked = {
        "_SOLVER_FCA_COMPLETE": "bash_complete",
        "COMP_WORDS": "solver-fca stab",
        "COMP_CWORD": "1",
    }
    output = subprocess.check_output(
        [sys.executable, "-m", "solver_fca"], env=os.environ | asked, text=True
    )
    assert output == "plain,stability\n"
