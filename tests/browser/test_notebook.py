"""The widgets in a real JupyterLab."""

import pytest
from playwright.sync_api import expect
from sklearn.neighbors import KNeighborsClassifier

from core import Recipe, load_project
from tests.browser.hosts import shown
from tests.browser.jupyter import KERNEL
from tests.browser.sheets import Sheet, saved
from tests.browser.test_menus import ON_SCREEN, PANEL
from tests.browser.test_painting import painted_classes

ABORT_WRITES = "() => { IDBObjectStore.prototype.put = function () { this.transaction.abort(); }; }"
# Commit 784d305 kept one work, under a random id, for all the Labs that began with the same data.
AS_THE_RELEASE_STORED_IT = """fingerprint => {
  const key = Object.keys(sessionStorage).find((key) => key.startsWith("boundary-lab:work:"));
  const record = { version: 2, now: { own: JSON.parse(sessionStorage[key]).record.now.own } };
  const place = { address: location.href, entry: null, changedPage: false, large: [] };
  const work = { version: 2, time: Date.now(), ...place, left: false, record, actions: [] };
  const course = encodeURIComponent(location.pathname);
  sessionStorage.clear();
  sessionStorage[`boundary-lab:work:${course}:${fingerprint}:k3x9`] = JSON.stringify(work);
}"""


@pytest.mark.journey
def test_drawn_points_reach_python_and_keys_follow_the_focus(notebook):
    keyboard = notebook.page.keyboard
    lab, run, neighbours = notebook.start(), notebook.widget(1), notebook.widget(2)

    lab.button("Point").click()
    lab.page.mouse.click(*lab.pixel_of((2, 1)))
    expect(lab.player).to_have_attribute("data-points", "301")
    for key in ("ArrowLeft", "d", "d"):  # JupyterLab would delete the cell.
        keyboard.press(key)
    expect(lab.player).to_have_attribute("data-step", "299")
    run.plot.click()
    keyboard.press("Home")
    expect(run.player).to_have_attribute("data-step", "0")
    assert (lab.settle().step, notebook.cells.count()) == (299, 4)
    assert "Adelie" in Sheet(saved(run, "Save picture")).texts

    lab.unfold("More settings")
    assert lab.page.locator(PANEL).evaluate(ON_SCREEN)
    lab.page.get_by_label("Steps", exact=True).click()
    keyboard.press("ControlOrMeta+a")
    keyboard.type("123\n")  # JupyterLab would select every cell, and make headings.
    expect(lab.player).to_have_attribute("data-step", "123")
    drawn = notebook.evaluate("[*lab.data.points[-1].tolist(), len(lab.run.data), lab.run.steps]")
    assert drawn == pytest.approx([2, 1, 301, 123], abs=0.1)

    # marimo runs dependent cells again whenever the browser counts a change.
    changes = notebook.evaluate("lab._changes", "lab.data = core.Recipe('iris').make()")
    expect(lab.player).to_have_attribute("data-points", "150")
    lab.settle()
    assert notebook.evaluate("lab._counted") == changes + 1

    penguins = Recipe("penguins").make()
    places, painted = painted_classes(neighbours.settle(), 3)
    predicted = KNeighborsClassifier().fit(penguins.points, penguins.labels).predict(places)
    assert (painted != predicted).mean() < 0.002

    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    notebook.page.wait_for_function(
        "canvas => canvas.getContext('2d').getImageData(9, 9, 1, 1).data[1] < 99",
        arg=run.plot.get_by_test_id("regions").element_handle(),
    )


def test_a_drawing_outlasts_running_its_cell_again_and_a_stopped_lab_takes_no_strokes(notebook):
    notebook.start()
    notebook.draw_point(0.5, 0.3)
    notebook.settle().page.keyboard.press("Shift+Enter")
    notebook.press("Bring it back")
    assert len(notebook.project.data) == 301

    notebook.page.evaluate(ABORT_WRITES)
    notebook.draw_point(0.5, 0.7)
    expect(notebook.page.get_by_text("Your points were not saved")).to_be_visible()
    assert len(load_project(notebook.download("Save a project file")).data) == 302

    notebook.settle().restart_kernel()
    expect(notebook.page.get_by_text("The kernel has stopped")).to_be_visible()
    notebook.page.mouse.click(*notebook.pixel(0.3, 0.5))
    notebook.page.evaluate("new Promise(requestAnimationFrame)")
    assert notebook.player.get_attribute("data-pending") == "0"


def keep_the_kernel_busy(notebook):
    notebook.page.evaluate(f"void {KERNEL}.requestExecute({{code: 'import time; time.sleep(60)'}})")


def test_a_lab_whose_kernel_is_shut_down_says_so_and_shows_the_settings_of_its_run(notebook):
    notebook.start()
    keep_the_kernel_busy(notebook)
    shown(notebook, "Loss").click()
    notebook.page.get_by_role("option", name="Hinge", exact=True).click()
    expect(shown(notebook, "Loss")).to_have_value("Hinge")
    notebook.command("kernelmenu:shutdown")
    expect(notebook.page.get_by_text("The kernel has stopped")).to_be_visible(timeout=30_000)
    expect(shown(notebook, "Loss")).to_have_value("Softmax")


def test_strokes_that_python_never_heard_of_come_back_to_their_lab_alone(notebook):
    notebook.start()
    notebook.draw_point(0.5, 0.3)
    notebook.settle()
    keep_the_kernel_busy(notebook)
    for across in (0.3, 0.7):
        notebook.page.mouse.click(*notebook.pixel(across, 0.5))
    expect(notebook.player).to_have_attribute("data-pending", "2")
    notebook.restart_kernel()
    expect(notebook.page.get_by_text("what you drew is kept")).to_be_visible()

    expect(notebook.widget(3).button("Bring it back")).to_have_count(0)
    notebook.widget(0).press("Bring it back")
    assert len(notebook.project.data) == 303


def test_a_drawing_that_the_release_noted_is_offered_back(notebook):
    notebook.start()
    notebook.draw_point(0.5, 0.3)
    notebook.settle().restart_kernel()
    notebook.page.evaluate(AS_THE_RELEASE_STORED_IT, Recipe("rings").make().fingerprint)
    notebook.widget(0).press("Bring it back")
    assert len(notebook.project.data) == 301
