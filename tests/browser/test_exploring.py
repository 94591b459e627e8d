"""The four explorations against the numbers of core."""

import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from core import Project, train
from core.analysis.lift import Lift
from core.project.extent import grid
from core.project.scale import widened
from player import palette
from tests.browser.test_painting import painted_classes
from tests.browser.test_watching import inked

pytestmark = pytest.mark.reuses_tab


def run_of(lab, **changes):
    return train(lab.project.data, lab.project.settings.replace(**changes))


def yours(lab, figure):
    row = lab.page.get_by_test_id("scoreboard").locator("tr", has_text=figure)
    return float(row.locator("td").first.inner_text().rstrip("%"))


def colors_in_cube(lab, places, span):
    """The colours at (across, up) in a cube seen square on, which is given `span` of the height."""
    canvas = lab.page.get_by_test_id("space").locator("canvas")
    png = base64.b64decode(canvas.evaluate("canvas => canvas.toDataURL()").split(",")[1])
    picture = np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)
    height, width = picture.shape[:2]
    size = min((width - 42) / 8**0.5, (height - 42) / span)
    pixels = np.array([width / 2, height / 2 - 5.6]) + size * places * (1, -1)
    return picture[pixels[:, 1].astype(int), pixels[:, 0].astype(int)]


def nearest_class(colors, shade=lambda color: color):
    own = shade(np.array([ImageColor.getrgb(palette.color(k)) for k in range(3)]))
    return np.abs(colors[:, None] - own).sum(axis=2).argmin(axis=1)


def test_a_dragged_boundary_is_measured_by_core_and_descent_goes_on_from_it(lab):
    lab.open("?steps=40").explore("Beat the machine")
    machine = run_of(lab)
    path = np.linspace((-2, 1), (-1, -2), 300)
    on_boundary = path[np.argmax(machine.predict(path) != 0)]
    lab.page.mouse.move(*lab.pixel_of(on_boundary))
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.pixel_of(on_boundary + np.array([0, 1.2])), steps=3)
    expect(lab.page.get_by_test_id("scoreboard")).not_to_contain_text("–")  # Before letting go.
    lab.page.mouse.up()
    lab.settle()

    hand = np.array(lab.project.view.hand)
    assert hand[:, 1:] == pytest.approx(machine.weights[-1, :, 1:], rel=1e-5)
    assert abs(hand[0, 0] - machine.weights[-1, 0, 0]) > 0.2
    mine = run_of(lab, initial_weights=hand.tolist())
    assert yours(lab, "Loss") == pytest.approx(mine.loss[0], rel=1e-3)
    assert yours(lab, "Training accuracy") == pytest.approx(100 * mine.accuracy[0], abs=0.06)

    lab.page.get_by_label("Scale all weights").press("End")
    lab.settle()
    scaled = run_of(lab, initial_weights=(10 * hand).tolist())
    assert yours(lab, "Loss") == pytest.approx(scaled.loss[0], rel=1e-3)
    assert scaled.loss[0] != pytest.approx(mine.loss[0], rel=0.05)
    places, painted = painted_classes(lab, 3)
    assert (painted != mine.predict(places, 0)).mean() < 0.002

    lab.button("Descend from here").click()
    expect(lab.button("Start over")).to_be_disabled()
    lab.press("Rewind")
    assert np.array(lab.project.settings.initial_weights) == pytest.approx(10 * hand, rel=1e-5)
    assert lab.project.view.hand is None


def test_the_words_describe_the_boundaries_by_hand_and_another_strategy_drops_them(lab):
    lab.open("?steps=40&view.explore=beat&view.hand=[[0,-1,0],[-9,0,0],[0,1,0]]")
    sentence, key = lab.page.get_by_test_id("sentence"), lab.page.locator(".bl-key")
    expect(sentence).to_contain_text("set by hand")
    expect(key).to_contain_text("B is never predicted")
    lab.choose("Strategy", "All-pairs")  # It too has three rows of weights, but they mean others.
    assert lab.project.view.hand is None
    expect(sentence).not_to_contain_text("set by hand")
    expect(key).not_to_contain_text("never predicted")

    machine = lab.project.with_options("settings", initial_weights=[[0, 0, 0]] * 3, steps=0)
    lab.load(machine.with_options("view", hand=run_of(lab).weights[-1].tolist()))
    expect(sentence).to_contain_text("set by hand")
    expect(key).not_to_contain_text("never predicted")
    lab.press("Start over")
    expect(key).to_contain_text("never predicted")


def test_seen_from_above_the_highest_surface_is_the_prediction_at_the_step_on_show(lab):
    lab.open("?view.explore=surfaces&view.camera=[-10,85]")
    for key in ("ArrowRight", "ArrowDown"):
        lab.page.get_by_test_id("space").press(key)
    lab.settle()
    assert lab.project.view.camera == (0, 90)
    run, floor = run_of(lab), 0.9 * grid((-1, 1, -1, 1), 30, 30)
    left, right, bottom, top = square = widened(lab.project.extent, 1)
    places = (left, bottom) + (floor + 1) / 2 * (right - left, top - bottom)
    for step in (1, 300):
        lab.seek(step)
        colors = colors_in_cube(lab, floor, span=8**0.5)
        seen = nearest_class(colors, lambda color: 0.9 * (0.75 * color + 64))
        assert (seen != run.predict(places, step)).mean() < 0.02
        scores = run.weights[step] @ run.problem.features(grid(square, 2, 2))
        shown = lab.page.get_by_test_id("space").get_attribute("data-range").replace("−", "-")
        assert [*map(float, shown.split())] == pytest.approx([scores.min(), scores.max()], rel=0.01)


def test_the_lift_places_the_points_by_their_features_and_its_plane_cuts_out_the_boundary(lab):
    lab.open("?data=rings&data.classes=2&optimizer=automatic&view.explore=lift&view.camera=[0,0]")
    lab.press("Use three features")
    run = run_of(lab)
    assert run.accuracy[-1] > 0.97
    rows = run.problem.training_rows
    colors = colors_in_cube(lab, Lift(run)(run.data.points[rows])[:, [0, 2]], span=2)
    assert (nearest_class(colors) == run.data.labels[rows]).mean() > 0.85

    def lead(places):
        return (run.weights[-1, 0] - run.weights[-1, 1]) @ run.problem.features(places)

    curve = inked(lab, "exploration-marks")
    assert len(curve) > 500
    assert np.abs(lead(curve)).max() < 0.2 * np.median(np.abs(lead(run.data.points)))

    lab.press("Edge on")
    assert lab.project.view.camera[1] == 0
    lab.explore("Score surfaces")
    assert lab.project.view.camera == Project().view.camera


def test_a_segment_comes_back_to_a_region_only_under_a_curved_model(lab):
    lab.open("?data=rings&degree=2&optimizer=automatic").explore("Convexity")
    lab.drag(lab.pixel_of((-4, 0.2)), lab.pixel_of((4, -0.2)))
    lab.settle()
    assert lab.project.view.segment == pytest.approx((-4, 0.2, 4, -0.2), abs=0.06)
    route = lab.page.get_by_test_id("route")
    expect(route).to_contain_text("through C, B, A, B and then C. It comes back to C")
    lab.type("Q's x", "0,1")
    assert lab.project.view.segment[2] == 0.1
    expect(route).to_contain_text("through C, B and then A, and never comes back")

    lab.type("Q's x", "4")
    lab.press("Use a joint linear model")
    segment = lab.project.view.segment
    met = dict.fromkeys(run_of(lab).predict(np.linspace(segment[:2], segment[2:], 401)))
    assert [word for word in route.inner_text() if word in "ABC"] == ["ABC"[k] for k in met]
