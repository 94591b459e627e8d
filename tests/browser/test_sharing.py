"""The Data page's grid and tiles, and work that leaves as a link or a page."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_wine

from core import Dataset, Project
from core.project.links import from_link
from tests.browser.grid import Grid

pytestmark = pytest.mark.reuses_tab

NAMES = ("<img src=x>", "**a**", "$x$", '"; import os', "=1+1", "</script>", ":smile: a--b")


def awkward_project():
    points = np.random.default_rng(0).normal(size=(28, 2)).round(2)
    data = Dataset(points, np.arange(28) % 7, NAMES, ("<i>x</i>", "$y$"))
    return Project(data=data, recipe=None, step=12).with_options(
        "settings", strategy="one_vs_all", steps=30
    )


def test_pasted_cells_can_be_edited_in_the_grid_and_a_refused_cell_keeps_its_value(lab):
    lab.open("data?data.size=12", player=False)
    lab.page.get_by_label("Cells copied").fill("u\tv\tkind\n1\t2\tp\n3\t5\tq\n4\t1\tp")
    lab.press("Use these cells")
    grid = Grid(lab, "grid")
    grid.type(0, 0, ".25")
    grid.type(1, 0, "1e-3")
    grid.paste(2, 0, "1,5")
    assert lab.project.data.points.tolist() == [[0.25, 2], [0.001, 5], [1.5, 1]]
    expect(lab.page.locator("[aria-label^='Download as CSV']").last).to_have_css("display", "none")

    grid.type(0, 2, "pp")
    grid.type(0, 2, "p")
    assert lab.project.data.class_names == ("p", "q")
    grid.select(0, 2)
    with lab.answered():
        lab.page.keyboard.press("Delete")
    expect(lab.page.get_by_text("“class” in row 1 cannot be empty")).to_be_in_viewport()
    assert lab.project.data.labels.tolist() == [0, 1, 0]

    lab.press("Dismiss")
    lab.press("Add point")
    grid.root.click(position={"x": 15, "y": 52})
    expect(grid.root.locator("tbody tr").first).to_have_attribute("aria-selected", "true")
    with lab.answered():
        lab.page.keyboard.press("Delete")
    assert lab.project.data.points.tolist() == [[0.001, 5], [1.5, 1], [0, 0]]


def test_a_column_typed_before_the_grids_editor_has_arrived_loses_no_key(new_lab):
    lab = new_lab()
    page, held = lab.page, []
    page.route("**/data-grid-overlay-editor*", lambda route: held.append(route))
    grid = Grid(lab.open("data?data.size=12", player=False), "grid")
    grid.select(0, 0)
    page.keyboard.type(".25\n1.7x")
    page.keyboard.press("Backspace")
    page.keyboard.type("5\n-3.5\n")
    held[0].continue_()
    expect(grid.cell(2, 0)).to_have_text("-3.5")

    # On a busy machine, Enter comes before the timers of the keys before it.
    page.keyboard.type("8")
    expect(page.locator(".gdg-input")).to_be_focused()
    lab.settle()
    with lab.answered():
        page.evaluate("""["Shift", "Enter"].forEach((key) => document.activeElement.dispatchEvent(
            new KeyboardEvent("keydown", { key, bubbles: true })))""")
    assert lab.project.data.points[:4, 0].tolist() == [0.25, 1.75, -3.5, 8]


def test_cells_pasted_into_the_grid_edit_it_and_are_not_opened_as_a_table(lab):
    lab.open("data?data.size=60", player=False)
    grid, points = Grid(lab, "grid"), lab.project.data.points.copy()
    grid.paste(0, 0, "1\t2\tA\n3\t4\tA\n5\t6\tB\n7\t8\tB")
    points[:4] = [[1, 2], [3, 4], [5, 6], [7, 8]]
    assert lab.project.data.points.tolist() == points.tolist()
    assert lab.project.data.labels[:4].tolist() == [0, 0, 1, 1]

    grid.paste(1, 1, "10\n20\n30\n")
    points[1:4, 1] = [10, 20, 30]
    assert lab.project.data.points.tolist() == points.tolist()
    expect(lab.page.get_by_text("Pasted cells")).to_have_count(0)

    lab.page.evaluate("navigator.clipboard.writeText('u,v,kind\\n1,2,p\\n3,5,q\\n4,1,p')")
    lab.page.mouse.click(5, 400)  # On the page's margin, so that the grid loses the focus.
    with lab.answered():
        lab.page.keyboard.press("Control+v")
    assert len(lab.project.data) == 3


def test_a_click_on_a_wide_tables_tile_chooses_its_axes(lab):
    raw = load_wine(as_frame=True).frame.to_csv(index=False).encode()
    lab.open("data?data.size=12", player=False).upload("wines.csv", raw)
    tile = lab.page.locator(".st-key-wide-tile-3")
    with lab.answered():
        tile.click(position={"x": 40, "y": 30})  # On the plot, not on its caption.
    score = lab.page.get_by_test_id("stMetricValue").first.inner_text()
    expect(tile).to_contain_text(f"{score} {' and '.join(lab.project.data.axis_names)}")
    with lab.answered():
        lab.page.locator(".st-key-wide-tile-components").click(position={"x": 40, "y": 30})
    assert lab.project.data.axis_names[0].startswith("PC1")


def test_the_link_is_copied_and_names_stay_text_on_every_page_and_offline(lab, new_lab, tmp_path):
    lab.open("?steps=1").load(awkward_project()).unfold("Share")
    lab.press("Copy")
    expect(lab.button("Copied")).to_be_focused()
    assert from_link(lab.page.evaluate("navigator.clipboard.readText()")) == awkward_project()

    file = tmp_path / "player.html"
    file.write_bytes(lab.download("Player (HTML)"))
    offline = new_lab(offline=True)
    offline.page.goto(file.as_uri())
    expect(offline.player).to_have_attribute("data-step", "12")
    assert offline.page.locator(".bl-chip > span").all_inner_texts() == list(NAMES)
    for chart, curves in ("loss", "2"), ("accuracy", "3"):
        graph = offline.page.get_by_test_id(f"{chart}-chart").locator(".bl-graph")
        expect(graph).to_have_attribute("data-curves", curves)
    offline.button("Play").click()
    expect(offline.player).to_have_attribute("data-step", "30")
    offline.press("Confusion")
    expect(offline.page.get_by_test_id("confusion")).to_contain_text(NAMES[0])
    assert offline.page.locator("img").count() == 0

    lab.page.keyboard.press("Escape")
    lab.press("Classifiers")
    lab.page.get_by_test_id("accuracy-chart").locator(".bl-graph").hover()
    expect(lab.page.locator(".bl-chart-hint").last).to_contain_text("<img src=x> vs the rest")
    lab.choose("Strategy", "Hierarchical")
    lab.unfold("More settings")
    sides = lab.page.get_by_role("group", name="question #1").get_by_role("button")
    expect(sides).to_have_text(list(NAMES))
    main = lab.page.get_by_test_id("stMain")
    for title in ("Data", "Step by step", "Compare", "Two classes", "Overfitting"):
        lab.go_to(title)
        expect(main).to_contain_text("<img src=x>")
        assert main.locator("img[src=x]").count() == 0
