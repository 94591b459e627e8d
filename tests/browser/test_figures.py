"""Saved figures against `run.predict`, the screen and each other."""

import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix

from core import Dataset, Project, dump_project, train
from tests.browser.sheets import SVG, Sheet, saved, tint

SHARES = np.random.default_rng(0).uniform(size=(4000, 2))
NAMES = ("猫", "שלום", "قطة", "<script>a&b</script>", "$x$ <b>", "bell\x07")


def predicted(lab, settings, step):
    left, right, bottom, top = lab.box
    places = [left, top] + SHARES * [right - left, bottom - top]
    return train(lab.project.data, settings).predict(places, step)


def share_tinted_as(classes, colors):
    """Points and lines cover the rest."""
    return (np.abs(colors - [tint(k) for k in classes]).max(axis=1) <= 4).mean()


def test_the_stage_is_saved_as_it_is_shown_and_agrees_with_predict(new_lab):
    lab = new_lab(color_scheme="dark")
    lab.open("?data=spirals&data.classes=5&degree=4&optimizer=adam&strategy=all_pairs&step=12")
    lab.press("Zoom in")
    lab.unfold("Share and export")
    sheet = Sheet(lab.download("Stage (SVG)"))
    classes = sheet.classes(SHARES, 5)
    assert (classes != predicted(lab, lab.project.settings, 12)).mean() < 0.004
    assert (classes != predicted(lab, lab.project.settings, 300)).mean() > 0.05
    png = lab.download("Stage (PNG)")
    assert share_tinted_as(classes, sheet.pixels(png, SHARES)) > 0.85
    assert Image.open(io.BytesIO(png)).getpixel((0, 0)) == (255, 255, 255, 255)
    assert lab.download("Save picture") == png
    assert {"A", "E", "validation", "misclassified"} < set(sheet.texts)

    layers = '["boundaries","arrows","trails","batch"]'
    lab.open(f"?strategy=all_pairs&view.layers={layers}&view.classifier=1&view.tab=probe&step=9")
    lab.page.mouse.click(*lab.pixel(0.5, 0.5))
    lab.settle()
    lab.unfold("Share and export")
    sheet = Sheet(lab.download("Stage (SVG)"))
    for words in ("A vs C", "Step 9", "weight vector", "0, 1, 2, 4", "in the batch", "probe at"):
        assert words in sheet.words
    run = train(lab.project.data, lab.project.settings)
    left, right, bottom, top = lab.box
    places = [left, top] + SHARES * [right - left, bottom - top]
    positive = run.weights[9][1] @ run.problem.features(places) > 0
    assert ((sheet.classes(SHARES, 3) == 0) != positive).mean() < 0.002
    faded = sheet.stage()[1].findall(f"{SVG}use[@opacity]")
    assert len(faded) == run.data.counts[1]
    assert f"{run.loss[9]:.4g}" in Sheet(saved(lab, "Save the loss chart")).texts


def test_names_and_years_are_written_out_in_the_app_and_with_no_server(lab, new_lab, tmp_path):
    points = np.column_stack([np.arange(60) % 10 + 2010, np.arange(60) / 7])
    data = Dataset(points, np.arange(60) // 10, NAMES, ("<i>年</i>", "$y$"))
    project = Project(data=data).with_options("settings", steps=4)
    lab.open().unfold("Share and export")
    lab.upload("project.json", dump_project(project), "project_file")
    content = lab.download("Stage (SVG)")
    sheet, written = Sheet(content), {*NAMES[:-1], *data.axis_names}
    assert written | {str(year) for year in range(2010, 2020)} < set(sheet.texts)

    gif = lab.download("Animation (GIF)")
    last = Image.open(io.BytesIO(gif))
    assert last.n_frames == 5
    last.seek(4)
    still = Image.open(io.BytesIO(lab.download("Stage (PNG)"))).convert("L")
    # Coarsely, since letters are not placed alike at two sizes.
    frame, whole = (
        each.resize((120, 100), Image.Resampling.BOX) for each in (last.convert("L"), still)
    )
    assert (np.abs(np.asarray(frame, float) - whole) > 50).mean() < 0.001

    file = tmp_path / "player.html"
    file.write_bytes(lab.download("Player (HTML)"))
    offline = new_lab(offline=True)
    offline.page.goto(file.as_uri())
    assert Image.open(io.BytesIO(offline.download("Save picture"))).size == still.size
    assert "training" in Sheet(saved(offline, "Save the loss chart")).texts
    expect(offline.page.locator(".bl-formats", has_text="GIF")).to_have_count(0)

    lab.go_to("Data")
    assert written < set(Sheet(saved(lab, "Save the chart")).texts)


def test_an_exploration_is_saved_beside_its_stage_with_its_marks(lab):
    lab.open("?data=rings&degree=2&steps=2&view.explore=convexity&view.segment=[-3,0,3,0.5]")
    sheet = Sheet(saved(lab, "Save the exploration"))
    assert lab.page.get_by_test_id("route").inner_text() in sheet.words
    assert (sheet.texts.count("P"), sheet.texts.count("Q")) == (2, 2)
    stage = Sheet(saved(lab, "Save in another format"))
    assert stage.texts[0] == "Joint weight matrix, Softmax loss, degree 2"
    assert stage.texts.count("P") == 1
    assert "the segment from P (−3, 0) to Q (3, 0.5)" in stage.texts

    lab.press("Score surfaces")
    space = lab.page.get_by_test_id("space")
    expect(space).to_be_visible()
    sheet = Sheet(saved(lab, "Save the exploration"))
    assert set(space.get_attribute("data-range").split()) < set(sheet.texts)
    assert len(sheet.stage(1)[1].findall(f"{SVG}use")) == len(lab.project.data)
    assert Image.open(io.BytesIO(saved(lab, "Save the exploration", "GIF"))).n_frames == 3


def test_the_views_under_the_loss_are_saved_with_their_numbers(lab):
    lab.open("?strategy=hierarchical&validation_fraction=0&steps=9&step=2&view.tab=confusion")
    data = lab.project.data
    given = train(data, lab.project.settings).predict(data.points, 2)
    texts = Sheet(saved(lab, "Save this view")).texts
    counts = [int(text) for text in texts if text.isdigit()]
    assert counts == confusion_matrix(data.labels, given).ravel().tolist()

    lab.press("Weights")
    formulas = lab.page.get_by_test_id("formula")
    expect(formulas).to_have_count(2)
    on_screen = re.findall(r"\d+\.\d+", " ".join(formulas.all_inner_texts()))
    assert re.findall(r"\d+\.\d+", Sheet(saved(lab, "Save this view")).words)[:6] == on_screen

    lab.press("Tree")
    expect(lab.page.locator(".bl-tree")).to_be_visible()
    assert {"A", "B", "C", "#1", "#2"} < set(Sheet(saved(lab, "Save this view")).texts)


def test_each_page_offers_its_own_exports(lab, new_lab, tmp_path):
    lab.open('compare?steps=3&data=rings&compare.panels=[{"degree":1},{"degree":2}]')
    lab.unfold("Share and export")
    sheet, gif = Sheet(lab.download("Panels (SVG)")), lab.download("Animation (GIF)")
    count = lab.project.data.n_classes
    for i, settings in enumerate(lab.project.panel_settings()):
        classes = predicted(lab, settings, 3)
        assert (sheet.classes(SHARES, count, i) != classes).mean() < 0.006
        assert share_tinted_as(classes, sheet.pixels(gif, SHARES, i)) > 0.7
    assert {"2. Degree 2", "Where runs 1 and 2 disagree", "run 2"} < set(sheet.texts)
    assert "2. Degree 2" in Sheet(saved(lab, "Save panel 2")).words
    file = tmp_path / "compare.html"
    file.write_bytes(lab.download("Player (HTML)"))
    offline = new_lab(offline=True)
    offline.page.goto(file.as_uri())
    expect(offline.page.get_by_test_id("panel")).to_have_count(2)

    lab.open("two_classes?two_classes.topic=tree", player=False)
    expect(lab.page.locator(".bl-save")).to_have_count(3)
    sheet = Sheet(saved(lab, "Save the chart: Tree of depth"))
    assert {"Staircase", "Given to B"} < set(sheet.texts)
    lab.open("data", player=False).unfold("Share and export")
    downloads = lab.page.get_by_test_id("stSidebar").get_by_role("button", name="(")
    expect(downloads).to_have_text(["downloadData (CSV)"])


def test_the_server_refuses_frames_that_are_no_pictures_or_of_no_stated_size(lab):
    with lab.open("?steps=2").page.expect_request("**/gif") as sent:
        saved(lab, "Save in another format", "GIF")

    def answer(content):
        frame = {"name": "frame.png", "mimeType": "image/png", "buffer": content}
        response = lab.page.request.post(sent.value.url, multipart={"frame": frame})
        return response.status, response.text()

    assert answer(b"words") == (400, "A frame is not a PNG picture that can be read.")
    assert lab.page.request.post(sent.value.url).status == 413
