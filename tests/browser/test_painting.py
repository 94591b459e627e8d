"""The browser's pixels against `run.predict`."""

import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from core import Dataset, Project, Recipe, dump_project, train
from core.learning.strategies import STRATEGIES
from player import palette


def pixels(lab):
    canvas = lab.plot.get_by_test_id("regions")
    png = base64.b64decode(canvas.evaluate("canvas => canvas.toDataURL()").split(",")[1])
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def painted_classes(lab, n_classes):
    """The place and class of every third pixel that is not on a boundary line."""
    picture = pixels(lab)
    height, width = picture.shape[:2]
    rows, columns = np.mgrid[0:height:3, 0:width:3].reshape(2, -1)
    paper = lab.player.evaluate("root => getComputedStyle(root).backgroundColor")
    colors = [ImageColor.getrgb(palette.color(k)) for k in range(n_classes)]
    tints = 0.76 * np.array(ImageColor.getrgb(paper)) + 0.24 * np.array(colors)
    distance = np.abs(picture[rows, columns, None] - tints).max(axis=2)
    tinted = distance.min(axis=1) <= 1
    assert 0.9 < tinted.mean() < 0.999

    left, right, bottom, top = lab.box
    x = left + (columns + 0.5) / width * (right - left)
    y = top - (rows + 0.5) / height * (top - bottom)
    return np.column_stack([x, y])[tinted], distance.argmin(axis=1)[tinted]


def painted_and_predicted(lab, project):
    places, painted = painted_classes(lab, project.data.n_classes)
    return painted, train(project.data, project.settings).predict(places, lab.step)


@pytest.mark.parametrize(("degree", "tolerance"), [(1, 0), (4, 0.002)])
def test_pixels_match_predict_for_every_strategy(lab, degree, tolerance):
    lab.open(f"?data=spirals&data.classes=5&degree={degree}&optimizer=adam&step=40")
    for strategy in STRATEGIES.values():
        lab.choose("Strategy", strategy.label)
        painted, predicted = painted_and_predicted(lab, lab.project)
        assert (painted != predicted).mean() <= tolerance
        assert len(set(painted)) >= 4


def test_a_class_with_no_points_owns_no_pixel_row_or_leaf(lab):
    blobs = Recipe("blobs").make()
    data = Dataset(blobs.points, blobs.labels + 1, ["Empty", *"ABC"])
    # At step 0 the weights are random, so the empty class would win its share of the plane.
    project = Project(data=data, step=0).with_options("view", tab="probe", probe=(0, 0))
    lab.open().unfold("Share and export")
    lab.upload("empty.json", dump_project(project), "project_file")
    for strategy in STRATEGIES.values():
        lab.choose("Strategy", strategy.label)
        painted, predicted = painted_and_predicted(lab, lab.project)
        assert (painted != predicted).mean() < 1e-4
        assert 0 not in painted
        details = lab.page.get_by_role("region", name="Details")
        expect(details).to_contain_text("takes no part")
        expect(details).not_to_contain_text("Empty")


def test_pixels_match_after_zooming_in_the_dark_theme(new_lab):
    lab = new_lab(color_scheme="dark").open("?data=rings&basis=radial")
    before = lab.box
    lab.press("Zoom out")
    assert lab.box[0] < before[0]
    painted, predicted = painted_and_predicted(lab, lab.project)
    assert (painted != predicted).mean() < 0.002


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_pixels_match_at_extreme_coordinates(lab, scale, shift):
    blobs = Recipe("blobs").make()
    project = Project(data=Dataset(blobs.points * scale + shift, blobs.labels, "ABC"))
    lab.open().unfold("Share and export")
    lab.upload("extreme.json", dump_project(project), "project_file")
    painted, predicted = painted_and_predicted(lab, project)
    assert (painted != predicted).mean() < 1e-4


@pytest.mark.parametrize("strategy", ["one_vs_all", "all_pairs"])
def test_hatching_covers_the_ambiguous_areas_and_nothing_else(lab, strategy):
    plain = pixels(lab.open(f"?strategy={strategy}"))
    lab.page.locator(".bl-show summary").click()
    lab.page.get_by_role("checkbox", name="Areas").check()
    lab.settle()
    hatched = (pixels(lab) != plain).any(axis=2)
    height, width = hatched.shape
    left, right, bottom, top = lab.box
    rows, columns = np.indices(hatched.shape).reshape(2, -1) + 0.5
    places = np.column_stack(
        [left + columns / width * (right - left), top - rows / height * (top - bottom)]
    )
    run = train(lab.project.data, lab.project.settings)
    yes = run.weights[-1] @ run.problem.features(places) > 0
    circular = (yes[0] == yes[2]) & (yes[0] != yes[1])
    ambiguous = yes.sum(axis=0) != 1 if strategy == "one_vs_all" else circular
    assert hatched.ravel()[~ambiguous].sum() < 5
    assert hatched.ravel()[ambiguous].mean() > 0.07
