"""The HTML page in headless Chromium, used as a reader would."""

import random
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import solver_fca as fca
from solver_fca.integers import to_decimal

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
KARATE = fca.draw(fca.example("karate"))
BEINGS = fca.draw(fca.example("living-beings"))

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def visit(browser, tmp_path):
    errors, opened = [], []

    def visit(diagram, **device):
        diagram.save(path := tmp_path / "page.html")
        assert not re.search(r"(src|href)=|url\(|@import|https?:", path.read_text("utf-8"))
        opened.append(browser.new_context(permissions=["clipboard-read"], **device))
        page = opened[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.as_uri())
        return page

    yield visit
    for context in opened:
        context.close()
    assert not errors


def rows(page):
    return page.locator("tbody tr")


def ranks(page):
    return [int(rank) for rank in page.locator("tbody td:first-child").all_text_contents()]


def disc(page, rank):
    return page.locator(f'[data-rank="{rank}"] circle')


def view(page):
    return [float(n) for n in page.get_attribute("#diagram", "viewBox").split()]


def is_within(inner, outer):
    a, b = inner.bounding_box(), outer.bounding_box()
    return all(
        b[at] - 1 <= a[at] and a[at] + a[size] <= b[at] + b[size] + 1
        for at, size in [("x", "width"), ("y", "height")]
    )


def test_each_node_shows_its_concept(visit):
    page = visit(BEINGS)
    for rank, row in enumerate(BEINGS.concepts, 1):
        disc(page, rank).click()
        assert tuple(page.locator("#intent span").all_text_contents()) == row.intent
        assert tuple(page.locator("#extent span").all_text_contents()) == row.extent
        plural = "s" * (row.generators != 1)
        assert (
            page.inner_text("#exact")
            == f"{row.generators} generator{plural} of 2^{row.support} subsets"
        )


def test_names_stay_text_and_are_quoted_where_they_hold_commas(visit):
    names = ["</script><b>", "a, b", "=1+1", "$x"]
    page = visit(fca.draw(fca.Context.from_rows([names, names[:2]])))
    assert page.locator("b").count() == 0
    assert "</script><b>, 'a, b', =1+1, $x" in page.locator("td:last-child").all_text_contents()


def test_a_name_narrows_the_picture_and_the_table(visit):
    page, table = visit(BEINGS), list(BEINGS.concepts)
    page.get_by_label("Name").fill("frog")
    assert ranks(page) == [at for at, row in enumerate(table, 1) if "Frog" in row.extent]
    page.keyboard.press("Escape")
    page.locator('[data-name="has limbs"]').click()
    assert ranks(page) == [at for at, row in enumerate(table, 1) if "has limbs" in row.intent]
    assert page.locator(".node").count() == len(ranks(page))


def test_the_slider_leaves_a_true_diagram_and_survives_going_back(visit):
    page = visit(KARATE)
    page.locator("#slider").fill(str(int(page.get_attribute("#slider", "max")) - 6))
    shown = ranks(page)
    edges = page.evaluate("state.edges.map((edge) => [edge.upper.rank, edge.lower.rank])")
    assert 5 < len(shown) < 20 and page.locator("polyline").count() == len(edges)

    def read(rank):
        own = page.locator(f'[data-rank="{rank}"] tspan').all_text_contents()
        return set(own).union(*(read(upper) for upper, lower in edges if lower == rank))

    assert [read(rank) for rank in shown] == [
        set(row.intent) for row in KARATE.concepts[: len(shown)]
    ]
    page.goto("about:blank")
    page.go_back()
    page.wait_for_function("state.shown.length === stops[slider.value].rank")
    assert ranks(page) in (shown, list(range(1, 137)))


def test_a_copy_is_what_is_shown(visit):
    page = visit(KARATE)
    rows(page).nth(3).click()
    for part, text in ("#intent", "32, 33"), ("#exact", "4042 generators of 2^12 subsets"):
        page.locator(part).select_text()
        page.keyboard.press("ControlOrMeta+C")
        assert page.evaluate("navigator.clipboard.readText()").strip() == text


def test_a_dragged_picture_and_its_rows_can_be_saved(visit, tmp_path):
    page = visit(BEINGS)

    def saved(kind):
        with page.expect_download() as download:
            page.get_by_label(kind).click()
        return Path(download.value.path())

    before = saved("TikZ").read_text().splitlines()
    box = disc(page, 3).bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + 60, box["y"] + 5, steps=3)
    page.mouse.up()
    [changed] = set(saved("TikZ").read_text().splitlines()) - set(before)
    assert "(c3) at" in changed
    assert len(ElementTree.parse(saved("SVG")).findall(".//{*}circle")) == 19
    report = fca.cross_check(fca.example("living-beings"), against=saved("CSV"))
    assert (report[0].agreed, report.failures) == (19, [])


def test_a_print_has_every_row(visit):
    page = visit(KARATE)
    page.emulate_media(media="print")
    assert is_within(rows(page).last, page.locator("#listing"))
    assert len(re.findall(rb"/Type /Page\b", page.pdf(landscape=True))) > 4


def test_the_picture_and_the_table_follow_each_other(visit):
    page = visit(KARATE)
    rows(page).nth(5).dblclick()
    assert page.inner_text("#rank") == "Concept 6 of 136"
    for _ in range(6):
        page.get_by_label("Zoom in").click()
    assert is_within(disc(page, 6), page.locator("#diagram"))
    page.click("#fit")
    disc(page, 130).click(force=True)
    assert is_within(page.locator("tr.chosen"), page.locator("#listing"))


def test_the_keyboard_alone(visit):
    page = visit(KARATE)
    page.focus("#save-csv")
    start = view(page)
    for key in "Tab", "ArrowRight":
        page.keyboard.press(key)
    assert view(page)[0] > start[0]
    page.focus('tbody [tabindex="0"]')
    for key in "ArrowDown", "ArrowDown", "ArrowUp":
        page.keyboard.press(key)
    assert page.inner_text("#rank") == "Concept 2 of 136"
    page.keyboard.press("Escape")
    assert page.is_hidden("#concept")
    assert not re.search(
        r"- (button|slider|combobox|img)(:|$)", page.locator("body").aria_snapshot(), re.MULTILINE
    )


def test_on_a_phone(visit):
    page = visit(KARATE, viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
    start, touch = view(page), page.context.new_cdp_session(page)
    for kind, gap in ("touchStart", 20), ("touchMove", 50), ("touchMove", 90), ("touchEnd", None):
        points = [{"x": 190 + side * gap, "y": 400, "id": side + 1} for side in (-1, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert view(page)[2] < start[2] / 2
    rows(page).nth(90).tap()
    assert 0 < page.locator("#rank").bounding_box()["y"] < 760
    assert page.inner_text("#rank") == "Concept 91 of 136"


def test_a_huge_extent_opens_at_its_start(visit):
    rng = random.Random(0)
    diagram = fca.draw(
        fca.Context.from_rows([rng.sample(range(300), 3) for _ in range(88_162)]), top=3
    )
    page = visit(diagram)
    rows(page).nth(0).click()
    assert page.inner_text("#extent-size") == "(88,162)"
    top = diagram.concepts[0].generators
    assert page.text_content("#exact").startswith(
        "Only bounded" if top is None else to_decimal(top)
    )
    page.evaluate("byId('extent').scrollTop = 1e9")
    rows(page).nth(1).click()
    assert page.evaluate("byId('extent').scrollTop") == 0
