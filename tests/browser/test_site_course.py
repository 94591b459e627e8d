"""The site's Python, in the browser, gives what the app's does: for tables, exports and lessons."""

from playwright.sync_api import expect

from benchmarks.harness import ROOT
from core import read_table
from core.lessons.lesson import load_lessons
from core.tables import dataset_to_csv
from tests.browser.hosts import TABLE
from tests.core.tables.test_formats import TEXTS, merged_by_pandas, merged_xls
from tests.player.workspace.shell import Shell

GERMAN = "Größe;Maß;Stadt\n1,5;2;Köln\n2,5;1;Köln\n6;7,25;Lübeck\n7;5;Lübeck\n"
JAPANESE = "周囲\t高さ\t種類\n1\t2\tハンノキ\n5\t4\tブナ\n2\t1\tハンノキ\n"


def test_tables_are_read_as_in_the_app_by_a_reader_that_comes_when_it_is_needed(site):
    alert = site.page.get_by_role("alert")
    site.open("?steps=5")
    for name, file in (("core.tables", TABLE), ("python_calamine", merged_xls())):
        site.page.context.route(f"**/{name}.zip", lambda route: route.abort())
        site.upload("mine", file)
        expect(site.page.get_by_text(f"{name}.zip could not be fetched")).to_be_visible()
        site.page.context.unroute(f"**/{name}.zip")
        site.upload("mine", file)
        assert site.project.data == read_table(file).to_dataset()
    site.upload("japanese.tsv", JAPANESE.encode("cp932"))
    site.unfold("How it was read")
    site.choose("Encoding", "Japanese")
    site.page.keyboard.press("Escape")
    assert site.project.data == read_table(JAPANESE).to_dataset()
    files = {
        "german.csv": GERMAN.encode("cp1252"),
        "a.xlsx": merged_by_pandas("openpyxl"),
        "a.arff": TEXTS["sparse arff"].encode(),
        "a.ods": merged_by_pandas("odf"),
        "a.json": TEXTS["json lines"].encode(),
        "wine.csv": (ROOT / "sample_data/wine.csv").read_bytes(),
    }
    for name, file in files.items():
        site.upload(name, file)
        assert site.project.data == read_table(file).to_dataset(), name
    site.reload()
    site.choose("x column", "ash")
    assert site.project.data.axis_names[0] == "ash"

    site.unfold("Share")
    assert site.download("Data (CSV)") == dataset_to_csv(site.project.data)
    assert site.download("History (CSV)").count(b"\n") == 7
    assert b"train(" in site.download("Python script")
    exported = site.page.context.new_page()
    exported.set_content(site.download("Player (HTML)").decode())
    expect(exported.get_by_test_id("player")).to_have_attribute("data-points", "178")
    exported.close()
    for kind, file in (("Stata", b"<stata_dta>"), ("LIBSVM", b"1 1:0.5 2:3\n2 1:2 2:1")):
        site.upload("theirs", file)
        expect(alert.filter(has_text=kind)).to_contain_text("needs the full app")


def draw_stripes(site):
    for name, across in zip("ABC", (0.1, 0.75, 0.85), strict=True):
        site.button(f"Class {name} (0)").click()
        for down in (0.1, 0.3, 0.5, 0.7, 0.9):
            site.draw_point(across, down)


def in_settings(site, *moves):
    site.unfold("More settings")
    for move, *given in moves:
        move(*given)
    site.page.keyboard.press("Escape")


def test_every_lesson_shows_what_it_does_in_the_app_and_every_challenge_can_be_met(site):
    page, in_app = site.page, Shell("/lessons")
    bar = page.get_by_role("region", name="Lesson", exact=True)

    def slide(label, place):
        page.get_by_role("slider", name=label).fill(str(place))

    def lower_the_threshold():
        slider = page.get_by_role("slider", name="Threshold")
        while "Goal met" not in bar.inner_text() and int(slider.input_value()):
            slider.press("ArrowLeft")
            site.settle()

    solutions = {
        "21-draw-all-pairs": lambda: draw_stripes(site),
        "22-spirals": lambda: slide("Degree", 2),
        "23-two-terms": lambda: in_settings(site, *((site.press, t) for t in ("x₁", "x₂", "x₁x₂"))),
        "24-tame": lambda: in_settings(site, (slide, "L2 penalty", 7)),
        "25-ten-steps": lambda: in_settings(site, (site.type, "Exact rate", 25)),
        "26-unmask": lambda: site.choose("Strategy", "All-pairs"),
        "42-threshold": lower_the_threshold,
    }
    site.open("?page=lessons")
    for at, lesson in enumerate(load_lessons()[0]):
        page.locator(".bl-card").nth(at).click()
        site.settle()
        site.press("Open the live set-up")
        in_app.act("start_lesson", lesson=lesson.name)
        figures = [f["before"] + f["value"] + f["after"] for f in in_app.state["goal"]["remarks"]]
        expect(bar.get_by_role("listitem")).to_have_text(figures)
        assert site.project.data == in_app.project.data
        panels = in_app.project.compare.panels if in_app.project.page == "compare" else []
        expect(page.locator(".bl-plot")).to_have_count(len(panels) + 1)  # Or where they differ.
        if lesson.goal:
            solutions[lesson.name]()
            site.settle()
            expect(bar).to_contain_text("Goal met")
        expect(page.locator(".bl-notice")).to_have_count(0)
        site.press("All lessons")
