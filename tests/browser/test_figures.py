"""Saved figures against `run.predict`, the screen and each other."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix

from core import Dataset, Project, train
from core.project.extent import zoomed
from core.project.links import from_link
from core.project.scale import widened
from player import assets
from player.exports.page import scene_html
from player.scenes.insets import INSETS
from player.scenes.outcome import Outcome
from player.scenes.scene import playground_scene
from tests.browser.sheets import SVG, Sheet, saved, tint
from tests.new_inset import LENGTHS, LENGTHS_DRAWING

pytestmark = pytest.mark.reuses_tab

SHARES = np.random.default_rng(0).uniform(size=(4000, 2))
NAMES = ("猫", "שלום", "قطة", "<script>a&b</script>", "$x$ <b>", "bell\x07")
LONG_NAME = "Depth of the bill in millimetres, measured with dial callipers by two people"


def on_paper(lab):
    """The part of the plane that a saved stage shows, whatever the window's shape."""
    return widened(zoomed(lab.project.extent, lab.project.view.zoom), 4 / 3)


def predicted(lab, settings, step):
    left, right, bottom, top = on_paper(lab)
    places = [left, top] + SHARES * [right - left, bottom - top]
    return train(lab.project.data, settings).predict(places, step)


def share_tinted_as(classes, colors):
    """Points and lines cover the rest."""
    return (np.abs(colors - [tint(k) for k in classes]).max(axis=1) <= 4).mean()


def cut_or_crowded(lab, content):
    """The texts of a saved SVG that run off the sheet, or into another text."""
    return lab.page.evaluate(
        """text => {
            const holder = document.body.appendChild(document.createElement("div"));
            holder.attachShadow({ mode: "open" }).innerHTML = text;
            const [sheet, ...texts] = holder.shadowRoot.querySelectorAll(":host > svg, text");
            const [all, ...boxes] = [sheet, ...texts].map((part) => part.getBoundingClientRect());
            holder.remove();
            const sides = [["left", "right"], ["top", "bottom"]];
            const cut = (a) => sides.some(([from, to]) => a[from] < all[from] || a[to] > all[to]);
            const meet = (a) => (b) =>
                a !== b && sides.every(([from, to]) => a[from] < b[to] && b[from] < a[to]);
            const spoilt = (box) => box.width && (cut(box) || boxes.some(meet(box)));
            return texts.filter((_, i) => spoilt(boxes[i])).map((text) => text.textContent);
        }""",
        content.decode(),
    )


def test_the_stage_is_saved_as_it_is_shown_and_agrees_with_predict(lab):
    lab.page.emulate_media(color_scheme="dark")
    lab.open("?data=spirals&data.classes=5&degree=4&optimizer=adam&strategy=all_pairs&step=12")
    lab.unfold("Show")
    lab.press("Zoom in")
    lab.unfold("Share")
    sheet = Sheet(lab.download("Stage (SVG)"))
    classes = sheet.classes(SHARES, 5)
    assert (classes != predicted(lab, lab.project.settings, 12)).mean() < 0.004
    assert (classes != predicted(lab, lab.project.settings, 300)).mean() > 0.05
    png = lab.download("Stage (PNG)")
    assert share_tinted_as(classes, sheet.pixels(png, SHARES)) > 0.85
    assert Image.open(io.BytesIO(png)).getpixel((0, 0)) == (255, 255, 255, 255)
    assert {"A", "E", "validation", "misclassified"} < set(sheet.texts)

    layers = '["boundaries","arrows","trails","batch"]'
    lab.page.keyboard.press("Escape")
    lab.load(from_link(f"?strategy=all_pairs&view.layers={layers}&view.classifier=1&step=9"))
    lab.page.mouse.click(*lab.pixel(0.5, 0.5))
    lab.settle()
    lab.unfold("Share")
    sheet = Sheet(lab.download("Stage (SVG)"))
    for words in ("A vs C", "Step 9", "weight vector", "0, 1, 2, 4", "in the batch", "probe at"):
        assert words in sheet.words
    run = train(lab.project.data, lab.project.settings)
    left, right, bottom, top = on_paper(lab)
    places = [left, top] + SHARES * [right - left, bottom - top]
    positive = run.weights[9][1] @ run.problem.features(places) > 0
    assert ((sheet.classes(SHARES, 3) == 0) != positive).mean() < 0.002
    faded = sheet.stage()[1].findall(f"{SVG}use[@opacity]")
    assert len(faded) == run.data.counts[1]
    lab.page.keyboard.press("Escape")
    assert f"{run.loss[9]:.4g}" in Sheet(saved(lab, "Options of the loss chart")).texts


def test_names_and_years_are_written_out_in_the_app_and_with_no_server(lab, new_lab, tmp_path):
    points = np.column_stack([np.arange(60) % 10 + 2010, np.arange(60) / 7])
    data = Dataset(points, np.arange(60) // 10, NAMES, ("<i>年</i>", LONG_NAME))
    project = Project(data=data).with_options("settings", steps=4)
    lab.open("?steps=1").load(project).unfold("Share")
    content = lab.download("Stage (SVG)")
    sheet, written = Sheet(content), {*NAMES[:-1], *data.axis_names}
    assert written | {str(year) for year in range(2010, 2020)} < set(sheet.texts)

    assert f"Up: {LONG_NAME}" in sheet.words  # On the axis it is squeezed.

    with lab.page.expect_request("**/gif") as sent:
        gif = lab.download("Animation (GIF)")
    frame = {"name": "frame.png", "mimeType": "image/png", "buffer": b"words"}
    refusal = lab.page.request.post(sent.value.url, multipart={"still": frame})
    assert (refusal.status, refusal.text()) == (
        400,
        "A frame is not a PNG picture that can be read.",
    )
    assert lab.page.request.post(sent.value.url).status == 413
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
    assert Image.open(io.BytesIO(saved(offline, "Save picture", "PNG"))).size == still.size
    assert "training" in Sheet(saved(offline, "Options of the loss chart")).texts
    expect(offline.page.locator("button", has_text="GIF")).to_have_count(0)

    lab.go_to("Data")
    chart = saved(lab, "Save the chart")
    assert written < set(Sheet(chart).texts)
    assert cut_or_crowded(offline, chart) == []

    lab.load(
        project.replace(
            data=Dataset(points, np.arange(60) // 30, ("B", LONG_NAME)), page="two_classes"
        ).with_options("two_classes", topic="tree")
    )
    chart = saved(lab, "Save the chart: Tree of depth")
    assert {"Staircase", LONG_NAME, f"Given to {LONG_NAME}"} < set(Sheet(chart).texts)
    assert cut_or_crowded(offline, chart) == []


def test_an_exploration_is_saved_beside_its_stage_with_its_marks(lab):
    lab.open("?data=rings&degree=2&steps=2&view.explore=convexity&view.segment=[-3,0,3,0.5]")
    sheet = Sheet(saved(lab, "Save the exploration"))
    assert lab.page.get_by_test_id("route").inner_text() in sheet.words
    assert (sheet.texts.count("P"), sheet.texts.count("Q")) == (2, 2)
    lab.unfold("Share")
    stage = Sheet(lab.download("Stage (SVG)"))
    lab.page.keyboard.press("Escape")
    assert stage.texts[0] == "Joint weight matrix, Softmax loss, degree 2"
    assert stage.texts.count("P") == 1
    assert "the segment from P (−3, 0) to Q (3, 0.5)" in stage.texts

    lab.explore("Score surfaces")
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
    deep = "?data=blobs&data.classes=8&strategy=hierarchical&view.tab=probe&view.probe=[1,1]"
    assert cut_or_crowded(lab.load(from_link(deep)), saved(lab, "Save this view")) == []

    lab.choose("Strategy", "One-vs-all")
    shares = lab.page.get_by_test_id("probe").locator(".bl-share").all_inner_texts()
    probe = saved(lab, "Save this view")
    assert len(shares) == 9
    assert [text for text in Sheet(probe).texts if text.endswith("%")] == [
        s.strip() for s in shares
    ]
    assert cut_or_crowded(lab, probe) == []


def exported(project, folder):
    run = train(project.data, project.settings)
    scene = playground_scene(project, Outcome(run), every_tab=True)
    (file := folder / "player.html").write_bytes(scene_html(project, scene, "A run"))
    return file.as_uri(), run


def test_a_new_insets_one_drawing_serves_the_screen_and_its_figure(new_lab, tmp_path, monkeypatch):
    monkeypatch.setitem(INSETS, "lengths", LENGTHS)
    monkeypatch.setitem(assets.FILES, "insets/drawings/lengths.js", LENGTHS_DRAWING)
    address, run = exported(from_link("?strategy=all_pairs&steps=9&step=4&view.tab=odd"), tmp_path)
    lab = new_lab(offline=True)
    lab.page.goto(address)
    details = lab.page.get_by_role("region", name="Details")
    expect(details).to_contain_text("There is no view named “odd”.")
    lab.press("Lengths")
    lengths = [f"{length:.4g}" for length in np.linalg.norm(run.weights[4], axis=1)]
    expect(details.get_by_role("cell")).to_have_text(lengths)
    texts = Sheet(saved(lab, "Save this view")).texts
    assert (texts[0], texts[2::2], texts[3::2]) == (
        "The length of each classifier's weights",
        ["A vs B", "A vs C", "B vs C"],
        lengths,
    )


@pytest.mark.parametrize("strategy", ["all_pairs", "hierarchical"])
def test_awkward_names_are_whole_in_every_insets_figure(new_lab, tmp_path, strategy):
    names = ("猫" * 30, LONG_NAME, *NAMES[1:5])
    points = np.random.default_rng(0).normal(size=(60, 2))
    project = Project(Dataset(points, np.arange(60) // 10, names), recipe=None)
    project = project.with_options("settings", steps=4, strategy=strategy)
    lab = new_lab(offline=True)
    lab.page.goto(exported(project.with_options("view", probe=(0, 0)), tmp_path)[0])
    for tab in ("probe", "confusion", "weights"):
        lab.page.locator(f".bl-tabs > [name={tab}]").click()
        lab.settle()
        content = saved(lab, "Save this view")
        written = Sheet(content).words.replace(" ", "")
        assert all(name.replace(" ", "") in written for name in names)
        assert cut_or_crowded(lab, content) == []


def test_compares_panels_are_saved_together_and_alone(lab, new_lab, tmp_path):
    lab.open(
        'compare?steps=3&data=rings&view.probe=[0,0]&compare.panels=[{"degree":1},{"degree":2}]'
    )
    lab.unfold("Share")
    sheet, gif = Sheet(lab.download("Panels (SVG)")), lab.download("Animation (GIF)")
    count = lab.project.data.n_classes
    for i, settings in enumerate(lab.project.panel_settings()):
        classes = predicted(lab, settings, 3)
        assert (sheet.classes(SHARES, count, i) != classes).mean() < 0.006
        assert share_tinted_as(classes, sheet.pixels(gif, SHARES, i)) > 0.7
    assert {"2. Degree 2", "Where runs 1 and 2 disagree"} < set(sheet.texts)
    verdict = lab.page.get_by_test_id("caption").nth(1).text_content()
    assert f"Joint weight matrix, Softmax · {verdict}" in sheet.texts
    file = tmp_path / "compare.html"
    file.write_bytes(lab.download("Player (HTML)"))
    offline = new_lab(offline=True)
    offline.page.goto(file.as_uri())
    expect(offline.page.get_by_test_id("panel")).to_have_count(2)

    alone = Sheet(saved(offline, "Save panel 2")).words
    assert "2. Degree 2. Joint weight matrix, Softmax" in alone
    assert verdict in alone
