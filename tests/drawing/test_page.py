"""The HTML page in headless Chromium."""

import json
import os
import random
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest

import solver_fca as fca
from solver_fca.integers import to_decimal

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1400,900 --dump-dom"
)

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


def visit(diagram, folder):
    script = Path(__file__).with_name("visit.js").read_text()
    html = diagram.render("html").decode()
    assert not re.search(r"(src|href)=|url\(|@import|https?:", html)
    page = folder / "page.html"
    page.write_text(html.replace("</body>", f"<script>{script}</script></body>"), "utf-8")
    # Chromium refuses to start as root with its sandbox.
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [CHROMIUM, *FLAGS.split(), *as_root, f"--user-data-dir={folder}/user", page.as_uri()]
    dom = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
    return json.loads(unquote(re.search("<title>(.*?)</title>", dom)[1]))


def check_clicks(seen, diagram):
    for shown, row in zip(seen["concepts"], diagram.concepts, strict=True):
        assert (tuple(shown["intent"]), tuple(shown["extent"])) == (row.intent, row.extent)
        if row.generators is None:
            low, high = map(float, shown["log"].split(" to "))
            assert low <= row.log_stability_bounds[0] <= row.log_stability_bounds[1] <= high
            assert shown["exact"].startswith("Only bounded")
        else:
            count = to_decimal(row.generators)
            assert shown["exact"] == f"g / 2{row.support}, with g = {count} generators"


def test_click_sort_slide_zoom_and_pan(tmp_path):
    rows = {
        "</script><b>": ["<b>", "$data"],
        "<!--<script>": ["<b>", '"q"'],
        "a\\n": ["<b>", '"q"'],
        "漢": ["&amp;"],
    }
    diagram = fca.draw(fca.Context.from_rows(rows))
    seen = visit(diagram, tmp_path)
    check_clicks(seen, diagram)
    assert seen["markup"] == 0
    supports = list(map(str, sorted(diagram.concepts.support)))
    assert seen["sorted"] == [supports, supports[::-1]]
    assert seen["kept"] == {"ranks": ["1"], "nodes": 1}
    whole, closer, closest, fitted = seen["widths"]
    assert fitted == whole > closer > closest
    assert seen["panned"] == pytest.approx(50, abs=2)


def test_many_objects_and_bounded_values(tmp_path):
    rng = random.Random(0)
    context = fca.Context.from_rows([rng.sample(range(300), 3) for _ in range(88_162)])
    diagram = fca.draw(context, top=3, work_limit=1000)
    assert diagram.concepts[0].generators is None
    assert "bounded, not exact" in diagram.scene.caption
    check_clicks(visit(diagram, tmp_path), diagram)
