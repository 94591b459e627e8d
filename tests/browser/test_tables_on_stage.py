"""Categories and a single column, as the browser paints them."""

import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from core import Project, Settings, train
from player import palette
from tests.browser.test_painting import painted_classes
from tests.player.scenes.test_tables import AGE, PORT, passengers

pytestmark = pytest.mark.reuses_tab


def test_the_bands_are_painted_as_the_model_predicts_and_a_point_names_its_cells(lab):
    data = passengers(3).with_columns([AGE, PORT]).subset(np.arange(21, 120))
    run = train(data, settings := Settings(steps=30))
    lab.open().load(Project(data, settings, recipe=None))
    lab.seek(30)
    places, painted = painted_classes(lab, 3)
    bands = np.rint(places[:, 1])
    inside = np.abs(places[:, 1] - bands) < 0.48
    predicted = run.predict(np.column_stack([places[:, 0], bands]))
    assert (painted == predicted)[inside].mean() > 0.999
    expect(lab.button("Spray")).to_be_disabled()

    lab.page.mouse.click(*lab.pixel_of(data.points[5]))
    expect(lab.page.get_by_test_id("pushes")).to_contain_text(f"Port is {data.cells(1)[5]}")


def test_the_curve_over_one_column_is_the_probability_at_the_step_on_show(lab):
    data = passengers().with_columns([AGE])
    run = train(data, settings := Settings(steps=30))
    lab.open().load(Project(data, settings, recipe=None))
    for step in (1, 30):
        lab.seek(step)
        address = lab.plot.get_by_test_id("marks").evaluate("canvas => canvas.toDataURL()")
        marks = np.asarray(Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))))
        rows, columns = np.nonzero((marks == (*ImageColor.getrgb(palette.color(1)), 255)).all(2))
        left, right, bottom, top = lab.box
        x = left + (columns + 0.5) / marks.shape[1] * (right - left)
        y = top - (rows + 0.5) / marks.shape[0] * (top - bottom)
        curve = (y > 0.08) & (y < 0.92)  # Clear of the points that are marked as mistakes.
        assert np.ptp(x[curve]) > (right - left) / 2
        expected = run.probabilities(x[curve, None], step)[:, 1]
        np.testing.assert_allclose(y[curve], expected, atol=0.006)
