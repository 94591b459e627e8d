"""The browser's pixels against `run.predict`."""

import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from core import Dataset, Project, Recipe, train
from core.learning.strategies import STRATEGIES
from player import palette

pytestmark = pytest.mark.reuses_tab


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


def test_pixels_match_predict_for_every_strategy(lab):
    lab.open("?data=spirals&data.classes=5&optimizer=adam&steps=50&step=40")
    for degree, tolerance in (1, 0), (4, 0.002):
        lab.page.get_by_role("slider", name="Degree").fill(str(degree - 1))
        for strategy in STRATEGIES.values():
            lab.choose("Strategy", strategy.label)
            painted, predicted = painted_and_predicted(lab, lab.project)
            assert (painted != predicted).mean() <= tolerance
            assert len(set(painted)) >= 4
        assert lab.project.settings.degree == degree


def test_pixels_match_when_zoomed_in_the_dark_at_extremes_and_with_an_empty_class(lab):
    lab.page.emulate_media(color_scheme="dark")
    before = lab.open("?data=rings&basis=radial").box
    lab.unfold("Show")
    lab.press("Zoom out")
    assert lab.box[0] < before[0]
    painted, predicted = painted_and_predicted(lab, lab.project)
    assert (painted != predicted).mean() < 0.002

    blobs = Recipe("blobs").make()
    for scale, shift in (1e-9, 0), (1e9, 0), (1, 1e9):
        project = Project(data=Dataset(blobs.points * scale + shift, blobs.labels, "ABC"))
        painted, predicted = painted_and_predicted(lab.load(project), project)
        assert (painted != predicted).mean() < 1e-4, (scale, shift)

    # At step 0 the weights are random, so the empty class would win its share of the plane.
    data = Dataset(blobs.points, blobs.labels + 1, ["Empty", *"ABC"])
    for strategy in STRATEGIES:
        project = Project(data=data, step=0).with_options("view", tab="probe", probe=(0, 0))
        project = project.with_options("settings", strategy=strategy, steps=2)
        painted, predicted = painted_and_predicted(lab.load(project), project)
        assert (painted != predicted).mean() < 1e-4
        assert 0 not in painted
        details = lab.page.get_by_role("region", name="Details")
        expect(details).to_contain_text("takes no part")
        expect(details).not_to_contain_text("Empty")


@pytest.mark.parametrize("strategy", ["one_vs_all", "all_pairs"])
def test_hatching_covers_the_ambiguous_areas_and_nothing_else(lab, strategy):
    lab.open(f"?strategy={strategy}")
    lab.page.add_style_tag(content=".bl-key { display: none !important }")  # It resizes the stage.
    lab.settle()
    plain = pixels(lab)
    lab.unfold("Show")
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
