"""From a teacher's folder to a gradebook, with no server but one of plain files."""

import csv
import io
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT
from benchmarks.marking import hand_in, zipped
from benchmarks.site import file_server
from core.lessons.lesson import read_lessons
from tests.browser.site import SiteLab, need_runtime

FOLDER = ROOT / "tests/fixtures/homework"


def boundary_lab(*arguments):
    command = [sys.executable, "-m", "ui.server.launch", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout


def rows(gradebook):
    return list(csv.DictReader(io.StringIO(gradebook.decode("utf-8-sig"))))


def begin(site, name, student_id, choice):
    site.go_to("Lessons")
    site.page.get_by_label("Your name").fill(name)
    site.page.get_by_label("Student ID").fill(student_id)
    site.page.get_by_role("button", name="1. A choice").click()
    site.page.get_by_role("radio", name=choice).check()
    expect(site.button("Show the explanation")).to_have_count(0)


def start(site, title):
    site.page.get_by_role("button", name=title).click()
    expect(site.page.get_by_role("heading", name=title)).to_be_visible()
    site.press("Open the live set-up")


def solve(site, title):
    start(site, title)
    site.page.get_by_role("slider", name="Degree").press("ArrowRight")
    expect(site.page.get_by_text("Goal met")).to_be_visible()
    site.settle()
    address = site.address
    site.press("All lessons")
    return address


def download(site, folder):
    with site.page.expect_download() as started:
        site.button("Download my answers").click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    assert site.troubles() == []
    return path


@pytest.mark.journey
def test_an_honest_student_and_one_who_edits_the_hand_in_are_both_marked_rightly(browser, tmp_path):
    need_runtime()
    boundary_lab("site", tmp_path / "www/week", "--lessons", FOLDER, "--homework")
    with file_server(tmp_path / "www") as url:
        with browser.new_context(timezone_id="Asia/Kolkata") as context:
            site = SiteLab(context.new_page(), f"{url}/week").open()
            begin(site, "Student A", "A 001", "Two")
            link = solve(site, "Your own rings")
            site.page.get_by_label("Your answer").fill("=circles, of course")
            solve(site, "Your own fruit")
            start(site, "A drawing")
            for name, across in zip("AB", (0.2, 0.8), strict=True):
                site.button(f"Class {name} (0)").click()
                site.draw_point(across, 0.5)
                site.settle()
            site.press("All lessons")
            honest = download(site, tmp_path / "class")
        with browser.new_context() as context:
            site = SiteLab(context.new_page(), f"{url}/week").open(link)
            expect(site.page.get_by_text("Work from a link or a file does not")).to_be_visible()
            begin(site, "Student B", "b002", "One")
            solve(site, "Your own fruit")
            edited = download(site, tmp_path / "class")

    assert honest.name == "boundary_lab_homework_Student-A_A-001.html"
    page, rings = edited.read_text(), r'(?s)("name": "2-rings".*?"work": ")(.*?)"'
    assert "Goals met: 1 of 3" in page
    theirs = re.search(rings, honest.read_text())[2]
    page = re.sub(rings, lambda found: f'{found[1]}{theirs}"', page)
    edited.write_text(page.replace('"met": false', '"met": true').replace("✗ Goal not", "✓ Goal"))

    first, second = rows(boundary_lab("mark", tmp_path / "class", "--lessons", FOLDER))
    marks = ["1-choice: right", "2-rings: goal", "3-table: goal", "4-draw: goal", "Total"]
    assert [first[key] for key in ("Name", "ID", *marks)] == ["Student A", "A 001", *"11114"]
    assert [second[key] for key in ("Name", "ID", *marks)] == ["Student B", "b002", *"00101"]
    assert (first["2-rings: answer"], first["Date"][-6:]) == ("'=circles, of course", "+05:30")
    assert "claims the goal" not in first["Notes"]
    assert (
        "2-rings: the file claims the goal, but its data is not that of its ID" in second["Notes"]
    )
    assert "4-draw: the file claims the goal, but it holds no work" in second["Notes"]


@pytest.mark.reuses_tab
@pytest.mark.journey
def test_the_lessons_page_marks_dropped_files_and_shows_how_the_class_answered(lab, tmp_path):
    page, lessons = lab.open("lessons", player=False).page, read_lessons(FOLDER)
    files = {f"{name}.html": hand_in(lessons, f"<b>{name}</b>", name) for name in "ab"}
    (path := tmp_path / "class.zip").write_bytes(zipped(files | {"<i>*c*.html": b"Nothing"}))
    lab.unfold("For teachers: mark hand-ins")
    boxes = page.get_by_test_id("stFileUploaderDropzoneInput")
    boxes.first.set_input_files(path)
    expect(page.get_by_text("drop their files in the second box")).to_be_visible()
    boxes.nth(1).set_input_files(sorted(FOLDER.iterdir()))
    expect(page.get_by_text("Marked 2 students, out of 4 points. Left out 1 file.")).to_be_visible()
    expect(page.get_by_text("<i>*c*.html", exact=True)).to_be_visible()
    expect(page.locator(":text-is('Two ✓') + meter + span")).to_have_text("2 students")
    gradebook = lab.download("Download the gradebook")
    assert gradebook == boundary_lab("mark", path, "--lessons", FOLDER)
    assert [(row["Name"], row["Total"]) for row in rows(gradebook)] == [
        ("<b>a</b>", "4"),
        ("<b>b</b>", "4"),
    ]
