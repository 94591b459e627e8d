"""Data in, work out, and work that survives."""

import numpy as np
from playwright.sync_api import expect

from core import Dataset, Project, dump_project, load_project, read_table
from tests.browser.grid import Grid

NAMES = ("<img src=x>", "**a**", "$x$", '"; import os', "=1+1", "</script>", ":smile: a--b")
UNTIDY = (
    "Messwerte März\r\n\r\nNr;Länge;Breite;Art;\r\n1;1,5;2,25;Äpfel;\r\n2;1,75;2,5;äpfel ;\r\n"
    ";;;;\r\n3;;3;Birne;\r\n4;1.204,5;7;Birne;\r\n5;6,5;8;Birne;\r\n6;1;2;Äpfel;\r\n"
).encode("cp1252")


def awkward_project():
    points = np.random.default_rng(0).normal(size=(28, 2)).round(2)
    data = Dataset(points, np.arange(28) % 7, NAMES, ("<i>x</i>", "$y$"))
    return Project(data=data, step=12).with_options("settings", strategy="one_vs_all", steps=30)


def large_project():
    random = np.random.default_rng(0)
    return Project(data=Dataset(random.normal(size=(900, 2)), random.choice(2, 900), "ab"))


def opened(lab, project):
    lab.open().unfold("Share and export")
    lab.upload("project.json", dump_project(project), "project_file")
    return lab


def test_an_untidy_file_is_read_and_a_failed_upload_changes_nothing(lab):
    lab.open("data", player=False).upload("WERTE.TXT", UNTIDY)
    data = lab.project.data
    assert data.axis_names == ("Länge", "Breite")
    assert data.points[:, 0].tolist() == [1.5, 1.75, 1204.5, 6.5, 1]
    expect(lab.page.get_by_test_id("class-counts")).to_contain_text("Äpfel: 3")
    expect(lab.page.get_by_text("Dropped 1 row with a gap in “Länge”: line 7")).to_be_visible()
    lab.page.get_by_text("Merge labels that differ").click()
    lab.settle()
    apart = lab.project.data
    assert apart.n_classes == 3
    lab.upload("photo.csv", b"\x89PNG\r\n\x1a\n" + bytes(100))
    expect(lab.page.get_by_text("This file is an image")).to_be_visible()
    assert lab.project.data == apart


def test_pasted_cells_can_be_edited_in_the_grid_and_a_refused_cell_keeps_its_value(new_lab):
    lab = new_lab(permissions=["clipboard-read", "clipboard-write"]).open("data", player=False)
    lab.page.get_by_role("tab", name="Paste").click()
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

    lab.press("Add point")
    grid.root.click(position={"x": 15, "y": 52})
    expect(grid.root.locator("tbody tr").first).to_have_attribute("aria-selected", "true")
    with lab.answered():
        lab.page.keyboard.press("Delete")
    assert lab.project.data.points.tolist() == [[0.001, 5], [1.5, 1], [0, 0]]


def test_a_column_typed_before_the_grids_editor_has_arrived_loses_no_key(lab):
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


def test_a_link_opens_the_same_work_in_a_new_tab_and_after_a_reload(lab, new_lab):
    lab.open("?loss=hinge").press("Spray")
    lab.drag(lab.pixel(0.1, 0.1), lab.pixel(0.4, 0.1))
    lab.seek(42)
    lab.unfold("Share and export")
    link = lab.page.get_by_test_id("link").input_value()
    project = lab.project
    assert len(project.data) > 320
    for tab in (new_lab().open(link), lab.open(lab.address)):
        assert (tab.project, tab.step, tab.box) == (project, 42, lab.box)


def test_a_damaged_link_gives_notices_and_keeps_what_is_sound(lab):
    lab.open("?degree=99&loss=hinge&points=eJxLTEoGAAJ")
    expect(lab.page.get_by_text("“degree” was left at its default")).to_be_visible()
    expect(lab.page.get_by_text("The points in this link are damaged")).to_be_visible()
    assert lab.project == Project().with_options("settings", loss="hinge")


def test_work_too_large_for_a_link_survives_a_reload_and_offers_the_project_file(lab, new_lab):
    opened(lab, large_project())
    expect(lab.page.get_by_text("Share the project file instead")).to_be_visible()
    assert len(lab.address) < 200
    expect(lab.open(lab.address).player).to_have_attribute("data-points", "900")
    expect(new_lab().open(lab.address).page.get_by_text("too large for a link")).to_be_visible()


def test_a_project_file_reopens_on_its_page(lab, new_lab):
    lab.open('compare?step=5&data=wine&compare.panels=[{"degree":1},{"degree":3}]')
    lab.unfold("Share and export")
    project = load_project(lab.download("Project file"))
    other = opened(new_lab(), project)
    expect(other.page.get_by_test_id("panel").last).to_contain_text("Degree 3")
    assert (other.address, other.step) == (lab.address, 5)


def test_the_exported_html_plays_with_the_network_off(lab, new_lab, tmp_path):
    file = tmp_path / "player.html"
    file.write_bytes(opened(lab, awkward_project()).download("Player (HTML)"))
    offline = new_lab(offline=True)
    offline.page.goto(file.as_uri())
    expect(offline.player).to_have_attribute("data-step", "12")
    assert offline.page.locator(".bl-chip span").all_inner_texts() == list(NAMES)
    expect(offline.page.locator("[data-curves='2']")).to_have_count(2)
    offline.button("Play").click()
    expect(offline.player).to_have_attribute("data-step", "30")
    offline.press("Confusion")
    expect(offline.page.get_by_test_id("confusion")).to_contain_text(NAMES[0])
    assert offline.page.locator("img").count() == 0


def test_names_stay_text_on_every_page(lab):
    project = awkward_project()
    opened(lab, project)
    assert read_table(lab.download("Data (CSV)")).to_dataset().axis_names == ("<i>x</i>", "$y$")
    lab.press("Classifiers")
    lab.page.get_by_test_id("accuracy-chart").locator(".bl-graph").hover()
    expect(lab.page.locator(".bl-chart-hint").last).to_contain_text("<img src=x> vs the rest")
    lab.choose("Strategy", "Hierarchical")
    lab.unfold("Strategy options")
    pills = lab.page.locator("[class*=st-key-settings-side0] button:has(p)").all_inner_texts()
    assert [pill.replace("\u2060", "") for pill in pills] == list(NAMES)
    main = lab.page.get_by_test_id("stMain")
    for title in ("Data", "Step by step", "Compare", "Two classes", "Overfitting"):
        lab.go_to(title)
        expect(main).to_contain_text("<img src=x>")
        assert main.locator("img[src=x]").count() == 0
