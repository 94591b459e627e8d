"""Halos, margins and one scale, as the stage paints them."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from core import Dataset, Project, Settings, train
from core.analysis.pull import pulls
from core.project.options import View

pytestmark = pytest.mark.reuses_tab

SEVEN = Dataset([[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]], [0] * 4 + [1] * 3, "RB")


def inked(lab, layer):
    """The places of a layer's painted pixels, in the data's units."""
    address = lab.plot.get_by_test_id(layer).evaluate("canvas => canvas.toDataURL()")
    picture = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1])))
    rows, columns = np.nonzero(np.asarray(picture.convert("RGBA"))[..., 3] > 40)
    left, right, bottom, top = lab.box
    x = left + (columns + 0.5) / picture.width * (right - left)
    return np.column_stack([x, top - (rows + 0.5) / picture.height * (top - bottom)])


def distances(places, points):
    return np.linalg.norm(places[:, None] - points, axis=2)


def test_a_lecturer_gets_the_seven_points_margin_and_support_vectors(lab):
    lab.open("?steps=1").load(Project(SEVEN, Settings(), recipe=None, frame=(0, 5, 0, 5)))
    lab.choose("Loss", "Hinge")
    expect(lab.page.get_by_test_id("layer-words")).to_contain_text("So far")
    lab.press("Use Newton's method")
    words = lab.page.get_by_test_id("layer-words")
    expect(words).to_have_text("Margin 0.35355 each side · 4 support vectors")

    marks = inked(lab, "marks")
    on_a_margin = np.abs(np.abs(1 + marks @ [-2, 2]) - 1) < 0.08
    assert np.ptp(marks[on_a_margin], axis=0).min() > 4.5
    rings = distances(marks[~on_a_margin], SEVEN.points)
    assert rings.min(axis=1).max() < 0.2
    assert set(rings.argmin(axis=1)) == {1, 2, 4, 5}

    lab.unfold("Show")
    lab.page.get_by_role("checkbox", name="Margins").uncheck()
    lab.settle()
    assert not len(inked(lab, "marks")) and lab.project.view.layers_off == ("margins",)
    expect(words).to_be_hidden()


def test_the_layers_words_stay_off_the_plots_at_every_step(lab):
    panels = 'compare.panels=[{"loss":"softmax"},{"loss":"hinge"},{"loss":"crammer_singer"}]'
    lab.open(f'compare?data=penguins&steps=20&{panels}&view.layers=["exact"]&view.exact=lda')
    for size in (1280, 720), (390, 844):
        lab.resize(*size)
        heights = set()
        for step in 0, 20:
            lab.seek(step)
            for panel in lab.page.get_by_test_id("panel").all():
                words = panel.get_by_test_id("layer-words").bounding_box()
                plot = panel.locator(".bl-plot").bounding_box()
                assert 0 < words["height"] <= plot["y"] - words["y"] + 1
                heights.add(round(plot["height"]))
        assert len(heights) == 1


def test_halos_are_asked_for_and_follow_the_step_also_in_an_exported_player(lab, new_lab, tmp_path):
    settings = Settings(loss="perceptron", steps=6)
    run = train(SEVEN, settings)
    lab.open("?steps=1").load(Project(SEVEN, settings, recipe=None, view=View()))
    lab.unfold("Share")
    (tmp_path / "run.html").write_bytes(lab.download("Player (HTML)"))
    lab.page.keyboard.press("Escape")
    for player in lab, exported(new_lab(), tmp_path / "run.html"):
        player.unfold("Show")
        player.page.get_by_role("checkbox", name="Who pulls").check()
        player.page.keyboard.press("Escape")
        for step in 0, 1:
            player.seek(step)
            haloed = set(distances(inked(player, "halos"), SEVEN.points).argmin(axis=1))
            assert haloed == set(np.flatnonzero(pulls(run.problem, run.weights[step])))
            assert 0 < len(haloed) < 7


def exported(lab, path):
    lab.page.goto(path.as_uri())
    lab.page.locator("[data-sharp=true]").wait_for()
    return lab


def test_generated_data_has_one_scale_in_any_window_and_a_table_is_stretched(lab):
    def pixel_shapes():
        plots = lab.page.locator(".bl-plot").all()
        boxes = [
            (json.loads(plot.get_attribute("data-box")), plot.bounding_box()) for plot in plots
        ]
        return [(b[1] - b[0]) / (b[3] - b[2]) * on["height"] / on["width"] for b, on in boxes]

    for page in "?", "compare?":
        lab.open(f"{page}data=rings&degree=2&steps=5")
        for size in (1900, 700), (768, 1024), (390, 844), (844, 390):
            lab.resize(*size)
            assert pixel_shapes() == pytest.approx([1] * len(pixel_shapes()), rel=0.01), size
    lab.resize(1280, 720)
    assert lab.open("?data=iris&steps=5").box == pytest.approx(lab.project.extent)


def test_a_point_drawn_beside_the_extent_leaves_the_stage_still_and_is_kept_in_view(lab):
    lab.open("?steps=5&view.probe=[1,1]")
    box, extent = lab.box, lab.project.extent
    lab.draw_point(0.02, 0.5)
    lab.settle()
    drawn = lab.project.data.points[-1]
    assert drawn[0] < extent[0] and lab.box == pytest.approx(box)
    assert lab.project.view.probe == (1, 1)
    lab.resize(390, 844)
    assert lab.box[0] <= drawn[0] + 1e-9
